// `npm run bench:spark`: Trotter on Spark, beside its local engine and Spark SQL. README.md has the method.
import { mkdirSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { generate } from './data/table.ts';
import { TABLES } from './data/tables.ts';
import { Digest } from './digest.ts';
import type { Engine } from './engines/engine.ts';
import { trotter } from './engines/pig-latin.ts';
import { sparkSql } from './engines/spark-sql.ts';
import { type Job, jobsOf } from './job.ts';
import { measure } from './measure.ts';
import { parseOptions } from './options.ts';
import { cached } from './places.ts';
import { times } from './report.ts';

/** So little that the run is all start. */
const TINY = 100_000;

const { size, only, threads, check } = parseOptions(process.argv.slice(2));
const master = `local-cluster[${threads},1,1024]`;

const ENGINES = {
  local: trotter,
  spark: (task) => ({ argv: trotter(task).argv.toSpliced(-1, 0, '--master', master) }),
  sql: (task) => sparkSql(task, master),
} satisfies Record<string, Engine>;

/** Executors are not children that anyone waits for, so this counts the whole machine. */
const busySeconds = (): number =>
  cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0) / 1000;

interface Run {
  readonly wall: number;
  readonly cpu: number;
  readonly digest?: Digest;
}

function run(job: Job, name: keyof typeof ENGINES, bytes: number): Run {
  const folder = cached('work', job.id, name);
  const output = join(folder, 'out1');
  const inputs = job.tables.map((table) => generate(table, TABLES[table], bytes));
  mkdirSync(folder, { recursive: true });
  rmSync(output, { recursive: true, force: true });
  const command = ENGINES[name]({ job, inputs, folder, outputs: ['out1'], threads });
  measure({ argv: ['wc', '-l', ...inputs.map(({ file }) => file)] }, folder);
  const before = busySeconds();
  const wall = measure(command, folder).wallSeconds;
  const cpu = busySeconds() - before;
  const digest = check ? new Digest(output, job.sortedBy) : undefined;
  rmSync(output, { recursive: true });
  return { wall, cpu, digest };
}

function netOfStart(job: Job, name: keyof typeof ENGINES, local: Run): Run & { readonly start: number } {
  const [start, whole] = [run(job, name, TINY), run(job, name, size)];
  const difference = local.digest && whole.digest?.difference(local.digest);
  if (difference) throw new Error(`${job.id} on ${name} differs from the local engine's: ${difference}`);
  return { wall: whole.wall - start.wall, cpu: whole.cpu - start.cpu, start: start.wall };
}

const shown = ({ wall, cpu }: Run): string => `${wall.toFixed(1)} s, ${cpu.toFixed(1)} s CPU`;

for (const job of jobsOf('core').filter(({ id }) => only.test(id) && id !== 'core/word_count')) {
  const local = run(job, 'local', size);
  const [spark, sql] = [netOfStart(job, 'spark', local), netOfStart(job, 'sql', local)];
  console.log(`${job.id}
  local      ${shown(local)}
  on Spark   ${shown(spark)}, after a start of ${spark.start.toFixed(1)} s: ${times(spark.cpu / local.cpu)} the local CPU
  Spark SQL  ${shown(sql)}, after a start of ${sql.start.toFixed(1)} s: Trotter has ${times(sql.wall / spark.wall)} its speed`);
}
