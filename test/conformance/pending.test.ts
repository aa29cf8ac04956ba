import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CASES, fileOf } from './catalog.ts';
import { PENDING } from './pending.ts';

test('each pending entry names a case file or a case', () => {
  const names = new Set(CASES.flatMap((testCase) => [testCase.id, fileOf(testCase)]));
  const stale = PENDING.filter((entry) => !names.has(entry));
  assert.deepEqual(stale, []);
});
