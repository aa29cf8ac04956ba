import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Format } from './data/table.ts';
import { TABLES } from './data/tables.ts';
import { benchFile } from './places.ts';

/** One task written three ways, in a Python file so that the Polars version is type-checked. See README.md. */
export interface Job {
  readonly id: string;
  readonly file: string;
  readonly pig: string;
  readonly sql: string;
  readonly tables: readonly string[];
  readonly outputs: number;
  /** The output columns whose order must agree. */
  readonly sortedBy: readonly number[];
  /** Enlarges the data for a job that reads only side tables. */
  readonly scale: number;
  readonly format?: Format;
}

function readJob(suite: string, name: string): Job {
  const file = benchFile(`jobs/${suite}/${name}`);
  const source = readFileSync(file, 'utf8');
  const setting = (key: string): string | undefined => new RegExp(`^${key} = (.+)$`, 'm').exec(source)?.[1];
  const script = (key: string): string => {
    const match = new RegExp(`^${key} = r"""\n(.*?)"""`, 'ms').exec(source);
    if (!match) throw new Error(`${file} does not define ${key}`);
    return match[1];
  };
  const pig = script('PIG');
  return {
    id: `${suite}/${basename(name, '.py')}`,
    file,
    pig,
    sql: script('SQL'),
    tables: Object.keys(TABLES).filter((table) => new RegExp(`\\$${table}(_file)?\\b`).test(pig)),
    outputs: pig.match(/^STORE /gm)?.length ?? 0,
    sortedBy: JSON.parse(setting('SORTED_BY') ?? '[]'),
    scale: Number(setting('SCALE') ?? 1),
  };
}

export function jobsOf(suite: string): Job[] {
  const names = readdirSync(benchFile(`jobs/${suite}`)).filter((name) => name.endsWith('.py'));
  return names.sort().map((name) => readJob(suite, name));
}
