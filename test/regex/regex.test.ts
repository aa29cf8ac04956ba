import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import type { PigError } from '../../src/diagnostics/diagnostic.ts';
import { compileJavaRegex, matcherFor, replaceAll, replaceFirst, split } from '../../src/functions/regex/index.ts';

/** A pattern, a text that it matches whole, and one that it does not. */
const WHOLE: readonly (readonly [string, string, string])[] = [
  ['cat|cats', 'cats', 'bobcat'],
  ['a(?i)b', 'aB', 'Ab'],
  ['(?i:a)b', 'Ab', 'aB'],
  ['(?i)[a-c]é', 'Bé', 'bÉ'],
  ['(?iu)é', 'É', 'e'],
  ['(?x) a b # comment', 'ab', 'a b'],
  ['\\p{Alpha}+', 'xyz', 'Zoë'],
  ['(?U)\\w+', 'Zoë', '-'],
  ['\\p{IsCyrillic}\\p{InHiragana}\\p{javaUpperCase}', 'яのÉ', 'яのé'],
  ['[a-z&&[^aeiou]]+', 'xyz', 'abc'],
  ['[]a[0-9]]+', ']a1', 'b'],
  ['a++b|a*+a', 'aab', 'aaa'],
  ['(?>a|ab)c', 'ac', 'abc'],
  ['\\Qa.c\\E', 'a.c', 'abc'],
  ['a.', 'a😀', 'a\u0085'],
  ['a$\\R', 'a\r\n', 'a\n\n'],
  ['(?<x>.)\\k<x>\\1', 'aaa', 'aab'],
  ['\\uD83D\\uDE00\\x41\\0101\\cA', '😀AA\x01', ''],
];

for (const [pattern, yes, no] of WHOLE) {
  test(`the pattern ${pattern}`, () => assert.deepEqual([yes, no].map(matcherFor(pattern, 'field')), [true, false]));
}

test('groups keep their numbers beside atomic ones', () => {
  const match = compileJavaRegex('(?>(a+))(b)++(?<last>c)\\2(x*)?', 'find').exec('-aabcb');
  assert.deepEqual([...(match ?? [])], ['aabcb', 'aa', 'b', 'c', '']);
  assert.equal(match?.groups?.last, 'c');
});

test('a malformed pattern is refused', () => {
  for (const pattern of ['(a', 'a)', '[a', '*a', 'a{', 'a{2,1}', '[z-a]', '\\y', '\\', '\\p{Nope}', '('.repeat(1e5)]) {
    assert.throws(
      () => compileJavaRegex(pattern, 'find'),
      (error: PigError) => error.diagnostic.code === 'bad-pattern',
    );
  }
});

test("a plain constant pattern follows Pig's other dialect", () => {
  assert.ok(matcherFor('7.b')('7\nb'));
  assert.ok(!matcherFor('\\d.b')('7\nb'));
  assert.ok(!matcherFor('7.b', 'field')('7\nb'));
  assert.ok(matcherFor('"a.b"+')('a.ba.b'));
});

test('wildcard patterns agree with the regular expression', () => {
  const joined = (...parts: string[]): fc.Arbitrary<string> =>
    fc.string({ unit: fc.constantFrom(...parts), maxLength: 6 });
  fc.assert(
    fc.property(joined('a', 'b', '.*'), joined('a', 'b'), (pattern, text) => {
      return matcherFor(pattern)(text) === matcherFor(pattern, 'field')(text);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("split is Java's", () => {
  assert.deepEqual(split(',a,,b,,', ','), ['', 'a', '', 'b']);
  assert.deepEqual(split('a,b,,', '(,)', -1), ['a', 'b', '', '']);
  assert.deepEqual(split('a|b|c', '\\|', 2), ['a', 'b|c']);
  assert.deepEqual(split('a😀c', ''), ['a', '😀', 'c']);
  assert.deepEqual(split('', ','), ['']);
  assert.deepEqual(split('abcdefg', '(?<=\\G.{3})'), ['abc', 'def', 'g']);
});

test("replacements are Java's", () => {
  assert.equal(replaceAll('ab ab', '(a)(x)?(b)', '$3$2$10\\$'), 'ba0$ ba0$');
  assert.equal(replaceFirst('aa', '(?<n>a)', `<\${n}>`), '<a>a');
  assert.equal(replaceAll('abc', 'b*', '-'), '-a--c-');
  assert.equal(replaceAll('abc', 'x', '$'), 'abc');
  assert.throws(() => replaceAll('abc', 'b', '$1'), /names no group/);
});
