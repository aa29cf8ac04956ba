import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { builtFile } from '../../src/built.ts';
import { CASE_FILES } from './catalog.ts';

const SAMPLE = [
  'basics/word-count',
  'basics/join-then-total-per-person',
  'basics/store-with-delimiter-then-cat',
  'basics/store-into-existing-folder-fails',
  'basics/default-parameter-and-cogroup',
];

test('a sample of the cases passes through the built command', () => {
  const runner = fileURLToPath(new URL('run.mjs', import.meta.url));
  const pig = `"${process.execPath}" "${builtFile('pig.cjs')}" -x local`;
  const args = [runner, '--pig', pig, '--only', `^(${SAMPLE.join('|')})$`, ...CASE_FILES];
  const { stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  assert.equal(stdout, `${SAMPLE.length} passed, 0 failed\n`);
});
