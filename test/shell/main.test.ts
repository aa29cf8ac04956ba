import assert from 'node:assert/strict';
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type TestContext, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { builtFile } from '../../src/built.ts';
import { scratch, tree } from '../fs/scratch.ts';

const NUMBERS = Array.from({ length: 200_000 }, (_, index) => `${index}\n`).join('');
/** Tests 40 billion pairs, and keeps none. */
const ENDLESS = `a = LOAD 'in' AS (x:long); b = LOAD 'in' AS (y:long); c = CROSS a, b;
  d = FILTER c BY (x * y) % 7 > 7; STORE d INTO 'deep/out';`;

/** Starts the built command. `ended` gives its exit code and what it wrote to standard error. */
function start(
  t: TestContext,
  cwd: string,
  argv: string[],
): { child: ChildProcessWithoutNullStreams; ended: Promise<[number | null, string]> } {
  const child = spawn(process.execPath, [builtFile('pig.cjs'), ...argv], { cwd, env: { ...process.env, HOME: cwd } });
  t.after(() => child.kill('SIGKILL'));
  const ended = Promise.all([
    once(child, 'close').then(([code]) => code),
    child.stderr.toArray().then((all) => all.join('')),
  ]);
  return { child, ended };
}

async function interrupted(t: TestContext, signal: NodeJS.Signals): Promise<{ cwd: string; code: number | null }> {
  const cwd = scratch(t, { in: NUMBERS });
  const { child, ended } = start(t, cwd, ['-e', ENDLESS]);
  while (child.exitCode === null && !tree(cwd).some((path) => path.endsWith('/new'))) await setTimeout(10);
  child.kill(signal);
  const [code] = await ended;
  return { cwd, code };
}

test('a script is read from a pipe', async (t) => {
  const cwd = scratch(t);
  const { child, ended } = start(t, cwd, []);
  child.stdin.end('pwd\n');
  assert.equal((await child.stdout.toArray()).join(''), `file:${cwd}\n`);
  assert.deepEqual(await ended, [0, '']);
});

test('the run ends quietly when its reader leaves', async (t) => {
  const { child, ended } = start(t, scratch(t, { in: NUMBERS }), ['-e', "a = LOAD 'in'; DUMP a;"]);
  child.stdout.once('data', () => child.stdout.destroy());
  assert.deepEqual(await ended, [141, '']);
});

for (const [signal, expected] of [
  ['SIGINT', 130],
  ['SIGTERM', 143],
] as const) {
  test(`${signal} leaves no output`, async (t) => {
    const { cwd, code } = await interrupted(t, signal);
    assert.deepEqual([code, tree(cwd)], [expected, ['in']]);
  });
}

test('the next run clears up after SIGKILL', async (t) => {
  const { cwd } = await interrupted(t, 'SIGKILL');
  const [code] = await start(t, cwd, ['-e', "a = LOAD 'in'; STORE a INTO 'deep/out';"]).ended;
  assert.deepEqual([code, tree(cwd)], [0, ['deep', 'deep/out', 'deep/out/_SUCCESS', 'deep/out/part-m-00000', 'in']]);
});
