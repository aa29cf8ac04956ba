import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { avroStorage } from '../../src/formats/binary/avro-storage.ts';
import { rowsOf, run, SETTINGS, table } from '../engine/support.ts';
import { assertCorrupt, countsWhenCut, fixture, flipped, folder } from './binary-support.ts';

const PIGGYBANK = 'org.apache.pig.piggybank.storage.avro.AvroStorage';
const record = (...fields: object[]): string => JSON.stringify({ type: 'record', name: 'r', fields });

const roundTrip = (schema: string, storer: string, loader = 'AvroStorage()'): string =>
  `a = LOAD 'in' AS (${schema}); STORE a INTO 'saved' USING ${storer}; exec;
   b = LOAD 'saved' USING ${loader}; STORE b INTO 'out';`;

for (const codec of ['null', 'deflate', 'snappy', 'bzip2', 'zstandard']) {
  test(`a file that Avro's Python library wrote loads, with the codec ${codec}`, async () => {
    const rows = await rowsOf("a = LOAD 'in' USING AvroStorage(); DUMP a;", { in: fixture(`python-${codec}.avro`) });
    assert.deepEqual(rows, [
      '(0,Zoë,1.0,{({(0)}),({})},ab)',
      '(-9223372036854775808,,x,{({(1)}),({})},ab)',
      '(9223372036854775807,Zoë,2.5,{({(2)}),({})},ab)',
      '(9007199254740993,Zoë,7.0,{({(3)}),({})},ab)',
    ]);
  });

  test(`many blocks come back, with the codec ${codec}`, async () => {
    const text = table(
      Array.from({ length: 1500 }, (_, row) => [
        (-3n) ** BigInt(row % 40),
        'é'.repeat(row === 7 ? 9000 : (row % 90) + 1),
      ]),
    );
    const script = `SET mapred.output.compress true; SET avro.output.codec ${codec};
      a = LOAD 'in' AS (l:long, s:chararray); STORE a INTO 'saved' USING AvroStorage(); exec;
      SET mapred.output.compress false; b = LOAD 'saved' USING AvroStorage(); STORE b INTO 'out';`;
    const rows = await rowsOf(script, { in: text }, codec === 'snappy' ? SETTINGS.split : SETTINGS.inline);
    assert.equal(`${rows.join('\n')}\n`, text);
  });
}

test('every record is read once, wherever a file is cut', () => {
  assert.deepEqual(countsWhenCut(avroStorage, fixture('python-deflate.avro')), new Set([4]));
});

test('a given schema picks, widens and adds fields', async () => {
  const schema = record(
    { name: 'added', type: 'string', default: 'none' },
    { name: 'count', aliases: ['n'], type: ['double', 'null'], default: null },
  );
  const script = roundTrip('b:{(x:int)}, m:map[], n:int', 'AvroStorage()', `AvroStorage('${schema}')`);
  assert.deepEqual(await rowsOf(script, { in: '{(1)}\t[k#v]\t3\n' }), ['none\t3.0']);
});

test("piggybank's class stores with a schema file, as enums and plain arrays", async () => {
  const path = join(folder, 'given.avsc');
  const suit = { type: 'enum', name: 'suit', symbols: ['RED', 'BLUE'] };
  writeFileSync(path, record({ name: 'e', type: suit }, { name: 'a', type: { type: 'array', items: 'int' } }));
  const script = roundTrip('s:chararray, b:{(x:int)}', `${PIGGYBANK}('schema_file', '${path}')`, `${PIGGYBANK}()`);
  assert.deepEqual(await rowsOf(script, { in: 'BLUE\t{(1),(2)}\n' }), ['BLUE\t{(1),(2)}']);
  for (const bad of ['GREEN\t{}\n', '\t{}\n']) assert.match((await run(script, { in: bad })).stderr, /avro-mismatch/);
});

test('a record that contains itself loads only with -r', async () => {
  const storer = `AvroStorage('${record({ name: 'n', type: 'long' }, { name: 'next', type: ['null', 'r'] })}')`;
  const script = (loader: string): string => roundTrip('n:long, t:(n:long, t:(n:long))', storer, loader);
  const files = { in: '1\t(2,(3))\n' };
  assert.deepEqual(await rowsOf(script("AvroStorage('', '-r')"), files), ['1\t(2,(3,))']);
  assert.match((await run(script('AvroStorage()'), files)).stderr, /avro-schema/);
});

test('a truncated, damaged or foreign file fails', async () => {
  const bytes = fixture('python-snappy.avro');
  const damaged = [1, 18, 25].map((back) => flipped(bytes, bytes.length - back));
  for (const bad of [bytes.subarray(0, -1), bytes.subarray(0, 50), ...damaged, Buffer.from('some text\n')])
    await assertCorrupt('AvroStorage()', bad);
});
