import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { expandBraces, nameMatcher } from '../../src/fs/glob-pattern.ts';
import { listInputFiles, mayReadFrom } from '../../src/fs/locations.ts';
import { pigError, scratch } from './scratch.ts';

const NAMES = ['d/a1', 'd/a2', 'd/b1', 'd/_x', 'd/.y', 'd/_logs/z', 'd/sub/c', 'e/[x]', 'e/.trotter-staging-1-h-x/c'];
const FILES = Object.fromEntries(NAMES.map((name) => [name, name]));

function listed(location: string, base: string): string {
  return listInputFiles(location, base)
    .map(({ path }) => relative(base, path))
    .join(' ');
}

test('locations give their files in order', (t) => {
  const base = scratch(t, FILES);
  const expected = {
    d: 'd/a1 d/a2 d/b1 d/sub/c',
    'd/*': 'd/a1 d/a2 d/b1 d/sub/c',
    'd/?1': 'd/a1 d/b1',
    'd/[^a]?': 'd/b1',
    'd/[!b]1': 'd/a1',
    'd/[a-b]1': 'd/a1 d/b1',
    '{d/sub,d/a{1,9}}': 'd/a1 d/sub/c',
    'd/b1,d/{a2,a1}, d/b1': 'd/b1 d/a1 d/a2 d/b1',
    '*/*/c': 'd/sub/c',
    'e/\\[x\\]': 'e/[x]',
    './d/../d//a1': 'd/a1',
    'd/_x': 'd/_x',
    [`file://${base}/d/a*`]: 'd/a1 d/a2',
    [`file:${base}/d/a1`]: 'd/a1',
  };
  for (const [location, files] of Object.entries(expected)) assert.equal(listed(location, base), files, location);
  assert.deepEqual(listInputFiles('d/sub', base), [{ path: join(base, 'd/sub/c'), size: 7 }]);
});

test('the working folder is never read as a pattern', (t) => {
  assert.equal(listed('*', join(scratch(t, { '[a]/file': '' }), '[a]')), 'file');
});

test('a loop of symbolic links is followed once', (t) => {
  const base = scratch(t, { 'd/file': '' });
  symlinkSync(join(base, 'd'), join(base, 'd/again'));
  assert.equal(listed('d', base), 'd/file');
});

test('bad locations are refused', (t) => {
  const base = scratch(t, FILES);
  const codes = {
    'd/a1,absent': 'input-not-found',
    'd/a1/below': 'input-not-found',
    'd/*.json': 'input-not-found',
    'd/_*': 'input-not-found',
    'gs://bucket/d': 'unsupported-scheme',
    '': 'bad-location',
    'd/[a': 'bad-glob',
    'd/{a': 'bad-glob',
    ['{a,b}'.repeat(40)]: 'bad-glob',
  };
  for (const [location, code] of Object.entries(codes)) {
    assert.throws(() => listInputFiles(location, base), pigError(code), location);
  }
});

test('a location may read a folder that it names, holds, lies in or matches', (t) => {
  const base = scratch(t);
  const reads = (location: string): boolean => mayReadFrom(location, base, join(base, 'out/day1'));
  for (const location of ['out/day1/', 'out', 'out/day1/part-*', 'out/d*', 'x,o*/{day1,b}']) assert.ok(reads(location));
  for (const location of ['out/day10', 'out/n*', 'ou', '*.txt']) assert.ok(!reads(location), location);
});

test('a name pattern agrees with the same regular expression', () => {
  const piece = fc.constantFrom('a', 'b', '*', '?', '[ab]', '[^a]');
  const name = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 6 });
  const property = fc.property(fc.string({ unit: piece, maxLength: 5 }), name, (pattern, text) => {
    const regex = new RegExp(`^${pattern.replaceAll('?', '.').replaceAll('*', '.*')}$`);
    assert.equal(nameMatcher(pattern)(text), regex.test(text));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  assert.equal(nameMatcher(`${'*a'.repeat(50)}b`)('a'.repeat(250)), false);
});

test('braces nest, and may be empty', () => {
  assert.deepEqual(expandBraces('x{a,{b,c}d,}y}'), ['xay}', 'xbdy}', 'xcdy}', 'xy}']);
});
