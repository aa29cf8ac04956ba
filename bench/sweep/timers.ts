import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { DuckDBConnection } from '@duckdb/node-api';
import type * as Library from '../../src/index.ts';
import { PigHost } from '../../tools/reference-pig/host.ts';
import { measure } from '../measure.ts';
import { benchFile } from '../places.ts';
import { type Item, scriptOf } from './item.ts';

/** Runs items on one thread of one engine. */
export interface Timer {
  accepts(item: Item): boolean;
  seconds(item: Item, input: string, output: string): Promise<number>;
  close?(): Promise<void>;
}

async function cpuSecondsOf(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

export async function runInLibrary(script: string): Promise<void> {
  const { Pig }: typeof Library = createRequire(import.meta.url)(benchFile('../dist/index.cjs'));
  const pig = new Pig({ threads: 1, env: { ...process.env, TZ: 'UTC' } });
  try {
    await pig.run(script);
  } finally {
    await pig.close();
  }
}

export const library = (): Timer => ({
  accepts: () => true,
  seconds: (...job) => cpuSecondsOf(() => runInLibrary(scriptOf(...job))),
});

export const command = (): Timer => ({
  accepts: () => true,
  async seconds(item: Item, input: string, output: string): Promise<number> {
    const argv = [
      process.execPath,
      benchFile('../dist/pig.cjs'),
      '--threads',
      '1',
      '-e',
      scriptOf(item, input, output),
    ];
    return measure({ argv }, dirname(output)).cpuSeconds;
  },
});

/** Gives wall time, since the JVM stays up between scripts. */
export function pig(): Timer {
  const host = new PigHost();
  return {
    accepts: (item) => !item.trotterOnly,
    async seconds(item: Item, input: string, output: string): Promise<number> {
      const start = performance.now();
      const run = await host.run({ id: item.name, flags: [], script: scriptOf(item, input, output), sections: [] });
      if (run.status !== 0) throw new Error(run.stderr.match(/ERROR.*/)?.[0] ?? `exit status ${run.status}`);
      return (performance.now() - start) / 1000;
    },
    close: () => host.close(),
  };
}

const SQL_TYPES: Readonly<Record<string, string>> = {
  boolean: 'BOOLEAN',
  int: 'INTEGER',
  long: 'BIGINT',
  float: 'FLOAT',
  double: 'DOUBLE',
  biginteger: 'HUGEINT',
  bigdecimal: 'DECIMAL(38, 2)',
  datetime: 'TIMESTAMP',
};

export function duckdb(): Timer {
  const connecting = DuckDBConnection.create();
  return {
    accepts: (item) => item.sql !== undefined,
    async seconds({ columns, sql }: Item, input: string, output: string): Promise<number> {
      const connection = await connecting;
      const types = Object.entries(columns).map(([name, { type }]) => `'${name}': '${SQL_TYPES[type] ?? 'VARCHAR'}'`);
      const dialect = "delim = '\t', header = false, quote = '', auto_detect = false";
      const reader = `read_csv('${input}', ${dialect}, columns = {${types.join(', ')}})`;
      await connection.run(`SET threads = 1; CREATE OR REPLACE VIEW rows AS FROM ${reader}`);
      const query = sql?.replaceAll('$input', input);
      return cpuSecondsOf(() =>
        connection.run(`COPY (${query}) TO '${output}' (FORMAT csv, DELIMITER '\t', HEADER false)`),
      );
    },
  };
}
