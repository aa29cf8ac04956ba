import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { runCommand } from '../../src/shell/command.ts';
import { SETTINGS, table } from '../engine/support.ts';

export const PASSWORD = 'tr0ub4dor';

/** Runs a script in a folder of its own. `left` names what the run added to that folder. */
export async function run(script, { files = {}, args = [], resources = {}, signal = undefined } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'trotter-sql-'));
  mkdirSync(join(cwd, 'taken'));
  for (const [name, text] of Object.entries({ ...files, 'main.pig': script })) writeFileSync(join(cwd, name), text);
  const before = readdirSync(cwd);
  let said = '';
  const say = (text) => {
    said += Buffer.from(text);
  };
  const io = { cwd, env: { HOME: cwd }, resources, stdin: async () => '', stdout: say, stderr: say };
  const status = await runCommand([...args, 'main.pig'], { ...io, signal: signal ?? new AbortController().signal });
  const left = readdirSync(cwd).filter((name) => !before.includes(name));
  rmSync(cwd, { recursive: true });
  return { status, said, left };
}

export const literal = (text) => `'${text.replace(/[\\'$]/g, '\\$&')}'`;
export const using = (...options) => `USING org.apache.pig.piggybank.storage.DBStorage(${options.map(literal)})`;
export const numbers = (count) => table(Array.from({ length: count }, (_, index) => [index, `row ${index}`]));
export const LOAD_NUMBERS = "a = LOAD 'in' AS (id: int, name: chararray);";

/** What every database must do. `query` gives rows as arrays of text. */
export function testStoring(database) {
  const { query, types } = database;
  const into = (sql, location = 'unused') =>
    `STORE a INTO '${location}' ${using('any.Driver', database.url(), 'pig', PASSWORD, sql)};`;
  const create = async (columns) => {
    await query('DROP TABLE IF EXISTS t');
    await query(`CREATE TABLE t (${columns})`);
  };
  const createPlain = () => create('id INTEGER PRIMARY KEY, name VARCHAR(60)');
  const succeeds = async (script, options) => {
    const { status, said, left } = await run(script, options);
    assert.deepEqual({ status, left }, { status: 0, left: [] }, said);
    return said;
  };
  const INSERT = 'INSERT INTO t VALUES (?, ?)';

  test('keeps values exact, and binds text', async () => {
    await create(`i INTEGER, l BIGINT, d ${types.decimal}, s VARCHAR(60), x DOUBLE PRECISION, q VARCHAR(9)`);
    const rows = [
      ['1', '9223372036854775807', '12345678901234567890.0123456789', "O'Neil \\ ?); -- é😀", '0.1'],
      ['2', '-9007199254740993', '-0.0000000001', '$1', '-2.5'],
    ];
    const script = `a = LOAD 'in' AS (i: int, l: long, d: bigdecimal, s: chararray, x: double);
      ${into("INSERT INTO t /* ? */ VALUES (?, ? + 0, ?, ?, ?, 'it''s ?'); -- ?")}`;
    await succeeds(script, { files: { in: table([...rows, ['3']]) } });
    const expected = [...rows, ['3', null, null, null, null]].map((row) => [...row, "it's ?"]);
    assert.deepEqual(await query('SELECT * FROM t ORDER BY i'), expected);
  });

  test('stores bytes, booleans, floats and datetimes', async () => {
    await create(`b ${types.bytes}, f BOOLEAN, r REAL, w ${types.time}`);
    const script = `a = LOAD 'in' AS (b, f: boolean, r: float, w: datetime); ${into('INSERT INTO t VALUES (?,?,?,?)')}`;
    await succeeds(script, { files: { in: Buffer.from('\\x\xff\0\ttrue\t1.5\t2020-02-03T04:05:06.789\n', 'latin1') } });
    assert.deepEqual(await query(`SELECT ${database.hexOfB}, r, w FROM t WHERE f`), [
      ['5C78FF00', '1.5', database.time],
    ]);
  });

  for (const [name, resources] of Object.entries(SETTINGS)) {
    test(`stores many batches (${name}), whatever is at the location`, async () => {
      await createPlain();
      const said = await succeeds(LOAD_NUMBERS + into(INSERT, 'taken'), { files: { in: numbers(2345) }, resources });
      assert.match(said, /stored 2345 records/);
      assert.deepEqual(await query('SELECT COUNT(*), SUM(id) FROM t'), [['2345', '2748340']]);
    });
  }

  test('takes the password in the URL, a batch size, and any statement', async () => {
    await createPlain();
    const url = `${database.url()}?user=pig&password=${PASSWORD}`;
    const script = `${LOAD_NUMBERS} b = FOREACH a GENERATE UPPER(name), id; c = FILTER a BY id < 0;
      STORE a INTO '${url}' ${using('d', url, INSERT)};
      STORE c INTO '' ${using('d', url, INSERT)};
      STORE b INTO '' ${using('d', database.url(), 'pig', PASSWORD, 'UPDATE t SET name = ? WHERE id = ?', '1')};`;
    assert.doesNotMatch(await succeeds(script, { files: { in: numbers(2) } }), new RegExp(PASSWORD));
    assert.deepEqual(await query('SELECT name FROM t ORDER BY id'), [['ROW 0'], ['ROW 1']]);
  });

  test('an upsert sees the earlier rows of its batch', async () => {
    await createPlain();
    await succeeds(LOAD_NUMBERS + into(`${INSERT} ${database.upsert}`), { files: { in: '1\told\n1\tnew\n' } });
    assert.deepEqual(await query('SELECT * FROM t'), [['1', 'new']]);
  });

  test('a failure leaves the table as it was, and spares the other STOREs', async () => {
    await createPlain();
    await query("INSERT INTO t VALUES (1700, 'first')");
    const script = `${LOAD_NUMBERS} ${into(INSERT)}\nSTORE a INTO 'out';`;
    const { status, said, left } = await run(script, { files: { in: numbers(2000) } });
    assert.notEqual(status, 0);
    assert.match(said, /error\[database-error\].*(unique|duplicate).*no row was stored/is);
    assert.deepEqual(left, ['out']);
    assert.deepEqual(await query('SELECT * FROM t'), [['1700', 'first']]);
  });

  return { createPlain, create, succeeds, into, INSERT };
}
