import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { boxedKey, lineKey } from '../../src/runtime/boxed-keys.ts';
import { tupleOfLine } from '../../src/runtime/line-tuples.ts';
import { bytesAt, resetScratch, scratch, sliceOfBytes } from '../../src/runtime/scratch.ts';
import { bagOf, CHARARRAY, OPEN_TUPLE, unnamedTuple } from '../../src/values/types.ts';
import { Bag } from '../../src/values/value.ts';

const TAB = 9;
const SEEDED = { seed: 1, numRuns: 200 };

test("a line's key is that of its tuple", () => {
  const bytes = fc.array(fc.constantFrom(0, 1, TAB, 97, 0xee, 0xff), { maxLength: 400, size: 'max' });
  const property = fc.property(bytes, (line) => {
    resetScratch();
    const start = sliceOfBytes(Uint8Array.from(line));
    const { end } = scratch;
    const key = bytesAt(lineKey(start, end, TAB), scratch.end);
    assert.deepEqual(key, bytesAt(boxedKey(tupleOfLine(start, end, TAB), OPEN_TUPLE, 0), scratch.end));
  });
  fc.assert(property, SEEDED);
});

test("a bag's key is its tuples' keys in order", () => {
  const type = unnamedTuple([CHARARRAY]);
  const texts = fc.array(fc.string({ unit: fc.constantFrom('\0', 'a', 'é'), maxLength: 200, size: 'max' }), {
    maxLength: 24,
    size: 'max',
  });
  const property = fc.property(texts, (items) => {
    resetScratch();
    const tuples = items.map((text) => [text]);
    const keys = tuples.map((tuple) => bytesAt(boxedKey(tuple, type, 0), scratch.end)).sort(Buffer.compare);
    const afterCount = boxedKey(Bag.of(tuples), bagOf(type), 0) + 5;
    assert.deepEqual(Buffer.from(bytesAt(afterCount, scratch.end)), Buffer.concat(keys));
  });
  fc.assert(property, { ...SEEDED, numRuns: 50 });
});
