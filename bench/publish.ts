// `npm run bench:publish -- LARGE.json SMALL.json PIG.json` puts three runs' results in docs/performance.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { projectFile } from '../tools/build/files.ts';
import { ratioChart } from './chart.ts';
import type { JobResult } from './contest.ts';
import type { Peer } from './options.ts';
import { geometricMean, megabytes, speedBeside, times, typical } from './report.ts';

const [large, small, pig] = process.argv
  .slice(2)
  .map((file): JobResult[] => JSON.parse(readFileSync(file, 'utf8')).jobs);

const RATIOS: readonly [title: string, results: readonly JobResult[], rivals: readonly Peer[]][] = [
  ['1 GB: DuckDB', large, ['duckdb']],
  ['1 GB: Polars', large, ['polars']],
  ['1 GB: the faster', large, ['duckdb', 'polars']],
  ['1 GB: one thread', large, ['one-thread']],
  ['100 MB: DuckDB', small, ['duckdb']],
  ['100 MB: the faster', small, ['duckdb', 'polars']],
  ['Apache Pig', pig, ['pig']],
];

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map((_, index) => (index === 0 ? '---' : '--:')), ...rows]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
}

function ratios(): string {
  const rows = large.map(({ job }) => [
    job,
    ...RATIOS.map(([, results, rivals]) => {
      const result = results.find((one) => one.job === job);
      return result ? times(speedBeside(result, rivals)) : '-';
    }),
  ]);
  const means = RATIOS.map(([, results, rivals]) => `**${times(geometricMean(results, rivals))}**`);
  return table(['job', ...RATIOS.map(([title]) => title)], [['**geometric mean**', ...means], ...rows]);
}

function usage(): string {
  const engines = ['trotter', 'duckdb', 'polars'] as const;
  const rows = large.map((result) => [
    result.job,
    result.limitSeconds.toFixed(2),
    ...engines.map((engine) => {
      const run = typical(result, engine);
      return run ? `${run.wallSeconds.toFixed(2)} / ${run.cpuSeconds.toFixed(2)} / ${megabytes(run.peakBytes)}` : '-';
    }),
  ]);
  return table(['job', 'limit', 'Trotter', 'DuckDB', 'Polars'], rows);
}

const page = projectFile('docs/performance.md');
const tables = [ratios(), usage()];
writeFileSync(
  page,
  readFileSync(page, 'utf8').replace(/^\| job +\|.*(?:\n\|.*)*/gm, (old) => tables.shift() ?? old),
);
const bars = large.map((result) => ({
  label: result.job,
  ratios: [speedBeside(result, ['duckdb']), speedBeside(result, ['polars'])],
}));
writeFileSync(
  projectFile('docs/performance.svg'),
  ratioChart("Trotter's speed on 1 GB, as a multiple of each peer's", ['DuckDB', 'Polars'], bars),
);
