import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WireReader } from '../../src/hosts/wire-reader.ts';
import { WireWriter } from '../../src/hosts/wire-writer.ts';
import { joinEntries } from '../../src/udf/hosted/entries.ts';

function encoded(values: number[]): Uint8Array {
  const out = new WireWriter();
  out.value(values);
  return out.copy();
}

test('groups that grow in turn keep their own entries, at every size', () => {
  const groups = [encoded([]), encoded([])];
  const expected: number[][] = [[], []];
  for (let row = 0; row < 1200; row++) {
    const group = row % 2;
    groups[group] = joinEntries(groups[group], encoded([row]));
    expected[group].push(row);
    assert.deepEqual(new WireReader(Buffer.from(groups[group])).value(), expected[group]);
  }
  assert.deepEqual(new WireReader(Buffer.from(joinEntries(groups[0], groups[1]))).value(), expected.flat());
});
