import { width } from '../../diagnostics/render.ts';
import { typeOfDynamic, untag } from '../../values/dynamic.ts';
import { javaMapOrder, printer } from '../../values/print.ts';
import { describeType } from '../../values/schema.ts';
import { BYTEARRAY, fieldType, type Schema, type TupleType, type Type } from '../../values/types.ts';
import type { Bag, PigMap, Tuple, Value } from '../../values/value.ts';

const TEXT_WIDTH = 32;
const CELL_WIDTH = 60;
const MAX_ITEMS = 3;
const MAX_COLUMNS = 40;
const ESCAPES: Readonly<Record<string, string>> = { '\t': '\\t', '\n': '\\n', '\r': '\\r' };

export interface TableRow {
  readonly fields: Tuple;
  /** Stands to the right of the row. */
  readonly remark: string;
}

/** Text with no character that a terminal would act on or hide, cut to `limit` columns. */
export function visible(text: string, limit: number): string {
  const escaped = text
    .slice(0, limit * 4)
    .replace(
      /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
      (char) => ESCAPES[char] ?? `\\u${(char.codePointAt(0) ?? 0).toString(16).padStart(4, '0')}`,
    );
  if (text.length <= limit * 4 && width(escaped) <= limit) return escaped;
  let kept = '';
  let used = 0;
  for (const char of escaped) {
    used += width(char);
    if (used >= limit) break;
    kept += char;
  }
  return `${kept}…`;
}

function someOf<Item>(items: Iterable<Item>, size: number, show: (item: Item) => string): string {
  const shown: string[] = [];
  for (const item of items) {
    const text = show(item);
    if (shown.length === MAX_ITEMS || (shown.length > 0 && width(`${shown},${text}`) > CELL_WIDTH - 14)) break;
    shown.push(text);
  }
  return shown.length < size ? `${shown},… ${size - shown.length} more` : String(shown);
}

/** As DUMP prints a value, except that null is spelled out, and text that could be misread is quoted. */
function valueText(value: Value, type: Type): string {
  if (value === null) return 'null';
  if (type.kind === 'bytearray' && !(value instanceof Uint8Array)) return valueText(untag(value), typeOfDynamic(value));
  switch (type.kind) {
    case 'tuple':
      return `(${(value as Tuple).map((field, index) => valueText(field, fieldType(type, index)))})`;
    case 'bag': {
      const bag = value as Bag;
      return `{${someOf(bag, bag.size, (tuple) => visible(valueText(tuple, type.tuple), CELL_WIDTH - 14))}}`;
    }
    case 'map': {
      const entries = javaMapOrder(value as PigMap, true);
      return `[${someOf(entries, entries.length, ([key, item]) => `${key}#${valueText(item, type.value)}`)}]`;
    }
    default: {
      const text = printer(type)(value);
      return /^(?:null)?$|^ | $/.test(text) ? `'${visible(text, TEXT_WIDTH)}'` : visible(text, TEXT_WIDTH);
    }
  }
}

/** The lines of a table. Fields beyond the schema go by their positions. */
export function tableLines(rows: readonly TableRow[], type: TupleType, schema: Schema = []): string[] {
  const count = Math.max(1, schema.length, ...rows.map(({ fields }) => fields.length));
  const columns = Array.from({ length: Math.min(count, MAX_COLUMNS) }, (_, index) => {
    const { name = `$${index}`, type: declared = BYTEARRAY } = schema.at(index) ?? {};
    const values = rows.map(({ fields }) =>
      index < fields.length ? valueText(fields[index], fieldType(type, index)) : '',
    );
    const cells = [name, describeType(declared), ...values].map((text) => visible(text, CELL_WIDTH));
    return { cells, size: Math.max(...cells.map(width)) };
  });
  const rule = `+${columns.map(({ size }) => '-'.repeat(size + 2)).join('+')}+`;
  const line = (at: number): string =>
    `| ${columns.map(({ cells, size }) => cells[at] + ' '.repeat(size - width(cells[at]))).join(' | ')} |`;
  const body = rows.map(({ remark }, index) => `${line(index + 2)} ${remark}`.trimEnd());
  const more = count > MAX_COLUMNS ? [`… and ${count - MAX_COLUMNS} more fields`] : [];
  return [rule, line(0), line(1), rule, ...body, ...(body.length > 0 ? [rule] : []), ...more];
}
