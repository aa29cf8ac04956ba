import type { Random } from '../data/random.ts';

export interface Column {
  /** As in an AS clause: `int`, `map[]`, `{(n: int)}`. */
  readonly type: string;
  /** The text of one field. `rows` is the size of the input, so that keys can grow with it. */
  make(random: Random, row: number, rows: number): string;
}

/** One thing to time. Its script reads the relation `rows`, and defines `result`, which is stored. */
export interface Item {
  readonly name: string;
  /** The input, which is written as lines of tab-separated text. */
  readonly columns: Readonly<Record<string, Column>>;
  /** `$input` is the path of the input. Without a script, `rows` is stored. */
  readonly script?: string;
  /** What follows `LOAD 'input'`, in which `$schema` is that of the columns. The default is `AS ($schema)`. */
  readonly load?: string;
  /** What follows `STORE result INTO 'output'`. */
  readonly store?: string;
  /** A `USING` clause with which Trotter first rewrites the input, untimed. */
  readonly convert?: string;
  /** The same job for DuckDB: a query of the view `rows`. */
  readonly sql?: string;
  /** Apache Pig cannot run it. */
  readonly trotterOnly?: boolean;
}

export function schemaOf({ columns }: Item): string {
  return Object.entries(columns)
    .map(([name, { type }]) => `${name}: ${type}`)
    .join(', ');
}

export function scriptOf(item: Item, input: string, output: string): string {
  const load = (item.load ?? 'AS ($schema)').replace('$schema', schemaOf(item));
  return [
    `rows = LOAD '${input}' ${load};`,
    item.script?.replaceAll('$input', input) ?? '',
    `STORE ${item.script ? 'result' : 'rows'} INTO '${output}' ${item.store ?? ''};`,
  ].join('\n');
}

/** Loads the item's columns as text and stores them, and does nothing else. */
export function bareOf({ columns }: Item): Item {
  const script = `result = FOREACH rows GENERATE ${Object.keys(columns).join(', ')};`;
  return { name: 'bare', columns, script, sql: 'FROM rows' };
}
