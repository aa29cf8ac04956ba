import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { DuckDBInstance } from '@duckdb/node-api';
import { rowsOf, run, SETTINGS } from '../engine/support.ts';

const folder = mkdtempSync(join(tmpdir(), 'trotter-parquet-'));
const duck = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect();
after(() => rmSync(folder, { recursive: true }));

async function query(sql) {
  return (await duck.runAndReadAll(sql)).getRows().map((row) => row.map(String).join('|'));
}

async function written(name, sql, options = '') {
  const path = join(folder, name);
  await duck.run(`COPY (${sql}) TO '${path}' (FORMAT parquet, ${options || 'COMPRESSION snappy'})`);
  return path;
}

const load = (path, args = '', as = '') => `a = LOAD '${path}' USING ParquetLoader(${args}) ${as};`;

const TYPES = `SELECT true b, 1 i, 9007199254740993 l, 1.5::FLOAT f, -2.25::DOUBLE d, 'é😀' s, 'xy'::BLOB y,
    DATE '1969-12-31' dt, TIMESTAMP '2020-01-02 03:04:05.678' ts, -1.25::DECIMAL(4,2) d4, -1.5::DECIMAL(30,3) d30,
    [1, NULL] li, MAP {'k': [2]} m, {'x': 1, 'y': [{'z': 'a'}]} st
  UNION ALL SELECT NULL, NULL, -5000000000, NULL, NULL, '', NULL, NULL, NULL, NULL, NULL, [], MAP {}, {'x': NULL, 'y': NULL}
  UNION ALL SELECT ${Array(14).fill('NULL')}`;

test("DuckDB's types load, under every compression and both versions", async () => {
  for (const options of [
    ...['uncompressed', 'snappy', 'gzip', 'zstd', 'brotli'].map((codec) => `COMPRESSION ${codec}`),
    'PARQUET_VERSION v2',
  ]) {
    const path = await written('types', TYPES, options);
    assert.deepEqual(await rowsOf(`${load(path)} DESCRIBE a; DUMP a;`, {}), [
      'a: {b: boolean,i: int,l: long,f: float,d: double,s: chararray,y: bytearray,dt: int,ts: long,d4: bigdecimal,' +
        'd30: bigdecimal,li: {list: (element: int)},m: map[{list: (element: int)}],' +
        'st: (x: int,y: {list: (element: (z: chararray))})}',
      '(true,1,9007199254740993,1.5,-2.25,é😀,xy,-1,1577934245678000,-1.25,-1.500,{(1),()},[k#{(2)}],(1,{((a))}))',
      '(,,-5000000000,,,,,,,,,{},[],(,))',
      '(,,,,,,,,,,,,,)',
    ]);
  }
});

test('a requested schema picks by name or position, and converts', async () => {
  const path = await written('requested', TYPES);
  const first = async (args, as) => (await rowsOf(`${load(path, args, as)} DUMP a;`, {}))[0];
  assert.equal(
    await first("'i: chararray, none: chararray, gone: int, d4: double, b: int, st: (x: long), li: {(n: double)}'"),
    '(1,,,-1.25,1,(1),{(1.0),()})',
  );
  assert.equal(await first("'p: boolean, q: double', 'true'"), '(true,1.0)');
  const times = `${load(path, "'dt: datetime, ts: datetime'")} b = FOREACH a GENERATE ToMilliSeconds(dt), ToMilliSeconds(ts);`;
  assert.equal((await rowsOf(`${times} DUMP b;`, {}))[0], '(-86400000,1577934245678)');
  assert.match((await run(`${load(path, "'li: int'")} DUMP a;`, {})).stderr, /schema-mismatch.*'li' of .*requested/);
});

test('the files of a folder are merged by the names of their columns', async () => {
  mkdirSync(join(folder, 'merged'));
  await written('merged/1', "SELECT 1 x, 'a' y");
  await written('merged/2', "SELECT 'b' y, 2.5::DOUBLE z");
  assert.deepEqual(await rowsOf(`${load(join(folder, 'merged'))} DUMP a;`, {}), ['(1,a,)', '(,b,2.5)']);
});

test('each row group is read once, however the file is split', async () => {
  const rows = `SELECT i, 'k' || i % 7 k, CASE WHEN i % 5 > 0 THEN 'é' || i END s, range(i % 4) l FROM range(30000) t(i)`;
  const path = await written('groups.parquet', rows, 'ROW_GROUP_SIZE 2048');
  const expected = await query(`SELECT k, sum(i), count(s), max(s), sum(len(l)) FROM '${path}' GROUP BY k ORDER BY k`);
  const script = `${load(path)} b = FOREACH a GENERATE k, i, s, SIZE(l) AS n; g = GROUP b BY k;
    c = FOREACH g GENERATE group, SUM(b.i), COUNT(b.s), MAX(b.s), SUM(b.n); STORE c INTO 'out' USING PigStorage('|');`;
  for (const setting of [SETTINGS.inline, SETTINGS.split])
    assert.deepEqual((await rowsOf(script, {}, setting)).sort(), expected);
});

