import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { removeAbandonedStaging, removeAtOnce, StagedOutput } from '../../src/fs/staged-output.ts';
import { pigError, scratch, tree } from './scratch.ts';

function stage(target: string, file: string): StagedOutput {
  const output = new StagedOutput(target);
  writeFileSync(join(output.folder, file), '');
  return output;
}

/** Makes a staging folder look like that of a process that has ended. */
function abandon({ folder }: StagedOutput): string {
  const { pid } = spawnSync(process.execPath, ['-e', '0']);
  const abandoned = dirname(folder).replace(`staging-${process.pid}-`, `staging-${pid}-`);
  renameSync(dirname(folder), abandoned);
  return abandoned;
}

test('an output appears only at its commit', (t) => {
  const base = scratch(t);
  const output = stage(join(base, 'a/out'), 'part');
  assert.ok(!existsSync(join(base, 'a/out')));
  output.commit('fail');
  output.discard();
  assert.deepEqual(tree(base), ['a', 'a/out', 'a/out/_SUCCESS', 'a/out/part']);
});

test('a discarded output takes the parents made for it along', (t) => {
  const base = scratch(t);
  mkdirSync(join(base, 'kept'));
  stage(join(base, 'kept/a/b/out'), 'part').discard();
  assert.deepEqual(tree(base), ['kept']);
});

test('of two outputs to one path, the second fails', (t) => {
  const base = scratch(t);
  const [first, second] = ['first', 'second'].map((file) => stage(join(base, 'out'), file));
  first.commit('fail');
  assert.throws(() => second.commit('fail'), pigError('output-exists'));
  second.discard();
  assert.deepEqual(tree(base), ['out', 'out/_SUCCESS', 'out/first']);
});

test('an overwrite keeps the old output until the commit', (t) => {
  const base = scratch(t, { 'out/old': '' });
  const output = stage(join(base, 'out'), 'new');
  assert.deepEqual(tree(join(base, 'out')), ['old']);
  output.commit('replace');
  assert.deepEqual(tree(base), ['out', 'out/_SUCCESS', 'out/new']);
});

test("a dead run's staging is removed, and a live run's is not", (t) => {
  const base = scratch(t);
  const dead = abandon(stage(join(base, 'out'), 'part'));
  const live = stage(join(base, 'out'), 'part');
  removeAbandonedStaging(base);
  assert.deepEqual([existsSync(dead), existsSync(live.folder)], [false, true]);
});

test('the old output comes back after a run died in the middle of an overwrite', (t) => {
  const base = scratch(t, { 'out/old': '' });
  const dead = abandon(stage(join(base, 'out'), 'new'));
  mkdirSync(join(dead, 'old'));
  renameSync(join(base, 'out'), join(dead, 'old/out'));
  removeAbandonedStaging(base);
  assert.deepEqual(tree(base), ['out', 'out/old']);
});

test('removing at once leaves nothing behind, and spares what a link leads to', (t) => {
  const base = scratch(t, { 'out/a/part': '', 'kept/part': '', file: '' });
  symlinkSync(join(base, 'kept'), join(base, 'link'));
  for (const name of ['out', 'link', 'file', 'missing']) removeAtOnce(join(base, name));
  assert.deepEqual(tree(base), ['kept', 'kept/part']);
});
