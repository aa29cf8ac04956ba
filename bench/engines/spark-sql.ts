import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sparkHome } from '../../src/engines/spark/installation.ts';
import type { ColumnType, Input } from '../data/table.ts';
import type { Command } from '../measure.ts';
import type { Task } from './engine.ts';

/** Dates stay text, as in the Pig script. */
const TYPES: Partial<Record<ColumnType, string>> = { int: 'INT', long: 'BIGINT', double: 'DOUBLE' };
const TABS = "sep '\\t', quote '\\u0000'";

function viewOf({ name, file, table }: Input): string {
  const columns = Object.entries(table.columns).map(([column, type]) => `${column} ${TYPES[type] ?? 'STRING'}`);
  return `CREATE TEMPORARY VIEW ${name} (${columns.join(', ')}) USING csv OPTIONS (path '${file}', ${TABS})`;
}

/** Runs a job's last query, which must be one that Spark reads as DuckDB does. */
export function sparkSql({ job, inputs, folder, outputs, threads }: Task, master: string): Command {
  const query = job.sql.split(/;\n/).filter(Boolean).at(-1);
  const store = `INSERT OVERWRITE DIRECTORY '${join(folder, outputs[0])}' USING csv OPTIONS (${TABS}) ${query}`;
  writeFileSync(join(folder, 'script.sql'), `${[...inputs.map(viewOf), store].join(';\n')};\n`);
  const settings = ['spark.sql.catalogImplementation=in-memory', `spark.sql.shuffle.partitions=${threads * 4}`];
  const home = sparkHome(process.env);
  return {
    argv: [
      join(home, 'bin/spark-sql'),
      '--master',
      master,
      ...settings.flatMap((one) => ['--conf', one]),
      '-f',
      'script.sql',
    ],
    env: { SPARK_HOME: home, SPARK_SCALA_VERSION: '2.12' },
  };
}
