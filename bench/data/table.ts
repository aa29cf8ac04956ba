import { createHash } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { cached } from '../places.ts';
import { Random } from './random.ts';

export type ColumnType = 'int' | 'long' | 'double' | 'text' | 'date' | 'time' | 'map' | 'maps';

/** A recipe for a text file. `size` is the benchmark's size in bytes, of which a side table takes a share. */
export interface Table {
  readonly columns: Readonly<Record<string, ColumnType>>;
  /** Absent when each line is one field. */
  readonly delimiter?: string;
  count(size: number): number;
  /** The line, or the lines, of one item. */
  item(random: Random, index: number, size: number): string;
}

/** Another way to keep a table than plain text. */
export interface Format {
  readonly extension: string;
  /** What follows USING in a LOAD. */
  readonly loader: string;
  /** How the file is made: by a STORE, or by DuckDB's COPY with these options. */
  readonly storer?: string;
  readonly copy?: string;
  /** DuckDB's table function, if it reads the format. */
  readonly reader?: string;
  /** Whether Apache Pig reads it with no further jars or native code. */
  readonly pig: boolean;
}

export interface Input {
  readonly format?: Format;
  readonly name: string;
  readonly table: Table;
  readonly file: string;
}

function* chunks(name: string, table: Table, size: number): Generator<string> {
  const random = new Random(name);
  const count = table.count(size);
  let chunk = '';
  for (let index = 0; index < count; index++) {
    chunk += `${table.item(random, index, size)}\n`;
    if (chunk.length < 1 << 16) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/** Writes the table's file unless it is cached. It is named after its first rows, so a changed recipe makes a new one. */
export function generate(name: string, table: Table, size: number): Input {
  const [sample] = chunks(name, table, size);
  const version = createHash('sha256')
    .update(`${table.count(size)} ${sample}`)
    .digest('hex');
  const file = cached('data', String(size), `${name}-${version.slice(0, 8)}.txt`);
  if (!existsSync(file)) {
    console.error(`Generating ${file}`);
    mkdirSync(dirname(file), { recursive: true });
    const draft = `${file}.${process.pid}`;
    const descriptor = openSync(draft, 'w');
    for (const chunk of chunks(name, table, size)) writeFileSync(descriptor, chunk);
    closeSync(descriptor);
    renameSync(draft, file);
  }
  return { name, table, file };
}