const STORED = `i: int, l: long, s: chararray, y: bytearray, t: datetime, n: bigdecimal, p: (x: float, z: boolean),
  b: {r: (u: int, v: {(w: chararray, q: double)})}, m: map[int]`;
const LINES = [
  '1\t9007199254740993\té\txy\t2020-01-02T03:04:05.678Z\t1.50\t(1.5,true)\t{(1,{(a,1.0),(b,)}),(,{})}\t[k#1]',
  '\t\t\t\t\t\t(,)\t{}\t[]',
  '\t\t\t\t\t\t\t\t',
];

test('DuckDB and the loader read what is stored', async () => {
  const input = { in: `${LINES.join('\n')}\n` };
  const text = `t = LOAD 'in' AS (${STORED});`;
  const expected = await rowsOf(`${text} DESCRIBE t; DUMP t;`, input);
  for (const codec of ['uncompressed', 'snappy', 'gzip']) {
    const path = join(folder, codec);
    await rowsOf(
      `SET parquet.compression ${codec}; ${text} STORE t INTO '${path}' USING parquet.pig.ParquetStorer();`,
      input,
    );
    assert.deepEqual(await rowsOf(`${load(path)} t = FOREACH a GENERATE *; DESCRIBE t; DUMP t;`, {}), expected);
    assert.deepEqual(
      await query(`SELECT i, l, s, y, epoch_ms(t), n, p::TEXT, b::TEXT, m::TEXT FROM '${path}/*.parquet'`),
      [
        "1|9007199254740993|é|xy|1577934245678|1.50|{'x': 1.5, 'z': true}|[{'u': 1, 'v': [{'w': a, 'q': 1.0}, {'w': b, 'q': NULL}]}, {'u': NULL, 'v': []}]|{k=1}",
        "null|null|null|null|null|null|{'x': NULL, 'z': NULL}|[]|{}",
        Array(9).fill('null').join('|'),
      ],
    );
  }
});

test('little memory gives several row groups, and no rows give a valid file', async () => {
  const input = { in: Array.from({ length: 20000 }, (_, row) => `${row}\tname ${row}\n`).join('') };
  const [many, none] = [join(folder, 'many'), join(folder, 'none')];
  const script = `t = LOAD 'in' AS (i: int, s: chararray); STORE t INTO '${many}' USING ParquetStorer();
    e = FILTER t BY i < 0; STORE e INTO '${none}' USING ParquetStorer();`;
  await rowsOf(script, input, { memory: 2 ** 20 });
  assert.deepEqual(await query(`SELECT count(DISTINCT s), sum(i) FROM '${many}/*.parquet'`), ['20000|199990000']);
  assert.deepEqual(await query(`SELECT max(row_group_id) > 0 FROM parquet_metadata('${many}/*.parquet')`), ['true']);
  assert.deepEqual(await query(`SELECT count(*) FROM '${none}/*.parquet'`), ['0']);
  assert.deepEqual(await rowsOf(`${load(none)} DESCRIBE a; DUMP a;`, {}), ['a: {i: int,s: chararray}']);
});

test('a script may load what it has just stored', async () => {
  const store = "t = LOAD 'in' AS (i: int, p: (s: chararray)); STORE t INTO 'mid' USING ParquetStorer();";
  for (const as of ['', 'AS (x: long, y: (z: chararray))'])
    assert.deepEqual(await rowsOf(`${store} ${load('mid', '', as)} STORE a INTO 'out';`, { in: '1\t(a)\n' }), [
      '1\t(a)',
    ]);
});

test('rows with no schema are refused', async () => {
  const { stderr } = await run("t = LOAD 'in'; STORE t INTO 'out' USING ParquetStorer();", { in: '1\n' });
  assert.match(stderr, /ParquetStorer needs a schema/);
});

test('a truncated or corrupt file fails and is named', async () => {
  const whole = readFileSync(await written('whole', "SELECT i, 'row ' || i s FROM range(5000) t(i)"));
  const damaged = [
    whole.subarray(0, 5),
    whole.subarray(0, -1),
    Buffer.concat([whole.subarray(0, 1000), whole.subarray(2000)]),
    Buffer.from(whole).fill(0xff, 4, 40),
    Buffer.from(whole).fill(0xff, 500, 900),
    Buffer.from(whole).fill(0, whole.length - 200, whole.length - 8),
    Buffer.from('name,age\nann,30\n'),
  ];
  for (const bytes of damaged) {
    writeFileSync(join(folder, 'damaged'), bytes);
    for (const args of ['', "'i: long, s: chararray'"]) {
      const { status, stderr } = await run(`${load(join(folder, 'damaged'), args)} DUMP a;`, {});
      assert.notEqual(status, 0);
      assert.match(stderr, /cannot read \S*damaged as Parquet/);
    }
  }
});
