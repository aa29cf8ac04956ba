import { mkdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from './data/table.ts';
import { TABLES } from './data/tables.ts';
import { Digest } from './digest.ts';
import { duckdb } from './engines/duckdb.ts';
import type { Engine, Task } from './engines/engine.ts';
import { apachePig, trotter } from './engines/pig-latin.ts';
import { polars } from './engines/polars.ts';
import { converted } from './formats.ts';
import type { Job } from './job.ts';
import { type Measurement, measure, median } from './measure.ts';
import type { Options, Peer } from './options.ts';
import { cached } from './places.ts';

export type EngineName = Peer | 'trotter';

const ENGINES: Record<EngineName, Engine> = {
  trotter,
  duckdb,
  polars,
  pig: apachePig,
  'one-thread': (task: Task) => trotter({ ...task, threads: 1 }),
};

export interface JobResult {
  readonly job: string;
  readonly inputBytes: number;
  /** The time to read the input and find its line ends, on one thread. */
  readonly limitSeconds: number;
  /** An engine that failed, or whose rows differ, has a problem and no runs. */
  readonly runs: Partial<Record<EngineName, Measurement[]>>;
  readonly problems: Partial<Record<EngineName, string>>;
}

/** Holds each engine's outputs to those of the first engine that it sees. */
class Referee {
  private first?: { readonly name: EngineName; readonly digests: readonly Digest[] };

  check(name: EngineName, { job, folder, outputs }: Task): void {
    const digests = outputs.map((output) => new Digest(join(folder, output), job.sortedBy));
    this.first ??= { name, digests };
    for (const [index, digest] of digests.entries()) {
      if (digest.rows === 0) throw new Error(`${outputs[index]} is empty`);
      const difference = digest.difference(this.first.digests[index]);
      if (difference) throw new Error(`${outputs[index]} differs from ${this.first.name}'s: ${difference}`);
    }
  }
}

function removeOutputs({ folder, outputs }: Task): void {
  for (const output of outputs) rmSync(join(folder, output), { recursive: true, force: true });
}

/** Times one job. The engines take turns, so that a slow spell of the machine falls on all of them. */
export function contest(job: Job, { size, runs: rounds, threads, memory, peers, check }: Options): JobResult {
  const { format } = job;
  const texts = job.tables.map((name) => generate(name, TABLES[name], size * job.scale));
  const inputs = format ? texts.map((input) => converted(input, format)) : texts;
  const canRead = { duckdb: format?.reader !== undefined, pig: format?.pig, polars: false, 'one-thread': true };
  const rivals = peers.filter((peer) => !format || canRead[peer]);
  const files = inputs.map((input) => input.file);
  const outputs = Array.from({ length: job.outputs }, (_, index) => `out${index + 1}`);
  const referee = check ? new Referee() : undefined;
  const runs: JobResult['runs'] = {};
  const problems: JobResult['problems'] = {};
  // These also bring the input into the page cache.
  const scans = Array.from({ length: 3 }, () => measure({ argv: ['wc', '-l', ...files] }, cached()));

  for (let round = 0; round < rounds; round++) {
    for (const name of [...rivals, 'trotter'] as const) {
      if (problems[name]) continue;
      const task = { job, inputs, outputs, threads, memory, folder: cached('work', job.id, name) };
      mkdirSync(task.folder, { recursive: true });
      removeOutputs(task);
      try {
        runs[name] = [...(runs[name] ?? []), measure(ENGINES[name](task), task.folder)];
        if (round === 0) referee?.check(name, task);
        removeOutputs(task);
      } catch (error) {
        delete runs[name];
        problems[name] = `in ${task.folder}: ${error instanceof Error ? error.message : error}`;
      }
    }
  }
  const inputBytes = files.reduce((total, file) => total + statSync(file).size, 0);
  return { job: job.id, inputBytes, limitSeconds: median(scans).wallSeconds, runs, problems };
}
