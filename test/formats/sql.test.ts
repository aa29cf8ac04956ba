import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import Sqlite from 'libsql';
import { loadDriver } from '../../src/formats/sql/database.ts';
import { parseJdbcUrl } from '../../src/formats/sql/jdbc-url.ts';
import { mysql } from '../../src/formats/sql/mysql.ts';
import { postgres } from '../../src/formats/sql/postgres.ts';
import { sqlite } from '../../src/formats/sql/sqlite.ts';
import { parseStatement, sqlFor } from '../../src/formats/sql/statement.ts';
import { LOAD_NUMBERS, numbers, run, testStoring, using } from './sql-support.ts';

const folder = mkdtempSync(join(tmpdir(), 'trotter-sqlite-'));
const path = join(folder, 'test.db');
const url = `jdbc:sqlite:${path}`;
const client = new Sqlite(path);
client.exec('PRAGMA synchronous = OFF');
after(() => rmSync(folder, { recursive: true }));

async function query(sql) {
  if (!sql.startsWith('SELECT')) return void client.exec(sql);
  const rows = client.prepare(sql).safeIntegers().raw().all();
  return rows.map((row) => row.map((value) => (value === null ? null : String(value))));
}

const { createPlain, succeeds, into, INSERT } = testStoring({
  url: () => url,
  query,
  types: { decimal: 'TEXT', bytes: 'BLOB', time: 'DATETIME' },
  hexOfB: 'hex(b)',
  time: String(new Date('2020-02-03T04:05:06.789').getTime()),
  upsert: 'ON CONFLICT (id) DO UPDATE SET name = excluded.name',
});

test('Ctrl-C undoes the rows that were sent', async () => {
  await createPlain();
  const controller = new AbortController();
  let ended = false;
  const watch = () => (existsSync(`${path}-journal`) || ended ? controller.abort() : setImmediate(watch));
  watch();
  const result = await run(LOAD_NUMBERS + into(INSERT), { files: { in: numbers(9000) }, signal: controller.signal });
  ended = true;
  assert.deepEqual([result.status, result.left], [130, []]);
  assert.deepEqual(await query('SELECT COUNT(*) FROM t'), [['0']]);
});

test('takes a RETURNING clause', async () => {
  await createPlain();
  await succeeds(LOAD_NUMBERS + into(`${INSERT} RETURNING id`), { files: { in: numbers(2) } });
  assert.deepEqual(await query('SELECT COUNT(*) FROM t'), [['2']]);
});

test('says what is wrong with a STORE', async () => {
  await createPlain();
  for (const [schema, options, message] of [
    ['', ['d', url], /3, 5 or 6 arguments/],
    ['', ['d', url, 'u', 'p', INSERT, 'ten'], /batch size/],
    ['', ['d', 'jdbc:hsqldb:mem:x', INSERT], /does not support jdbc:hsqldb/],
    ['', ['d', url, `${INSERT}; DELETE FROM t`], /one SQL statement/],
    ['', ['d', 'jdbc:sqlite:absent.db', INSERT], /'absent.db' does not exist/],
    ['', ['d', url, 'INSERT INTO absent VALUES (?, ?)'], /no such table/],
    ['', ['d', url, 'INSERT INTO t (id) VALUES (?)'], /2 field\(s\), but the SQL has 1/],
    ['AS (x)', ['d', url, INSERT], /1 field\(s\), but the SQL has 2/],
    ['AS (x, m: map[])', ['d', url, INSERT], /cannot store a map/],
  ]) {
    const script = `a = LOAD 'in' ${schema}; STORE a INTO 'x' ${using(...options)};`;
    const { status, said, left } = await run(script, { files: { in: numbers(1) } });
    assert.match(said, message);
    assert.deepEqual([status === 0, left], [false, []]);
  }
});

test('a missing driver is named, with the command that installs it', () => {
  assert.throws(
    () => loadDriver('absent-driver', 'SQLite'),
    ({ diagnostic }) => /not installed/.test(diagnostic.message) && /npm install absent-driver/.test(diagnostic.hint),
  );
});

test('finds placeholders, and repeats only the row of a plain INSERT', () => {
  for (const [database, sql, expected] of [
    [
      postgres,
      `insert into "a?" values (?, E'\\'?', '\\', ?)`,
      `insert into "a?" values (@, E'\\'?', '\\', @),(@, E'\\'?', '\\', @)`,
    ],
    [postgres, 'select $x$?$$?$x$, j ?? ? /* /* ? */ ? */', 'select $x$?$$?$x$, j ? @ /* /* ? */ ? */'],
    [
      postgres,
      'insert into t values (?) on conflict (a) do update set b = 1',
      'insert into t values (@) on conflict (a) do update set b = 1',
    ],
    [mysql, "insert `?` value (?, '\\'?') # ?", "insert `?` value (@, '\\'?'),(@, '\\'?') # ?"],
    [mysql, 'insert t values (?) on duplicate key update a = ?', 'insert t values (@) on duplicate key update a = @'],
    [sqlite, 'insert into [?] values (?), (?);', 'insert into [?] values (@), (@)'],
    [sqlite, 'insert into t values ((select max(a) from t), ?)', 'insert into t values ((select max(a) from t), @)'],
  ]) {
    const statement = parseStatement(sql, database.syntax);
    assert.equal(
      sqlFor(statement, statement.repeats ? 2 : 1, () => '@'),
      expected,
    );
  }
});

test('reads JDBC URLs', () => {
  const read = (text) => ['host', 'port', 'database', 'user', 'password'].map((part) => parseJdbcUrl(text)[part]);
  assert.deepEqual(read('jdbc:postgresql:shop'), ['localhost', undefined, 'shop', undefined, undefined]);
  assert.deepEqual(read('jdbc:postgresql://[::1]:7/a%20b?user=u&password=p%26='), ['::1', 7, 'a b', 'u', 'p&=']);
  assert.deepEqual(read('jdbc:mysql://u:p@ss@db/shop'), ['db', undefined, 'shop', 'u', 'p@ss']);
  assert.equal(parseJdbcUrl('jdbc:sqlite:file:///a/b.db?busy_timeout=1').database, '/a/b.db');
  assert.throws(() => parseJdbcUrl('jdbc:mysql://one,two/shop'), /cannot be read/);
});
