import { money, padded, type Random, word } from '../data/random.ts';
import type { Column } from './item.ts';

export const instant = (random: Random): Date => new Date(1.4e12 + random.below(3e11));
const several = (random: Random, make: (index: number) => string): string =>
  Array.from({ length: random.between(2, 8) }, (_, index) => make(index)).join(',');

export const textColumn = (make: Column['make']): Column => ({ type: 'chararray', make });

export function bagColumn({ type, make }: Column): Column {
  return {
    type: `{(item: ${type})}`,
    make: (random, row, rows) => `{${several(random, () => `(${make(random, row, rows)})`)}}`,
  };
}

/** A column of each type, with values such as real data has. */
export const COLUMNS = {
  boolean: { type: 'boolean', make: (random) => random.pick(['true', 'false']) },
  int: { type: 'int', make: (random) => String(random.between(-1000, 100_000)) },
  long: { type: 'long', make: (random) => String(instant(random).getTime()) },
  float: { type: 'float', make: (random) => money(random.between(1, 10_000)) },
  double: { type: 'double', make: (random) => money(random.between(1, 10_000)) },
  biginteger: { type: 'biginteger', make: (random) => `${random.between(1, 1e9)}${padded(random.below(1e12), 12)}` },
  bigdecimal: { type: 'bigdecimal', make: (random) => money(random.between(1, 1e8)) },
  chararray: textColumn((random) => random.words(random.between(2, 8))),
  bytearray: { type: 'bytearray', make: (random) => random.words(2) },
  datetime: { type: 'datetime', make: (random) => instant(random).toISOString() },
  map: { type: 'map[chararray]', make: (random) => `[${several(random, (key) => `${word(key)}#${random.words(1)}`)}]` },
  tuple: { type: '(n: int, word: chararray)', make: (random) => `(${random.below(1000)},${random.words(1)})` },
  bag: {
    type: '{(n: int, word: chararray)}',
    make: (random) => `{${several(random, () => `(${random.below(20)},${random.words(1, 20)})`)}}`,
  },
} satisfies Record<string, Column>;

/** The same column, but its first value has as many parts as there are rows. Undefined if its values have no parts. */
export function withLongValue(column: Column): Column | undefined {
  const { type, make } = column;
  const partOf = (random: Random, index: number, rows: number): string => {
    if (column === COLUMNS.chararray) return `${word(index)} `;
    if (column === COLUMNS.map) return `${word(index)}#${word(index >> 1)}`;
    return column === COLUMNS.bag ? `(${index},${random.words(1)})` : make(random, index, rows).slice(1, -1);
  };
  if (column !== COLUMNS.chararray && column !== COLUMNS.map && !type.startsWith('{')) return undefined;
  return {
    type,
    make(random, row, rows) {
      if (row > 0) return make(random, row, rows);
      const parts = Array.from({ length: rows }, (_, index) => partOf(random, index, rows));
      return column === COLUMNS.chararray ? parts.join('') : column === COLUMNS.map ? `[${parts}]` : `{${parts}}`;
    },
  };
}
