import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { matcherFor, wildcardTest } from '../../src/functions/regex/index.ts';
import { resetScratch, scratch, sliceOfText } from '../../src/runtime/scratch.ts';

const joined = (parts, maxLength) => fc.string({ unit: fc.constantFrom(...parts), maxLength, size: 'max' });
const plain = joined(['a', 'b', 'é', '\\.'], 3);
const patterns = fc.oneof(
  joined(['a', 'b', 'é', '.*', '.*', '\\.', '|'], 7),
  fc
    .tuple(fc.constantFrom('', '.*'), plain, plain, fc.constantFrom('', '.*'))
    .map(([a, b, c, d]) => `${a}(${b}|${c})${d}`),
);

test('a search of the bytes agrees with the regular expression', () => {
  let searched = 0;
  const agrees = (pattern, text) => {
    const search = wildcardTest(pattern);
    fc.pre(search !== undefined);
    searched++;
    assert.equal(search(sliceOfText(text), scratch.end), matcherFor(pattern)(text));
  };
  const texts = fc.oneof(joined('abé.\n', 3), joined('abé.\n', 50));
  fc.assert(fc.property(patterns, texts, agrees).beforeEach(resetScratch), { seed: 3, numRuns: 10_000 });
  assert.equal(searched, 10_000);
});
