import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sequenceFileLoader } from '../../src/formats/binary/sequence-loader.ts';
import { rowsOf } from '../engine/support.ts';
import { assertCorrupt, countsWhenCut, fixture, flipped } from './binary-support.ts';

const EXPECTED = Array.from({ length: 200 }, (_, index) => `(${index * 1000000007 - 5},Zoë ${index})`);

for (const kind of ['none', 'record', 'block', 'block-bzip2']) {
  const bytes = fixture(`hadoop-${kind}.seq`);

  test(`a file that Hadoop wrote loads, with the compression ${kind}`, async () => {
    for (const as of ['', 'AS (k:long, v:chararray)', 'AS (k:chararray, v)'])
      assert.deepEqual(
        await rowsOf(`a = LOAD 'in' USING SequenceFileLoader() ${as}; DUMP a;`, { in: bytes }),
        EXPECTED,
      );
  });

  test(`a truncated file fails, with the compression ${kind}`, () =>
    assertCorrupt('SequenceFileLoader()', bytes.subarray(0, -23)));
}

test('every record is read once, wherever a file is cut', () => {
  for (const kind of ['none', 'block'])
    assert.deepEqual(countsWhenCut(sequenceFileLoader, fixture(`hadoop-${kind}.seq`)), new Set([200]));
});

test('a damaged block or value and a text file fail', async () => {
  await assertCorrupt('SequenceFileLoader()', flipped(fixture('hadoop-block.seq'), 400));
  const byRecord = fixture('hadoop-record.seq');
  for (const back of [22, 28]) await assertCorrupt('SequenceFileLoader()', flipped(byRecord, byRecord.length - back));
  await assertCorrupt('SequenceFileLoader()', Buffer.from('one\t1\n'));
});
