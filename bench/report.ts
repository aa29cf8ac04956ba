import type { EngineName, JobResult } from './contest.ts';
import { type Measurement, median } from './measure.ts';
import type { Peer } from './options.ts';
import type { StartUp } from './start-up.ts';

const JOB_WIDTH = 32;

interface Column {
  readonly title: string;
  readonly width: number;
  cell(result: JobResult): string;
  footer?(results: readonly JobResult[]): string;
}

export function typical(result: JobResult, engine: EngineName): Measurement | undefined {
  const runs = result.runs[engine];
  return runs && median(runs);
}

export const megabytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(0);
export const times = (ratio: number): string => (Number.isNaN(ratio) ? '-' : `${ratio.toFixed(2)}x`);

function usageColumn(engine: EngineName): Column {
  return {
    title: `${engine} s/cpu/MB`,
    width: 21,
    cell: (result: JobResult): string => {
      const run = typical(result, engine);
      if (!run) return result.problems[engine] ? 'failed' : '-';
      return `${run.wallSeconds.toFixed(2)} ${run.cpuSeconds.toFixed(2).padStart(6)} ${megabytes(run.peakBytes).padStart(5)}`;
    },
  };
}

/** Trotter's speed as a multiple of the fastest rival's. */
export function speedBeside(result: JobResult, rivals: readonly Peer[]): number {
  const wall = (engine: EngineName): number => typical(result, engine)?.wallSeconds ?? Number.NaN;
  return Math.min(...rivals.map(wall)) / wall('trotter');
}

/** A failed job leaves the mean blank rather than flatter it. */
export function geometricMean(results: readonly JobResult[], rivals: readonly Peer[]): number {
  return Math.exp(results.reduce((total, result) => total + Math.log(speedBeside(result, rivals)), 0) / results.length);
}

function ratioColumn(title: string, rivals: readonly Peer[]): Column {
  return {
    title,
    width: title.length + 3,
    cell: (result: JobResult): string => times(speedBeside(result, rivals)),
    footer: (results: readonly JobResult[]): string => times(geometricMean(results, rivals)),
  };
}

/** The table of results, a line at a time, since a run takes minutes. */
export class Report {
  private readonly columns: readonly Column[];

  constructor(peers: readonly Peer[]) {
    const hasBoth = peers.includes('duckdb') && peers.includes('polars');
    this.columns = [
      { title: 'MB', width: 5, cell: (result: JobResult): string => megabytes(result.inputBytes) },
      { title: 'limit s', width: 9, cell: (result: JobResult): string => result.limitSeconds.toFixed(2) },
      ...(['trotter', ...peers] as const).map(usageColumn),
      ...peers.map((peer) => ratioColumn(`vs ${peer}`, [peer])),
      ...(hasBoth ? [ratioColumn('vs faster', ['duckdb', 'polars'])] : []),
    ];
  }

  header(): string {
    return this.line('job', (column) => column.title);
  }

  row(result: JobResult): string {
    return this.line(result.job, (column) => column.cell(result));
  }

  means(label: string, results: readonly JobResult[]): string {
    return this.line(`geometric mean, ${label}`, (column) => column.footer?.(results) ?? '');
  }

  private line(label: string, text: (column: Column) => string): string {
    return label.padEnd(JOB_WIDTH) + this.columns.map((column) => text(column).padStart(column.width)).join('');
  }
}

export function describeStartUp({ script, node }: StartUp): string {
  const [ours, bare] = [script, node].map((run) => (run.wallSeconds * 1000).toFixed(0));
  return `A ten-row script takes ${ours} ms: ${times(script.wallSeconds / node.wallSeconds)} the ${bare} ms of node -e 0.`;
}
