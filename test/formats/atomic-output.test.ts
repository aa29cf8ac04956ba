import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { builtFile } from '../../src/built.ts';
import { seeded } from '../engine/support.ts';
import { scratch, tree } from '../fs/scratch.ts';

const KILLS = Number(process.env.TROTTER_TEST_KILLS ?? 12);
const NEW = Array.from({ length: 300_000 }, (_, index) => `${index}\trow\n`).join('');
const OLD = NEW.replaceAll('\t', ',');
const OVERWRITE = "USING PigStorage('\\t', '-overwrite')";

interface Ending {
  readonly code: number | null;
  readonly stderr: string;
  /** The milliseconds from its first change to the folder until its last. */
  readonly writing: number;
}

/** Runs the built command, with a home folder beside its working folder. `killAfter` counts from its first change. */
async function pig(cwd: string, script: string, killAfter?: number): Promise<Ending> {
  const changes: number[] = [];
  const watcher = watch(cwd, () => {
    if (changes.push(performance.now()) === 1 && killAfter !== undefined) {
      setTimeout(() => child.kill('SIGKILL'), killAfter);
    }
  });
  const env = { ...process.env, HOME: join(cwd, '../home') };
  const child = spawn(process.execPath, [builtFile('pig.cjs'), '-e', script], { cwd, env });
  const [[code], stderr] = await Promise.all([once(child, 'close'), child.stderr.toArray()]);
  watcher.close();
  return { code, stderr: stderr.join(''), writing: Math.max(...changes) - changes[0] };
}

/** The text of the folder `out`, which must be marked as whole if it is there. */
function outputIn(cwd: string): string | undefined {
  const folder = join(cwd, 'out');
  if (!existsSync(folder)) return undefined;
  const [mark, ...parts] = readdirSync(folder).sort();
  assert.equal(mark, '_SUCCESS');
  return parts.map((name) => readFileSync(join(folder, name), 'utf8')).join('');
}

function resetOutput(cwd: string, text: string | undefined): void {
  rmSync(join(cwd, 'out'), { recursive: true, force: true });
  if (text === undefined) return;
  mkdirSync(join(cwd, 'out'));
  writeFileSync(join(cwd, 'out/_SUCCESS'), '');
  writeFileSync(join(cwd, 'out/part-m-00007'), text);
}

const KILLED = [
  { name: 'a new output', before: undefined, script: "a = LOAD 'in'; STORE a INTO 'out';" },
  { name: 'an overwrite', before: OLD, script: `a = LOAD 'in'; STORE a INTO 'out' ${OVERWRITE};` },
  {
    name: 'an overwrite of the input',
    before: OLD,
    script: `a = LOAD 'out' USING PigStorage(','); STORE a INTO 'out' ${OVERWRITE};`,
  },
];

for (const [index, { name, before, script }] of KILLED.entries()) {
  test(`SIGKILL leaves ${name} whole or absent, and a rerun works`, async (t) => {
    const cwd = join(scratch(t, { 'work/in': NEW }), 'work');
    const random = seeded(index + 1);
    const seen = { absent: 0, old: 0, committed: 0 };
    resetOutput(cwd, before);
    let { writing } = await pig(cwd, script);
    assert.ok(outputIn(cwd) === NEW);
    for (let kill = index; kill < KILLS; kill += KILLED.length) {
      resetOutput(cwd, before);
      await pig(cwd, script, (writing * random(1200)) / 1000);
      const left = outputIn(cwd);
      assert.ok([undefined, before, NEW].includes(left), `kill ${kill} left a part of an output`);
      seen[left === NEW ? 'committed' : left === undefined ? 'absent' : 'old']++;
      const rerun = await pig(cwd, script);
      if (left === NEW && before === undefined) assert.match(rerun.stderr, /output-exists/);
      else {
        assert.equal(rerun.code, 0, rerun.stderr);
        writing = Math.min(writing, rerun.writing);
      }
      assert.ok(outputIn(cwd) === NEW, `the rerun after kill ${kill} gave other rows`);
      assert.deepEqual(readdirSync(cwd).sort(), ['in', 'out']);
    }
    t.diagnostic(JSON.stringify(seen));
  });
}

test('an overwrite that fails keeps the old output', async (t) => {
  const cwd = join(scratch(t, { 'work/in': NEW, 'work/bad.gz': 'plain' }), 'work');
  resetOutput(cwd, 'old\n');
  assert.match((await pig(cwd, `a = LOAD 'in,bad.gz'; STORE a INTO 'out' ${OVERWRITE};`)).stderr, /corrupt-file/);
  assert.deepEqual([outputIn(cwd), readdirSync(cwd).sort()], ['old\n', ['bad.gz', 'in', 'out']]);
});

test('of two runs that race to one path, one wins and the other fails', async (t) => {
  const cwd = join(scratch(t, { 'work/0': OLD, 'work/1': NEW }), 'work');
  const runs = await Promise.all([0, 1].map((input) => pig(cwd, `a = LOAD '${input}'; STORE a INTO 'out';`)));
  const winner = runs.findIndex(({ code }) => code === 0);
  assert.match(runs[1 - winner].stderr, /output-exists/);
  assert.notEqual(runs[1 - winner].code, 0);
  assert.ok(outputIn(cwd) === [OLD, NEW][winner]);
  assert.deepEqual(readdirSync(cwd).sort(), ['0', '1', 'out']);
});

test('rm, rmf and -overwrite refuse the home and working folders', async (t) => {
  const top = scratch(t, { 'work/in': '1\n', 'home/kept': '' });
  const before = tree(top);
  for (const path of ['./$EMPTY', '../home/$EMPTY']) {
    for (const command of [`rm ${path};`, `rmf ${path};`, `a = LOAD 'in'; STORE a INTO '${path}' ${OVERWRITE};`]) {
      assert.match((await pig(join(top, 'work'), `%default EMPTY ''\n${command}`)).stderr, /protected-path/, command);
    }
  }
  assert.deepEqual(tree(top), before);
});
