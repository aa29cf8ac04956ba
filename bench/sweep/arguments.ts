import { BUILTIN } from '../../src/functions/definition.ts';
import { padded } from '../data/random.ts';
import { COLUMNS, instant, textColumn } from './columns.ts';
import type { Column } from './item.ts';

/** A column, or a constant in Pig Latin. */
export type Argument = Column | string;

const { chararray, double, datetime, bag, int } = COLUMNS;
const iso = textColumn(datetime.make);
const digits = textColumn(int.make);
const fraction: Column = { type: 'double', make: (random) => `0.${padded(random.below(10_000), 4)}` };
const localTime = textColumn((random) => instant(random).toISOString().slice(0, 19).replace('T', ' '));
const day = textColumn((random) => instant(random).toISOString().slice(0, 10).replaceAll('-', ''));
const logTime = textColumn((random) =>
  instant(random)
    .toUTCString()
    .replace(/.*, (..) (...) (....) (.*) GMT/, '$1/$2/$3:$4 +0000'),
);
const url = textColumn((random) => `http://www.google.com/search?hl=en&q=${random.words(3).replaceAll(' ', '+')}`);
const xml = textColumn(
  (random) =>
    `<book id="${random.below(1000)}"><title>${random.words(3)}</title><tag>${random.words(1)}</tag><tag>${random.words(1)}</tag></book>`,
);
const series: Column = {
  type: '{(item: double)}',
  make: (random) => `{${[1, 2, 3, 4].map(() => `(${double.make(random)})`)}}`,
};
const LAYOUT = "'yyyy-MM-dd HH:mm:ss'";

/** Arguments by the name that a form gives them, where the type does not say enough. */
export const BY_PARAMETER: Readonly<Record<string, Argument>> = {
  'iso: chararray': iso,
  'later: chararray': iso,
  'earlier: chararray': iso,
  'url: chararray': url,
  'xml: chararray': xml,
  'time: chararray': logTime,
  'path: chararray': "'book/tag'",
  'part: chararray': "'ba'",
  'pattern: chararray': "'([a-m]+) ([a-z]+).*'",
  'replacement: chararray': "'-'",
  'duration: chararray': "'P1M2DT3H'",
  'start: int': '1',
  'stop: int': '4',
  'group: int': '1',
  'digits: int': '1',
  'count: int': '2',
  'column: int': '0',
  'power: int': '3',
  'buckets: int': '100',
};

/** Whole calls, by a pattern for the short names of functions. Each call of an entry is an item. */
export const CALLS: readonly (readonly [RegExp, ...(readonly Argument[])[]])[] = [
  [/^(ASIN|ACOS)$/, [fraction]],
  [/^(COR|COV)$/, [series, series]],
  [/^(IsEmpty|BagSize)$/, [bag]],
  [/^MapSize$/, [COLUMNS.map]],
  [/^TupleSize$/, [COLUMNS.tuple]],
  [/^DIFF$/, [bag, bag]],
  [/^(TOMAP|TOTUPLE|TOBAG|ToTuple|ToBag|CONCAT|StringConcat|CubeDimensions|RollupDimensions)$/, [chararray, chararray]],
  [/^SPRINTF$/, ["'%s: %05d'", chararray, int], ["'%,.2f'", double]],
  [/^(STRSPLIT|STRSPLITTOBAG|Split)$/, [chararray, "' '"], [chararray, "'[ ,]+'"]],
  [/^REPLACE$/, [chararray, "'[aeiou]+'", "'-'"]],
  [/^REGEX_SEARCH$/, [chararray, "'(b[a-z]+)'"]],
  [/^ToDate$/, [COLUMNS.long], [iso], [localTime, LAYOUT]],
  [/^(ToDate2ARGS|CustomFormatToISO)$/, [localTime, LAYOUT]],
  [/^ToDate3ARGS$/, [localTime, LAYOUT, "'Asia/Tokyo'"]],
  [/^ToString$/, [datetime], [datetime, LAYOUT]],
  [/^DiffDate$/, [day, day]],
  [/^Is(Numeric|Int|Long|Float|Double)$/, [digits]],
  [/^Assert$/, ['true', chararray]],
  [/^Over$/, [series, "'sum(double)'"], [series, "'row_number'"]],
  [/^Bloom$/, ['bloom.$0', chararray]],
  [/^LookupInFiles$/, [chararray, "'$input'"]],
  [/^Stitch$/, [bag, bag]],
  [/^REPLACE_MULTI$/, [chararray, "['ba'#'x', 'ce'#'y']"]],
  [/^Stuff$/, [chararray, '1.0', '2.0', "'-'"]],
  [/^Decode$/, [int, '1', "'one'", '2', "'two'", "'many'"]],
  [/^Bin$/, [double, "'low'", '10.0', "'middle'", '50.0', "'high'"]],
  [/^BinCond$/, [COLUMNS.boolean, "'yes'", "'no'"]],
];

/** Arguments of DEFINE, by class name. */
export const CONSTRUCTORS: Readonly<Record<string, string>> = {
  [`${BUILTIN}.PluckTuple`]: "'a'",
  [`${BUILTIN}.BuildBloom`]: "'jenkins', '100', '0.1'",
};

/** Statements that a call needs before it, by class name. */
export const PRELUDES: Readonly<Record<string, string>> = {
  [`${BUILTIN}.Bloom`]: `DEFINE build BuildBloom('jenkins', '100', '0.1');
few = LIMIT rows 100;
bloom = FOREACH (GROUP few ALL) GENERATE build(few.a);`,
};

/** DuckDB's expression for a function of org.apache.pig.builtin, over the columns `a` and `b`. */
export const SQL: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    'TRIM LTRIM RTRIM UPPER LOWER ABS CEIL FLOOR SQRT CBRT EXP LOG10 SIN COS TAN ASIN ACOS ATAN SINH COSH TANH ROUND'
      .split(' ')
      .map((name) => [name, `${name}(a)`]),
  ),
  ...Object.fromEntries(
    ['Year', 'Month', 'Day', 'Hour', 'Minute', 'Second', 'Week'].map((unit) => [`Get${unit}`, `${unit}(a)`]),
  ),
  LOG: 'ln(a)',
  SIZE: 'length(a)',
  CONCAT: 'a || b',
  SUBSTRING: 'a[2:4]',
  INDEXOF: "strpos(a, 'ba') - 1",
  STARTSWITH: "starts_with(a, 'ba')",
  ENDSWITH: "ends_with(a, 'ba')",
  TOKENIZE: "string_split(a, ' ')",
  REPLACE: "regexp_replace(a, '[aeiou]+', '-', 'g')",
  REGEX_EXTRACT: "regexp_extract(a, '([a-m]+) ([a-z]+).*', 1)",
  ROUND_TO: 'round_even(a, 1)',
  ToDateISO: 'a::TIMESTAMP',
  ToDate2ARGS: "strptime(a, '%Y-%m-%d %H:%M:%S')",
  ToMilliSeconds: 'epoch_ms(a)',
  DaysBetween: "date_sub('day', b, a)",
  MonthsBetween: "date_sub('month', b, a)",
  AddDuration: "a + INTERVAL '1 month 2 days 3 hours'",
};
