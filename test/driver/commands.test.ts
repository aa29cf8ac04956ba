import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type TestContext, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { FILE_COMMANDS } from '../../src/driver/commands/files.ts';
import { runFs } from '../../src/driver/commands/fs.ts';
import { runShell } from '../../src/driver/commands/shell.ts';
import { Workspace } from '../../src/driver/workspace.ts';
import type { FileCommandName } from '../../src/syntax/ast.ts';
import { pigError, scratch, tree } from '../fs/scratch.ts';

const PACKED = gzipSync('packed\n');
const FILES = {
  'job/d/a': '1\n',
  'job/d/b': '22\n',
  'job/d/e/c': '3\n',
  'job/z.gz': PACKED,
  'job/cut.gz': PACKED.subarray(0, 14),
};

/** `run` takes one command, and returns what it prints. */
function start(t: TestContext): { cwd: string; run(command: string): Promise<string> } {
  const top = scratch(t, FILES);
  const [cwd, home] = [join(top, 'job'), join(top, 'home')];
  mkdirSync(home);
  let printed = '';
  const workspace = new Workspace({
    cwd,
    env: { HOME: home, PATH: process.env.PATH },
    listener: (event) => {
      if (event.kind === 'bytes') printed += Buffer.from(event.bytes).toString();
      if (event.kind === 'line') printed += `${event.text}\n`;
    },
  });
  const run = async (command: string): Promise<string> => {
    const [name, ...words] = command.split(' ');
    const { signal } = new AbortController();
    printed = '';
    if (name === 'fs') await runFs(words, workspace, signal);
    else if (name === 'sh') await runShell(words.join(' '), workspace, signal);
    else await FILE_COMMANDS[name as FileCommandName](words, workspace, signal);
    return printed.replaceAll(cwd, 'CWD');
  };
  return { cwd, run };
}

test('commands print as Pig does', async (t) => {
  const { run } = start(t);
  const expected = {
    pwd: 'file:CWD\n',
    'ls d': 'file:CWD/d/a<r 1>\t2\nfile:CWD/d/b<r 1>\t3\nfile:CWD/d/e\t<dir>\n',
    'cat d d/e/c': '1\n22\n3\n',
    'fs -cat d/[ab]': '1\n22\n',
    'fs -text z.gz d/a': 'packed\n1\n',
    'fs -tail d/b': '22\n',
    'fs -du d': '2  d/a\n3  d/b\n2  d/e\n',
    'fs -du -s d': '7  d\n',
    'fs -count d': '           2            3                  7 d\n',
    'fs -stat %n:%b d/b': 'b:3\n',
    'fs -find d -name [ac]': 'd/a\nd/e/c\n',
    'fs -ls -C -R d': 'd/a\nd/b\nd/e\nd/e/c\n',
    'sh echo a | tr a b': 'b\n',
  };
  for (const [command, text] of Object.entries(expected)) assert.equal(await run(command), text, command);
  assert.match(await run('fs -ls d/e'), /^Found 1 items\n-rw.{7} {3}1 \d+ \d+ +2 [\d-]{10} \d\d:\d\d d\/e\/c\n$/);
});

test('commands change files', async (t) => {
  const { cwd, run } = start(t);
  const commands = [
    ...['mkdir o/x', 'cp d o', 'mv o/d/e o/x', 'rm o/d/a', 'rmf o/absent', 'cd o', 'fs -getmerge -nl ../d all'],
    ...['fs -touchz flag', 'fs -chmod 600 flag', 'fs -chmod g+r,u-w flag', 'fs -cp -f all d/b', 'fs -rm -r x/*'],
  ];
  for (const command of commands) await run(command);
  assert.deepEqual(tree(join(cwd, 'o')), ['all', 'd', 'd/b', 'flag', 'x']);
  assert.equal(readFileSync(join(cwd, 'o/d/b'), 'utf8'), '1\n\n22\n\n');
  assert.equal(statSync(join(cwd, 'o/flag')).mode & 0o777, 0o440);
});

test('a bad command fails and changes nothing', async (t) => {
  const { cwd, run } = start(t);
  const before = tree(join(cwd, '..'));
  const codes = {
    'rm d absent': 'file-not-found',
    'rmf d .': 'protected-path',
    'rmf ../home/': 'protected-path',
    'rmf ..': 'protected-path',
    'rmf ': 'bad-location',
    'fs -rm -r ./*': 'protected-path',
    'fs -rm d': 'file-error',
    'cp d d/e': 'file-error',
    'cp d/a d': 'file-error',
    'cd d/a': 'file-error',
    'fs -cp d/a d/b': 'file-exists',
    'fs -cp d/* new': 'file-error',
    'fs -touchz d/a': 'file-exists',
    'fs -getmerge d d/a': 'file-error',
    'fs -text cut.gz': 'corrupt-file',
    'fs -test -d d/a': 'command-failed',
    'fs -lss': 'bad-command',
    'fs -rm -x d': 'bad-command',
    'fs -mv d': 'bad-command',
    'sh exit 3': 'command-failed',
  };
  for (const [command, code] of Object.entries(codes)) await assert.rejects(run(command), pigError(code), command);
  assert.deepEqual(tree(join(cwd, '..')), before);
});

test('cancelling ends a running sh', async (t) => {
  const controller = new AbortController();
  const env = { HOME: scratch(t), PATH: process.env.PATH };
  const workspace = new Workspace({ cwd: env.HOME, env, listener: () => controller.abort() });
  await assert.rejects(runShell('echo started; exec sleep 600', workspace, controller.signal));
});
