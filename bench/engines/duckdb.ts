import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ColumnType, Input } from '../data/table.ts';
import type { Command } from '../measure.ts';
import { benchFile } from '../places.ts';
import type { Task } from './engine.ts';

const TYPES: Record<ColumnType, string> = {
  int: 'INTEGER',
  long: 'BIGINT',
  double: 'DOUBLE',
  text: 'VARCHAR',
  date: 'DATE',
  time: 'TIMESTAMP',
  map: 'VARCHAR',
  maps: 'VARCHAR',
};

export function viewOf({ name, file, table, format }: Input): string {
  const columns = Object.entries(table.columns).map(([column, type]) => `'${column}': '${TYPES[type]}'`);
  const dialect = `delim = '${table.delimiter ?? '\t'}', header = false, quote = '', escape = '', auto_detect = false`;
  const reader = format?.reader ?? `read_csv($file, ${dialect}, columns = $columns)`;
  return `CREATE VIEW ${name} AS FROM ${reader.replace('$file', `'${file}'`).replace('$columns', `{${columns.join(', ')}}`)}`;
}

/** Like Pig, DuckDB may write a file for each thread, unless the order matters. */
function copy(query: string, output: string, isSorted: boolean): string {
  const format = `FORMAT csv, DELIMITER '\t', HEADER false, QUOTE '', PER_THREAD_OUTPUT ${!isSorted}`;
  return `COPY (${query}) TO '${isSorted ? `${output}/part` : output}' (${format})`;
}

export function duckdb({ job, inputs, folder, outputs, threads, memory }: Task): Command {
  const statements = job.sql.split(/;\n/).filter(Boolean);
  const queries = statements.slice(-outputs.length);
  const script = [
    `SET threads = ${threads}`,
    'SET preserve_insertion_order = false',
    ...(memory ? [`SET memory_limit = '${memory}B'`] : []),
    ...inputs.map(viewOf),
    ...statements.slice(0, -outputs.length),
    ...queries.map((query, index) => copy(query, outputs[index], job.sortedBy.length > 0)),
  ];
  for (const output of outputs) mkdirSync(join(folder, output));
  writeFileSync(join(folder, 'script.sql'), `${script.join(';\n')};\n`);
  return { argv: [process.execPath, benchFile('engines/run-duckdb.cjs'), 'script.sql'] };
}
