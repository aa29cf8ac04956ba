import assert from 'node:assert/strict';
import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { DuckDBInstance } from '@duckdb/node-api';
import { PASSWORD } from '../formats/sql-support.ts';
import { startPostgres } from './postgres-server.ts';
import { HOST } from './support.ts';

const project = fileURLToPath(new URL('../..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'trotter-examples-'));
after(() => rmSync(scratch, { recursive: true }));
const OUTPUTS = /\/(out|lib|classes)$/;
cpSync(join(project, 'examples'), scratch, { recursive: true, filter: (path) => !OUTPUTS.test(path) });
mkdirSync(join(scratch, 'bin'));
symlinkSync(join(project, 'dist/pig.cjs'), join(scratch, 'bin/pig'));

/** Runs each block of commands in an example's README, which must end with these exit codes. */
function followReadme(folder: string, codes: number[], variables: object = {}): SpawnSyncReturns<string>[] {
  // A zone far from UTC shows any date that depends on the machine.
  const env = { ...process.env, ...variables, TZ: 'Pacific/Auckland' };
  env.PATH = join(scratch, 'bin') + delimiter + env.PATH;
  const blocks = [...readFileSync(join(folder, 'README.md'), 'utf8').matchAll(/^```sh\n(.*?)^```/gms)];
  const results = blocks.map(([, block]) => spawnSync('bash', ['-ec', block], { cwd: folder, env, encoding: 'utf8' }));
  const statuses = results.map(({ status }) => status);
  assert.deepEqual(statuses, codes, results.map(({ stderr }) => stderr).join(''));
  return results;
}

/** DuckDB works out the expected rows from the same inputs. Gives each as a line, with tabs between its fields. */
async function duckdb(folder: string, sql: string): Promise<string[]> {
  const instance = await DuckDBInstance.create(':memory:', { file_search_path: folder });
  try {
    const rows = (await (await instance.connect()).runAndReadAll(sql)).getRows();
    assert.ok(rows.length > 0, `no rows from ${sql}`);
    return rows.map((row) => row.join('\t'));
  } finally {
    instance.closeSync();
  }
}

function storedLines(folder: string): string[] {
  const parts = readdirSync(folder).filter((name) => !/^[_.]/.test(name));
  return parts.flatMap((name) => readFileSync(join(folder, name), 'utf8').split('\n').slice(0, -1)).sort();
}

const commas = (lines: string[]): string => `${lines.join('\n').replaceAll('\t', ',')}\n`;

const SESSIONS = `WITH
  views AS (
    SELECT column0 AS address, column9 AS agent, split_part(split_part(column5, ' ', 2), '?', 1) AS page,
      epoch(strptime(column3, '[%d/%b/%Y:%H:%M:%S'))::BIGINT - 3600 * column4[2:3]::INT AS t
    FROM read_csv('logs/*.gz', delim = ' ', quote = '"', header = false, auto_detect = false, ignore_errors = true,
      columns = {${Array.from({ length: 10 }, (_, index) => `column${index}: 'TEXT'`)}})
    WHERE column6 <> '404' AND agent NOT LIKE 'Googlebot%' AND page NOT IN ('/logo.png', '/site.css')),
  marked AS (
    SELECT *, coalesce(t - lag(t) OVER (PARTITION BY address, agent ORDER BY t) > 1800, true) AS opens FROM views),
  numbered AS (SELECT *, sum(opens::INT) OVER (PARTITION BY address, agent ORDER BY t) AS n FROM marked),
  sessions AS (
    SELECT epoch_ms(min(t) * 1000)::DATE AS d, epoch_ms(min(t) * 1000)::TIME, address, max(t) - min(t) AS span,
      count(*) AS pages, first(page ORDER BY t, page)
    FROM numbered GROUP BY address, agent, n)`;

test('web logs become sessions, in a folder for each day, and a daily report', async () => {
  const folder = join(scratch, 'web-logs');
  const [{ stdout, stderr }] = followReadme(folder, [0]);
  assert.match(stderr, /bad-record.*in 1 record.*logs\/web1\.log\.gz:\d+/s);

  const days = ['2024-02-28', '2024-02-29', '2024-03-01'];
  assert.deepEqual(readdirSync(join(folder, 'out/sessions')).sort(), [...days, '_SUCCESS']);
  for (const day of days) {
    const expected = await duckdb(folder, `${SESSIONS} FROM sessions WHERE d = '${day}'`);
    assert.deepEqual(storedLines(join(folder, 'out/sessions', day)), expected.sort());
  }
  const measures = 'count(*), count(DISTINCT address), sum(pages), count_if(pages = 1), round(avg(span))';
  const daily = await duckdb(folder, `${SESSIONS} SELECT d, ${measures} FROM sessions GROUP BY d ORDER BY d`);
  assert.equal(stdout, commas(['day,sessions,addresses,views,bounces,mean_seconds', ...daily]));
});

const ORDERS = `WITH
  customers AS (
    SELECT DISTINCT lower(trim("E-mail")) AS email, Name, upper(trim(Country)) AS land
    FROM read_csv('exports/customers.csv', all_varchar = true)),
  orders AS (
    SELECT DISTINCT "Order"::INT AS id, lower(trim("E-mail")) AS email,
      try_strptime(Date, ['%Y-%m-%d', '%d/%m/%Y', '%b %-d, %Y'])::DATE AS d,
      try_cast(translate(Amount, '$,', '') AS DECIMAL(10, 2)) AS price
    FROM read_csv('exports/orders-*.csv', all_varchar = true, strict_mode = false) WHERE "Order" IS NOT NULL),
  judged AS (
    SELECT *, CASE WHEN d IS NULL THEN 'date' WHEN price IS NULL THEN 'amount' WHEN Name IS NULL THEN 'customer' END AS fault
    FROM orders LEFT JOIN customers USING (email))`;

test('untidy CSV exports reach PostgreSQL and Parquet, and every other order is among the rejects', async (context) => {
  const { port, query, stop } = await startPostgres();
  context.after(stop);
  const folder = join(scratch, 'csv-exports');
  followReadme(folder, [0], {
    PGHOST: HOST,
    PGPORT: port,
    PGDATABASE: 'postgres',
    PGUSER: 'pig',
    PGPASSWORD: PASSWORD,
  });

  const sales = await duckdb(
    folder,
    `${ORDERS} SELECT id, d, Name, land, price FROM judged WHERE fault IS NULL ORDER BY id`,
  );
  const table = await query('SELECT * FROM sales ORDER BY id');
  assert.deepEqual(
    table.map((row) => row.join('\t')),
    sales,
  );
  assert.deepEqual(await duckdb(folder, "FROM read_parquet('out/sales/part-*') ORDER BY id"), sales);

  const rejects = await duckdb(folder, `${ORDERS} SELECT id, fault FROM judged WHERE fault IS NOT NULL ORDER BY id`);
  assert.deepEqual(storedLines(join(folder, 'out/rejects')), rejects);
  assert.equal(sales.length + rejects.length, 300);
});

const bills = (day: string): string => `
  SELECT account, sum(ceil(seconds / 60)::INT * cents) AS total
  FROM read_csv('data/calls/${day}.txt', delim = '|', header = false, names = ['account', 'dialled', 'seconds'])
  JOIN read_csv('data/rates.tsv', header = false, names = ['country', 'cents'])
    ON starts_with(ltrim(dialled, '+0'), country::TEXT)
  GROUP BY account`;

test('old scripts are checked, are given what they need, and run', async () => {
  const folder = join(scratch, 'old-scripts');
  const [lacking, ready, run] = followReadme(folder, [6, 0, 0]);
  const needs = [...lacking.stdout.matchAll(/^ +\d+ +\d+ +\w+ +(\S+)$/gm)].map(([, subject]) => subject);
  assert.deepEqual(needs.sort(), ['BILLS', 'DATA', 'DAY', 'OUT', 'com.acme.CountryCode', 'lib/acme.jar']);
  assert.match(ready.stdout, /2 ready to run, 1 with macros only\./);

  for (const day of ['2013-06-01', '2013-06-02']) {
    assert.deepEqual(storedLines(join(folder, 'out/bills', day)), (await duckdb(folder, bills(day))).sort());
  }
  assert.equal(run.stdout, commas(await duckdb(folder, `${bills('*')} ORDER BY total DESC, account LIMIT 5`)));
});
