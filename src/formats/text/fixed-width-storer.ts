import { PigError } from '../../diagnostics/diagnostic.ts';
import { DateTime } from '../../values/datetime.ts';
import { Decimal } from '../../values/decimal.ts';
import type { Type } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import type { FormatDefinition } from '../definition.ts';
import { OPEN_END, parseRanges, type Range } from './column-ranges.ts';
import { headerNames, javaPrinter } from './java-text.ts';
import { appendText, lineWriter } from './line-writer.ts';
import { checkCount } from './options.ts';

const MAX_WIDTH = 1 << 24;

const fitted = (text: string, width: number): string => (text.length > width ? '' : text).padStart(width);

/** As in Pig, this counts no room for a sign or a leading zero, so the text may still be too wide. */
function rounded(value: number, width: number): string {
  const places = width - Math.ceil(Math.log10(Math.abs(value))) - 1;
  const size = Number.isFinite(places) && places >= 0 ? Decimal.parse(String(Math.abs(value))) : null;
  return size === null ? fitted('', width) : `${value < 0 ? '-' : ''}${size.setScale(places).toPlainString()}`;
}

function cellPrinter(type: Type, { start, end }: Range): (value: Value) => string {
  const print = javaPrinter(type);
  const width = end - start;
  const isRounded = type.kind === 'float' || type.kind === 'double';
  return (value) => {
    const text = value === null ? '' : value instanceof DateTime ? String(new DateTime(value.millis, 0)) : print(value);
    if (end === OPEN_END) return text;
    return isRounded && text.length > width ? rounded(value as number, width) : fitted(text, width);
  };
}

export const fixedWidthStorer: FormatDefinition = {
  storer(options) {
    checkCount('FixedWidthStorer', options, 1, 2, "'-5, 6-12', 'WRITE_HEADER'");
    const ranges = parseRanges(options[0]);
    if (ranges.some(({ start, end }) => (end === OPEN_END ? start : end) > MAX_WIDTH)) {
      throw new PigError('bad-option', `FixedWidthStorer cannot write past column ${MAX_WIDTH}`, {
        hint: "leave the last range open, as in '20-'",
      });
    }
    const gaps = ranges.map(({ start }, index) => ' '.repeat(Math.max(0, start - (ranges[index - 1]?.end ?? 0))));
    const lineOf = (cells: readonly string[]): string => `${cells.map((cell, at) => gaps[at] + cell).join('')}\n`;
    return {
      kind: 'tuples',
      followsSchema: true,
      check(schema) {
        if (schema !== undefined && schema.length <= ranges.length) return;
        const problem = schema ? `has ${schema.length} fields, but ranges for ${ranges.length}` : 'needs a schema';
        throw new PigError('bad-option', `FixedWidthStorer ${problem}`, {
          hint: 'name the fields with AS, and give a range of columns for each',
        });
      },
      open(part, files) {
        const { schema = [] } = part;
        const printers = schema.map(({ type }, index) => cellPrinter(type, ranges[index]));
        const names = headerNames(schema).map((name, index) => cellPrinter({ kind: 'chararray' }, ranges[index])(name));
        const header = options[1]?.toUpperCase() === 'WRITE_HEADER' ? lineOf(names) : undefined;
        return lineWriter(part, files, header, (region, tuple) =>
          appendText(region, lineOf(printers.map((print, index) => print(tuple[index] ?? null)))),
        );
      },
    };
  },
};
