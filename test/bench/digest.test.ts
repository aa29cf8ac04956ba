import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { Digest } from '../../bench/digest.ts';

function digestOf(parts: readonly string[], sortedBy: readonly number[]): Digest {
  const folder = mkdtempSync(join(tmpdir(), 'trotter-digest-'));
  for (const [index, text] of parts.entries()) writeFileSync(join(folder, `part-${index}`), text);
  const digest = new Digest(folder, sortedBy);
  rmSync(folder, { recursive: true });
  return digest;
}

function compare(actual: readonly string[], expected: string, sortedBy: readonly number[] = []): string | undefined {
  return digestOf(actual, sortedBy).difference(digestOf([expected], sortedBy));
}

test('rows agree in any order, in any files, and however doubles are printed', () => {
  const actual = ['b\t1.0E7\n', '', 'a\t-0.30000000000000004\n'];
  assert.equal(compare(actual, 'a\t-0.3\nb\t10000000.00\n'), undefined);
});

test('a missing row is found', () => {
  assert.equal(compare(['a\n'], 'a\na\n'), '1 rows against 2');
});

test('a changed or moved value is found', () => {
  const expected = 'a\t1\t1.5\t2.5\nb\t2\t3.5\t4.5\n';
  for (const actual of [
    'a\t2\t1.5\t2.5\nb\t1\t3.5\t4.5\n',
    'a\t1\t2.5\t1.5\nb\t2\t3.5\t4.5\n',
    'a\t1\t3.5\t2.5\nb\t2\t1.5\t4.5\n',
    'a\t1\t1.500001\t2.5\nb\t2\t3.5\t4.5\n',
    'a\t1\t\t2.5\nb\t2\t3.5\t4.5\n',
  ]) {
    assert.equal(compare([actual], expected), 'different values', actual);
  }
});

test('sorted rows must keep the order of their keys, but ties may swap', () => {
  const expected = '1.5\ta\n1.5\tb\n2.5\tc\n';
  assert.equal(compare(['1.5\tb\n1.5\ta\n2.5\tc\n'], expected, [0]), undefined);
  assert.equal(compare(['1.5\ta\n2.5\tc\n1.5\tb\n'], expected, [0]), 'a different order');
});

test('lines that straddle two reads are counted once', () => {
  const lines = Array.from({ length: 600_000 }, (_, index) => `row\t${index}\n`);
  assert.equal(compare([lines.slice(1000).join(''), lines.slice(0, 1000).join('')], lines.join('')), undefined);
});
