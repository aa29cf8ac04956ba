import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DOMParser } from '@xmldom/xmldom';
import { pig } from './support.ts';

const SALES = `sales = LOAD 'sales' AS (item:chararray, price:double, uid:int);`;
const JOIN = `${SALES} users = LOAD 'users' AS (id:int, age:int); j = JOIN sales BY uid, users BY id;`;

async function explained(script: string, ...rest: [Record<string, string>?, { smallInput: number }?]): Promise<string> {
  const { status, stdout, stderr } = await pig(['-e', script], ...rest);
  assert.equal(status, 0, stderr);
  return stdout;
}

function includesAll(text: string, ...pieces: string[]): void {
  for (const piece of pieces) assert.ok(text.includes(piece), `no ${piece} in\n${text}`);
}

test('a pushed filter is shown where it runs, and not when its rule is off', async () => {
  const script = `${JOIN} adults = FILTER j BY age > 17; EXPLAIN adults;`;
  includesAll(await explained(script), 'adults on users  FILTER BY age > 17', 'pushed up, before j', 'users BY id');
  const plain = await explained(`SET pig.optimizer.rules.disabled 'PushUpFilter'; ${script}`);
  assert.match(plain, /adults +FILTER BY users::age > 17/);
  assert.doesNotMatch(plain, /pushed/);
});

test('the method of a join follows the sizes of the files', async () => {
  const files = { sales: 'a\t1\t1\n'.repeat(5000), users: '1\t2\n' };
  includesAll(await explained(`${JOIN} EXPLAIN j;`, files), 'j by sorting both sides', '(1 file, 4 B)');
  includesAll(await explained(`${JOIN} EXPLAIN j;`, files, { smallInput: 1000 }), 'each thread holds all of users');
});

for (const expression of [
  '(a + b) * (a - (b - 1))',
  "(a IS NOT NULL AND (a > 1 OR b > 2) ? 'x\\t' : 'it\\'s')",
  "(m#'k' IS NULL ? t.q : -a)",
  "(s MATCHES 'x.*' ? 1L : (long)b)",
  'UPPER(s)',
]) {
  test(`writes ${expression} back`, async () => {
    const load = `r = LOAD 'in' AS (a:int, b:int, s:chararray, m:map[], t:(p:int, q:int));`;
    includesAll(await explained(`${load} e = FOREACH r GENERATE ${expression} AS v; EXPLAIN e;`), `${expression} AS v`);
  });
}

test('names scalars, nested blocks, top rows and range searches', async () => {
  const text = await explained(`${JOIN}
    whole = GROUP users ALL; oldest = FOREACH whole GENERATE MAX(users.age) AS age;
    pairs = CROSS sales, users; near = FILTER pairs BY uid < id AND age < oldest.age;
    g = GROUP near BY item; n = FOREACH g { f = FILTER near BY price > 1.5; GENERATE group, f; };
    o = ORDER n BY group DESC; l = LIMIT o 3; EXPLAIN l;`);
  includesAll(text, 'oldest.age', 'searches by uid < id', '{near | FILTER BY sales::price > 1.5}', 'first 3 rows');
});

test('an expression that doubles at each step stays short', async () => {
  const steps = 'a = FOREACH a GENERATE x + x AS x;'.repeat(12);
  const text = await explained(`a = LOAD 'in' AS (x:int); a = DISTINCT a; ${steps} a = FILTER a BY x > 1; EXPLAIN a;`);
  assert.ok(text.length < 4000, text);
});

test('-script runs nothing, and hides passwords in every format', async () => {
  const storer = `org.apache.pig.piggybank.storage.DBStorage('org.postgresql.Driver',
    'jdbc:postgresql://localhost/db?password=inurl99', 'me', '$key', 'insert into t values (?,?,?)')`;
  const files = { 's.pig': `${SALES} STORE sales INTO 'out'; STORE sales INTO 'db' USING ${storer};` };
  for (const format of ['', '-dot', '-xml']) {
    const script = `EXPLAIN -script s.pig -param key=hunter22 ${format}`;
    const { stdout, stderr, cwd } = await pig(['-e', script], files);
    includesAll(stdout + stderr, 'DBStorage', '***');
    assert.doesNotMatch(stdout, /hunter22|inurl99/);
    assert.equal(existsSync(join(cwd, 'out')), false);
  }
});

test('text stays text in DOT and XML', async () => {
  const script = String.raw`a = LOAD '"]; <b>&amp;\\\u0001';`;
  includesAll(await explained(`${script} EXPLAIN -dot a;`), String.raw`LOAD '\"]; <b>&amp;amp;\\\\\\u0001'\l"];`);
  const xml = new DOMParser().parseFromString(await explained(`${script} EXPLAIN -xml a;`), 'text/xml');
  assert.equal(xml.getElementsByTagName('operation')[0].textContent, String.raw`'"]; <b>&amp;\\\u0001'`);
});

test('-out writes a file, or into a folder, and -brief drops the details', async () => {
  const script = `${SALES} EXPLAIN -out plan.txt -brief sales; EXPLAIN -out plans -dot sales;`;
  const { stdout, cwd } = await pig(['-e', script], { 'plan.txt': 'old', 'plans/.keep': '' });
  assert.equal(stdout, '');
  assert.equal(
    readFileSync(join(cwd, 'plan.txt'), 'utf8'),
    'Plan\n  1  sales  LOAD\n  2         DUMP\n\nStages\n  1  sales\n',
  );
  assert.match(readdirSync(join(cwd, 'plans')).join(), /exec_plan-\d+\.dot/);
  assert.match((await pig(['-e', `${SALES} EXPLAIN -out no/plan sales;`])).stderr, /error\[file-not-found\]/);
});

test('a FOREACH that only gives the key and totals still shows them', async () => {
  const script = `${SALES} g = GROUP sales BY item; r = FOREACH g GENERATE group, SUM(sales.price); EXPLAIN r;`;
  includesAll(await explained(script), 'GENERATE group, SUM(price)');
});
