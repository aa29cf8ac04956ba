// The `formats` suite: one job, over the same table in each format.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Format, Input } from './data/table.ts';
import { viewOf } from './engines/duckdb.ts';
import { loadClauses, TROTTER } from './engines/pig-latin.ts';
import { type Job, jobsOf } from './job.ts';
import { benchFile } from './places.ts';

const PIGGYBANK = 'org.apache.pig.piggybank.storage';
const TABS = `delim = '\t', header = false, quote = '', escape = '', auto_detect = false`;

const compressed = (extension: string, sql: boolean): Format => ({
  extension,
  loader: 'PigStorage() AS ($schema)',
  storer: 'PigStorage()',
  reader: sql ? `read_csv($file, ${TABS}, columns = $columns)` : undefined,
  pig: extension !== 'zst',
});

const FORMATS: Readonly<Record<string, Format>> = {
  csv: {
    extension: 'csv',
    loader: `${PIGGYBANK}.CSVExcelStorage(',') AS ($schema)`,
    copy: 'FORMAT csv, HEADER false, FORCE_QUOTE (region, status, note)',
    reader: 'read_csv($file, header = false, auto_detect = false, columns = $columns)',
    pig: true,
  },
  json: {
    extension: 'json',
    loader: "JsonLoader('$schema')",
    copy: 'FORMAT json',
    reader: "read_json($file, format = 'newline_delimited', columns = $columns)",
    pig: true,
  },
  gzip: compressed('gz', true),
  zstd: compressed('zst', true),
  bzip2: compressed('bz2', false),
  parquet: {
    extension: 'parquet',
    loader: 'org.apache.parquet.pig.ParquetLoader()',
    copy: 'FORMAT parquet',
    reader: 'read_parquet($file)',
    pig: false,
  },
  avro: { extension: 'avro', loader: 'AvroStorage()', storer: 'AvroStorage()', pig: true },
  binstorage: { extension: 'bin', loader: 'BinStorage() AS ($schema)', storer: 'BinStorage()', pig: true },
};

export function formatJobs(): Job[] {
  const jobs = jobsOf('core').filter((job) => job.id === 'core/few_groups');
  return jobs.flatMap((job) =>
    Object.entries(FORMATS).map(([name, format]) => ({ ...job, id: `formats/${name}`, format })),
  );
}

/** The table as one file of a format. DuckDB writes the formats that it has its own ways for, and Trotter the others. */
export function converted(input: Input, format: Format): Input {
  const path = `${input.file}.${format.extension}`;
  if (!existsSync(path) && format.copy) {
    writeFileSync(`${path}.sql`, `${viewOf(input)}; COPY ${input.name} TO '${path}' (${format.copy});`);
    execFileSync(process.execPath, [benchFile('engines/run-duckdb.cjs'), `${path}.sql`]);
  } else if (!existsSync(path)) {
    const script = `rows = LOAD ${loadClauses(input)}; STORE rows INTO '${path}' USING ${format.storer};`;
    execFileSync(TROTTER[0], [...TROTTER.slice(1), '--threads', '1', '-e', script], { stdio: 'pipe' });
  }
  const file = format.copy ? path : join(path, readdirSync(path).filter((name) => name.startsWith('part-'))[0]);
  return { ...input, file, format };
}
