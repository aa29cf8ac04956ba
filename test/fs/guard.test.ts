import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkRemovable } from '../../src/fs/guard.ts';
import { pigError, scratch } from './scratch.ts';

test('the root, the home and working folders and their parents are protected', (t) => {
  const top = scratch(t, { 'users/me/file': '', 'work/job/file': '' });
  symlinkSync(join(top, 'users'), join(top, 'link'));
  const folders = { home: join(top, 'users/me'), working: [join(top, 'work/job')] };
  assert.throws(() => checkRemovable('/', folders), pigError('protected-path', 'root'));
  for (const name of ['users/me', 'users', 'work/job', 'work', 'link/me']) {
    assert.throws(() => checkRemovable(join(top, name), folders), pigError('protected-path'), name);
  }
  for (const name of ['users/me/file', 'work/job/out', 'work/job2', 'link']) {
    assert.doesNotThrow(() => checkRemovable(join(top, name), folders), name);
  }
});
