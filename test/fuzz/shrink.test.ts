import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare } from '../../tools/fuzz/compare.ts';
import { shrink } from '../../tools/fuzz/shrink.ts';
import { list, orSimply, print, text } from '../../tools/fuzz/text.ts';
import type { Run } from '../conformance/cases.mjs';

test('shrinking keeps only what the fault needs', async () => {
  const sample = text`f(${list(['a', orSimply(text`(b + ${list(['c', 'd'], ' * ')})`, 'b'), 'e', 'g'])})`;
  const shrunk = async (needed: string): Promise<string> =>
    print(await shrink(sample, async (candidate) => print(candidate).includes(needed)));
  assert.equal(await shrunk('b'), 'f(b)');
  assert.equal(await shrunk('d'), 'f((b + d))');
});

test('runs differ by their rows, and by their order only where the script fixes it', () => {
  const run = (path: string, rows: string): Run => ({
    status: 0,
    stdout: '',
    stderr: '',
    stored: new Map([[path, rows]]),
  });
  assert.equal(compare(run('out0', '1\n{(a),(b)}\n'), run('out0', '{(b),(a)}\n1\n')), undefined);
  assert.equal(compare(run('out0', '1\n1\n'), run('out0', '1\n'))?.kind, 'rows');
  assert.equal(compare(run('out0-ordered', '1\n2\n'), run('out0-ordered', '2\n1\n'))?.kind, 'order');
});
