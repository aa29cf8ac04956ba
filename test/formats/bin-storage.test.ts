import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { binStorage } from '../../src/formats/binary/bin-storage.ts';
import { rowsOf, SETTINGS, table } from '../engine/support.ts';
import { assertCorrupt, countsWhenCut, flipped, folder } from './binary-support.ts';

async function stored(name: string, schema: string, text: string): Promise<Buffer> {
  await rowsOf(`a = LOAD 'in' AS (${schema}); STORE a INTO '${join(folder, name)}' USING BinStorage();`, { in: text });
  return readFileSync(join(folder, name, 'part-m-00000'));
}

const loaded = (bytes: Uint8Array, settings = {}): Promise<string[]> =>
  rowsOf("a = LOAD 'in' USING BinStorage(); STORE a INTO 'out';", { in: bytes }, settings);

test('extreme values come back, from one task or several', async () => {
  const rows = ['-9223372036854775808', '-1', '9007199254740993', '-4294967297', '128'].flatMap((long, index) =>
    Array.from({ length: 700 }, (_, row) => [long, long, '-1.50', 'é'.repeat(row === 9 ? 70_000 * index + 1 : 3)]),
  );
  const bytes = await stored('extreme', 'l:long, b:biginteger, d:bigdecimal, s:chararray', table(rows));
  for (const settings of [SETTINGS.inline, SETTINGS.split])
    assert.equal(`${(await loaded(bytes, settings)).join('\n')}\n`, table(rows));
});

test('every record is read once wherever a file is cut, though its values look like marks', async () => {
  const bytes = await stored('marks', 'a:int, b:int', table(Array(20).fill([0x0102036e, 0x0102036e])));
  assert.deepEqual(countsWhenCut(binStorage, bytes), new Set([20]));
});

test('rows that differ from the first are read as its types', async () => {
  const parts = [await stored('first', 's:chararray, n:long', 'a\t1\n'), await stored('later', 'n:int', '5\n')];
  assert.deepEqual(await loaded(Buffer.concat(parts)), ['a\t1', '5\t']);
  assert.deepEqual(await loaded(Buffer.alloc(0)), []);
});

test('a truncated, damaged or foreign file fails', async () => {
  const bytes = await stored('whole', 'n:int', '1\n2\n3\n');
  for (const bad of [bytes.subarray(0, -1), flipped(bytes, 13), flipped(bytes, 21), Buffer.from('some text\n')])
    await assertCorrupt('BinStorage()', bad);
});
