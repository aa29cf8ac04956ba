import { spawnSync } from 'node:child_process';

export interface Command {
  readonly argv: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

export interface Measurement {
  readonly wallSeconds: number;
  readonly cpuSeconds: number;
  readonly peakBytes: number;
}

const GNU_TIME = process.platform === 'darwin' ? 'gtime' : 'time';

/** Runs a whole process. Node cannot read a child's use of CPU and memory, so GNU time reports those. */
export function measure({ argv, env }: Command, cwd: string): Measurement {
  const start = performance.now();
  const run = spawnSync(GNU_TIME, ['--quiet', '--format', '\n%U %S %M', ...argv], {
    cwd,
    env: { ...process.env, TZ: 'UTC', ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  const wallSeconds = (performance.now() - start) / 1000;
  if (run.error) throw new Error(`the benchmark needs GNU time, as '${GNU_TIME}': ${run.error.message}`);
  const lines = run.stderr.trimEnd().split('\n');
  if (run.status !== 0) throw new Error(`exit status ${run.status}\n${lines.slice(-20, -1).join('\n')}`);
  const [user, system, peakKilobytes] = lines[lines.length - 1].split(' ').map(Number);
  return { wallSeconds, cpuSeconds: user + system, peakBytes: peakKilobytes * 1024 };
}

/** The run of median wall time. */
export function median(runs: readonly Measurement[]): Measurement {
  return runs.toSorted((a, b) => a.wallSeconds - b.wallSeconds)[(runs.length - 1) >> 1];
}
