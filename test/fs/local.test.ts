import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { closeOpenFiles, localFileSystem } from '../../src/fs/local.ts';
import { pigError, scratch } from './scratch.ts';

const BYTES = Buffer.from('abcdef');

test('a writer makes parents, and replaces or appends', (t) => {
  const path = join(scratch(t), 'a/b/file');
  for (const mode of ['replace', 'replace', 'append'] as const) {
    const writer = localFileSystem.create(path, mode);
    writer.write(BYTES, 1, 2);
    writer.close();
  }
  assert.equal(readFileSync(path, 'utf8'), 'bcbc');
});

test('a reader fills the range as far as the file goes', (t) => {
  const reader = localFileSystem.open(join(scratch(t, { file: BYTES }), 'file'));
  const into = Buffer.from('......');
  assert.equal(reader.read(into, 1, 5, 4), 2);
  assert.equal(into.toString(), '.ef...');
  reader.close();
});

test('failures name the path', (t) => {
  const folder = scratch(t, { file: '' });
  assert.throws(() => localFileSystem.open(join(folder, 'absent')), pigError('file-not-found', 'absent'));
  assert.throws(() => localFileSystem.create(join(folder, 'file/x'), 'replace'), pigError('file-error', 'file/x'));
  assert.throws(() => localFileSystem.open(join(folder, 'a\0b')), pigError('file-error'));
});

test('a full disk is reported as such', { skip: !existsSync('/dev/full') }, () => {
  const writer = localFileSystem.create('/dev/full', 'append');
  assert.throws(() => writer.write(BYTES, 0, 6), pigError('disk-full', '/dev/full'));
  writer.close();
});

test('a file closed by closeOpenFiles cannot touch the next holder of its descriptor', (t) => {
  const folder = scratch(t);
  const abandoned = localFileSystem.create(join(folder, 'old'), 'replace');
  closeOpenFiles();
  const next = localFileSystem.create(join(folder, 'new'), 'replace');
  assert.throws(() => abandoned.write(BYTES, 0, 1));
  abandoned.close();
  next.write(BYTES, 0, 3);
  next.close();
  assert.equal(readFileSync(join(folder, 'new'), 'utf8'), 'abc');
});
