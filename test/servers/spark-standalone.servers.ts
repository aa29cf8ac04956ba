import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, type TestContext, test } from 'node:test';
import { builtFile } from '../../src/built.ts';
import { scratch, tree } from '../fs/scratch.ts';
import { env, flagsOf, pig, processesWith, ROWS, SHUFFLES, Standalone, stepping, takeOutput } from './spark-support.ts';
import { until } from './support.ts';

const cluster = new Standalone();
before(() => cluster.startMaster());
after(() => cluster.stop());

/** The real command. All that it starts on this side of the cluster has `mark` in its environment. */
function command(t: TestContext, cwd: string, args: readonly string[], more: Readonly<Record<string, string>> = {}) {
  const mark = `TEST_RUN=${cwd}`;
  const own = { ...env, TEST_RUN: cwd, ...more };
  const child = spawn(process.execPath, [builtFile('pig.cjs'), ...args], { cwd, env: own });
  t.after(() => child.kill('SIGKILL'));
  const said = { text: '' };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text: Buffer): void => {
      said.text += text;
    });
  }
  return { child, said, mark, status: once(child, 'close').then(([status]) => status) };
}

const DUMP = ['-e', "a = LOAD 'in'; DUMP a;"];

test('says when Spark is missing', async (t) => {
  const cwd = scratch(t, { in: 'x\n' });
  const { said, status } = command(t, cwd, ['--master', cluster.url, ...DUMP], { SPARK_HOME: cwd });
  assert.notEqual(await status, 0);
  assert.match(said.text, /spark-not-found.*holds none.*pip install pyspark/s);
});

test('a setting that Spark refuses is shown with no stack trace and no secret', async (t) => {
  const cwd = scratch(t, { in: 'x\n' });
  const flags = flagsOf({ 'spark.my.password': 'hunter22', 'spark.executor.cores': 'hunter22' });
  const { said, status } = command(t, cwd, ['--master', cluster.url, ...flags, ...DUMP]);
  assert.notEqual(await status, 0);
  assert.match(said.text, /spark-failed.*\*\*\*/s);
  assert.doesNotMatch(said.text, /hunter22|\bat org\./);
});

test('-x tez says that it waits for executors, and then a copy overtakes each task that hangs', async (t) => {
  // At the JOIN, it has written some files by then.
  const hang = `if (once(place)) { fs.writeFileSync(marks + '/' + place + '/id', String(process.pid));
    for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50); }`;
  const places = ['before', 'join'];
  const cwd = stepping(t, Object.fromEntries(places.map((place) => [place, hang])));
  await pig(cwd, SHUFFLES);
  const expected = takeOutput(cwd);
  assert.equal(expected.order.length, ROWS);
  const defaults = { master: cluster.url, speculation: true, 'speculation.quantile': 0.5, 'locality.wait': 0 };
  const lines = Object.entries(defaults).map(([name, value]) => `spark.${name} ${value}\n`);
  const file = join(env.SPARK_CONF_DIR, 'spark-defaults.conf');
  writeFileSync(file, lines.join(''));
  t.after(() => rmSync(file));
  const notes: string[] = [];
  const args = ['-x', 'tez', ...flagsOf({ 'trotter.spark.patience': '0.5' })];
  const running = pig(cwd, SHUFFLES, {}, { args, onError: (text) => notes.push(text) });
  await until(() => /still waiting for Spark at spark:.*no executor/.test(notes.join('')), 'a note');
  await Promise.all(['127.0.0.2', '127.0.0.3'].map((address) => cluster.startWorker(address)));
  const { status, stderr } = await running;
  assert.equal(status, 0, stderr);
  // A task that hangs never ends, so only a copy can have done its work.
  for (const place of places) {
    assert.ok(!existsSync(`/proc/${readFileSync(join(cwd, 'marks', place, 'id'))}`), `the loser at ${place} lives`);
  }
  assert.deepEqual(takeOutput(cwd), expected);
  assert.deepEqual(readdirSync(cwd).sort(), ['marks', 'sales', 'step.js']);
});

test('SIGKILL of the command leaves no process, here or on the workers', async (t) => {
  const code = "exports.f = () => { require('fs').writeFileSync(MARK, String(process.pid)); for (;;); };";
  const cwd = scratch(t, { in: 'x\n' });
  writeFileSync(join(cwd, 'f.js'), code.replace('MARK', JSON.stringify(join(cwd, 'id'))));
  const script = "REGISTER 'f.js' USING javascript AS my; a = LOAD 'in'; b = FOREACH a GENERATE my.f($0); DUMP b;";
  const flags = flagsOf({ 'spark.executorEnv.TEST_RUN': cwd, 'spark.cores.max': '1' });
  const { child, mark } = command(t, cwd, ['-x', 'spark', '--master', cluster.url, ...flags, '-e', script]);
  await until(() => tree(cwd).includes('id') && readFileSync(join(cwd, 'id')).length > 0, 'a task to start');
  assert.ok(processesWith(mark).includes(readFileSync(join(cwd, 'id'), 'utf8')));
  child.kill('SIGKILL');
  await until(() => processesWith(mark).length === 0, 'every process to end');
});
