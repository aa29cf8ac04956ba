import { formatClasses } from '../../src/formats/table.ts';
import { word } from '../data/random.ts';
import { COLUMNS, textColumn } from './columns.ts';
import type { Item } from './item.ts';

const { long, int, double, chararray } = COLUMNS;
const FLAT = {
  id: long,
  count: int,
  price: double,
  shop: textColumn((random) => word(random.skewed(50))),
  note: chararray,
};
const RANGES = "'1-14, 15-22, 23-30, 31-36, 37-90'";

const logLine = (tail: string): Item['columns'] => ({
  line: textColumn(
    (random) =>
      `10.0.${random.below(256)}.${random.below(256)} - - [10/Oct/2020:13:55:${random.between(10, 59)} +0000] ` +
      `"GET /${random.words(1)} HTTP/1.1" 200 ${random.below(9000)}${tail}`,
  ),
});
const ELEMENTS = {
  line: textColumn(
    (random, row) => `<item id="${row}"><title>${random.words(3)}</title><n>${int.make(random)}</n></item>`,
  ),
};

/** How to time a class. `load` and `store` are what follows its name, and it has only those that it can do. */
interface Recipe extends Partial<Pick<Item, 'columns' | 'load' | 'store' | 'convert' | 'trotterOnly'>> {
  /** Why it cannot be timed. */
  readonly obstacle?: string;
}

const TYPED = '() AS ($schema)';

/** By a pattern for class names. The first that matches is taken. */
const RECIPES: readonly (readonly [RegExp, Recipe])[] = [
  [/\.(Pig|Bin|CSVExcel)Storage$/, { load: TYPED, store: '()' }],
  [/\.TextLoader$/, { load: '()' }],
  [/\.MultiStorage$/, { store: "('unused', '3')" }],
  [/elephantbird.*JsonLoader$/, { load: '()', convert: 'USING JsonStorage()', trotterOnly: true }],
  [/\.JsonLoader$/, { load: "('$schema')", convert: 'USING JsonStorage()' }],
  [/\.JsonStorage$/, { store: '()' }],
  [/\.AvroStorage$/, { load: '()', store: '()', trotterOnly: true }],
  [/\.ParquetLoader$/, { load: '()', convert: 'USING ParquetStorer()', trotterOnly: true }],
  [/\.ParquetStorer$/, { store: '()', trotterOnly: true }],
  [/\.CSVLoader$/, { load: TYPED, convert: "USING PigStorage(',')" }],
  [
    /\.FixedWidthLoader$/,
    { load: `(${RANGES}, 'USE_HEADER', '$schema')`, convert: `USING FixedWidthStorer(${RANGES})` },
  ],
  [/\.FixedWidthStorer$/, { store: `(${RANGES})` }],
  [/\.MyRegExLoader$/, { load: `('^([0-9.]+) .*"([A-Z]+) ([^ ]+)')`, columns: logLine('') }],
  [/\.CommonLogLoader$/, { load: '()', columns: logLine('') }],
  [/\.CombinedLogLoader$/, { load: '()', columns: logLine(' "http://example.com/" "Mozilla/5.0 (X11; Linux)"') }],
  [/\.XMLLoader$/, { load: "('item')", columns: ELEMENTS }],
  [/\.SequenceFileLoader$/, { obstacle: 'no storer writes its input' }],
  [/\.DBStorage$/, { obstacle: 'it needs a database with a table' }],
];

function itemsOf(className: string, { columns = FLAT, load, store, convert, trotterOnly }: Recipe): Item[] {
  const name = `format/${className.replace(/^org\.apache\.pig\.(builtin|piggybank\.storage)\./, '')}`;
  const storing = store && `USING ${className}${store}`;
  const loading = load && `USING ${className}${load}`;
  return [
    ...(loading ? [{ name: `${name}/load`, columns, trotterOnly, load: loading, convert: convert ?? storing }] : []),
    ...(storing ? [{ name: `${name}/store`, columns, trotterOnly, store: storing }] : []),
  ];
}

/** A load and a store for every entry of the format table, and a line for each entry that cannot be timed. */
export function formatItems(): { items: Item[]; untimed: string[] } {
  const items: Item[] = [];
  const untimed: string[] = [];
  for (const className of formatClasses()) {
    const recipe = RECIPES.find(([pattern]) => pattern.test(className))?.[1] ?? { obstacle: 'no arguments are known' };
    if (recipe.obstacle) untimed.push(`format/${className}: ${recipe.obstacle}`);
    else items.push(...itemsOf(className, recipe));
  }
  return { items, untimed };
}
