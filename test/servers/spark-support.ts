import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import type { Resources } from '../../src/driver/job-types.ts';
import { runCommand } from '../../src/shell/command.ts';
import { seeded, table } from '../engine/support.ts';
import { scratch, tree } from '../fs/scratch.ts';
import { freePort, HOST, until } from './support.ts';

const installed = process.env.SPARK_HOME;
assert.ok(installed, "SPARK_HOME is not set: run 'pip install pyspark', and set it to that package's folder");

/** Spark's own home, but for the folders that it writes. */
export const home = mkdtempSync(join(tmpdir(), 'trotter-spark-'));
process.once('exit', () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
for (const name of ['bin', 'jars', 'python']) symlinkSync(join(installed, name), join(home, name));
mkdirSync(join(home, 'conf'));

const QUICK_START = '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC';
export const env = {
  ...process.env,
  SPARK_HOME: home,
  SPARK_CONF_DIR: join(home, 'conf'),
  SPARK_LOCAL_IP: HOST,
  SPARK_LOCAL_DIRS: join(home, 'local'),
  SPARK_SUBMIT_OPTS: `${QUICK_START} -Dspark.ui.enabled=false`,
  SPARK_DAEMON_JAVA_OPTS: QUICK_START,
};
export const SETTINGS = { 'spark.executor.extraJavaOptions': QUICK_START, 'spark.ui.enabled': 'false' };
export const flagsOf = (settings: Readonly<Record<string, string>>): string[] =>
  Object.entries({ ...SETTINGS, ...settings }).map(([name, value]) => `-D${name}=${value}`);

export interface Result {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a script with its work split, however small the input. */
export async function pig(
  cwd: string,
  script: string,
  resources: Resources = {},
  { args = flagsOf({}), signal = new AbortController().signal, onError = (_: string): unknown => 0 } = {},
): Promise<Result> {
  const output = { stdout: '', stderr: '' };
  const status = await runCommand([...args, '-e', script], {
    cwd,
    env,
    signal,
    resources: { threads: 2, smallInput: 0, ...resources },
    stdin: async (): Promise<string> => '',
    stdout: (bytes: Uint8Array): void => {
      output.stdout += Buffer.from(bytes);
    },
    stderr: (text: string): void => {
      output.stderr += text;
      onError(text);
    },
  });
  return { status, ...output };
}

export const ROWS = 6000;

function sales(): string {
  const below = seeded(7);
  return table(Array.from({ length: ROWS }, (_, id) => [id, `k${below(5)}`, below(500)]));
}

/** Each kind of shuffle, with `my.step(place, id)` called before it and after it. */
export const SHUFFLES = `REGISTER 'step.js' USING javascript AS my;
  raw = LOAD 'sales' AS (id:int, kind:chararray, price:int);
  a = FILTER raw BY my.step('before', id);
  sorted = ORDER a BY price DESC, id;
  o = FOREACH sorted GENERATE id, price, my.step('order', id);
  ranked = RANK a BY price, id;
  r = FOREACH ranked GENERATE $0, id, my.step('rank', id);
  numbered = RANK a;
  b = FOREACH a GENERATE (id * 7) % ${ROWS} AS other, kind AS its;
  joined = JOIN a BY id, b BY other USING 'skewed';
  j = FOREACH joined GENERATE its, id, price, my.step('join', id);
  STORE o INTO 'out/order'; STORE r INTO 'out/rank'; STORE numbered INTO 'out/numbered';
  STORE j INTO 'out/join' USING org.apache.pig.piggybank.storage.MultiStorage('out/join', '0');`;

/** A folder for `SHUFFLES`. On an executor, each place runs its action now and then, in the middle of a task. */
export function stepping(t: TestContext, actions: Readonly<Record<string, string>>): string {
  const cwd = scratch(t, { sales: sales(), 'marks/armed': '' });
  const cases = Object.entries(actions).map(([place, action]) => `if (place === '${place}') { ${action} }`);
  const code = `const fs = require('node:fs'), marks = ${JSON.stringify(join(cwd, 'marks'))};
    const once = (name) => { try { fs.mkdirSync(marks + '/' + name); return true; } catch { return false; } };
    const kill = (name, id) => once(name) && (process.kill(id, 'SIGKILL'), process.kill(process.pid, 'SIGKILL'));
    exports.step = (place, id) => {
      if (id % 500 === 250 && process.argv[1].endsWith('executor.cjs')) { ${cases.join('\n')} }
      return true;
    };
    exports.step.outputSchema = 'ok:boolean';`;
  writeFileSync(join(cwd, 'step.js'), code);
  return cwd;
}

/** Takes away the folder `out`, and gives the lines of each folder in it. Only a JOIN's have no order. */
export function takeOutput(cwd: string): Record<string, string[]> {
  const lines: Record<string, string[]> = {};
  for (const path of tree(join(cwd, 'out'))) {
    assert.doesNotMatch(path, /(^|\/)(\.|attempt)/);
    const folder = join(path, '..');
    if (statSync(join(cwd, 'out', path)).isDirectory()) continue;
    const own = readFileSync(join(cwd, 'out', path), 'utf8')
      .split('\n')
      .slice(0, -1);
    lines[folder] = [...(lines[folder] ?? []), ...own];
    if (folder.startsWith('join')) lines[folder].sort();
  }
  rmSync(join(cwd, 'out'), { recursive: true });
  return lines;
}

/** The ids of the live processes that have this text in their environment. */
export function processesWith(mark: string): string[] {
  return readdirSync('/proc').filter((id) => {
    try {
      return /^\d+$/.test(id) && readFileSync(`/proc/${id}/environ`, 'latin1').includes(mark);
    } catch {
      return false;
    }
  });
}

/** A standalone master, and its workers. */
export class Standalone {
  url = '';
  private readonly daemons: ChildProcess[] = [];

  async startMaster(): Promise<void> {
    const port = await freePort();
    this.url = `spark://${HOST}:${port}`;
    await this.start('master.Master', HOST, ['--port', String(port)], /I have been elected leader/);
  }

  startWorker(address: string): Promise<void> {
    const options = ['--cores', '1', '--memory', '1g', '--work-dir', join(home, address), this.url];
    return this.start('worker.Worker', address, options, /Successfully registered with master/);
  }

  async stop(): Promise<void> {
    const live = this.daemons.filter((daemon) => daemon.exitCode === null);
    for (const daemon of live) process.kill(-Number(daemon.pid), 'SIGKILL');
    await Promise.all(live.map((daemon) => once(daemon, 'exit')));
  }

  private async start(name: string, address: string, options: readonly string[], ready: RegExp): Promise<void> {
    const words = [`org.apache.spark.deploy.${name}`, '--host', address, '--webui-port', '0', ...options];
    const own = {
      SPARK_LOCAL_IP: address,
      SPARK_SCALA_VERSION: '2.12',
      SPARK_MASTER_OPTS: '-Dspark.master.rest.enabled=false',
    };
    const daemon = spawn(join(home, 'bin/spark-class'), words, { env: { ...env, ...own }, detached: true });
    this.daemons.push(daemon);
    let log = '';
    for (const stream of [daemon.stdout, daemon.stderr]) {
      stream.on('data', (text: Buffer): void => {
        log += text;
      });
    }
    await until(() => ready.test(log) || daemon.exitCode !== null, name);
    assert.equal(daemon.exitCode, null, log);
  }
}
