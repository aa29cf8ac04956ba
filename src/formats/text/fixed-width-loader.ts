import { PigError } from '../../diagnostics/diagnostic.ts';
import { i32, kernels, u8 } from '../../runtime/heap.ts';
import { textAt } from '../../runtime/scratch.ts';
import type { Split } from '../../runtime/split.ts';
import { DateTime } from '../../values/datetime.ts';
import { javaTrim, parseExactLong } from '../../values/parse-number.ts';
import { CHARARRAY_PARSERS } from '../../values/parse-scalar.ts';
import { parseSchema } from '../../values/schema-parser.ts';
import { type Field, type Schema, type SimpleType, TEXT_BYTES, tupleOf } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import { canSplit } from '../byte-source.ts';
import type { ColumnBatch, FormatDefinition, Reading } from '../definition.ts';
import { LineReader } from '../line-reader.ts';
import { lineEnd, lineStart } from '../marked-lines.ts';
import { parseRanges, type Range } from './column-ranges.ts';
import { Header, lineText } from './lines.ts';
import { checkCount } from './options.ts';
import { asColumns, type FieldParser, ROWS_A_BATCH, StringRows, type TextRows } from './text-rows.ts';

const SPACE = 0x20;
const NOT_PLAIN_DIGITS = -0x80000000;

/** A blank field is null, unless it is a boolean. */
type Column = Range & { readonly keepsBlank: boolean };

/** Lines in which a character is a byte, so that fields stay where they are. */
class AsciiRows implements TextRows {
  count = 0;
  readonly clean = true;
  readonly rows = new Int32Array(ROWS_A_BATCH);
  private readonly columns: readonly Column[];
  private readonly lines: LineReader;

  constructor(columns: readonly Column[], lines: LineReader) {
    this.columns = columns;
    this.lines = lines;
  }

  *drain(): Generator<TextRows> {
    if (this.count > 0) yield this;
    this.count = 0;
  }

  lineOf(row: number): number {
    return this.lines.lineOf(this.rows[row]);
  }

  widthOf(): number {
    return this.columns.length;
  }

  locate(row: number, field: number, slot: number): void {
    const column = this.columns[field];
    const line = lineStart(this.rows[row]);
    const length = lineEnd(this.rows[row]) - line;
    let start = line + Math.min(column.start, length);
    let end = line + Math.min(column.end, length);
    while (start < end && u8[start] <= SPACE) start++;
    while (start < end && u8[end - 1] <= SPACE) end--;
    const isNull = start === end && !(column.keepsBlank && column.start < length);
    i32[slot] = isNull ? 0 : start;
    i32[slot + 1] = isNull ? 0 : end;
  }
}

function cutString(line: string, { start, end, keepsBlank }: Column): string | undefined {
  const text = javaTrim(line.slice(start, end));
  return text === '' && !(keepsBlank && start < line.length) ? undefined : text;
}

/** Java's own parsers, which are stricter than a cast. */
function strictParser(kind: SimpleType['kind']): (start: number, end: number) => Value {
  const slowly = (start: number, end: number): Value => CHARARRAY_PARSERS[kind](textAt(start, end));
  switch (kind) {
    case 'boolean':
      return (start, end) => textAt(start, end).toLowerCase() === 'true';
    case 'int':
    case 'long':
      return (start, end) => {
        const plain = kernels.scanInt(start, end);
        const value = plain === NOT_PLAIN_DIGITS ? parseExactLong(textAt(start, end)) : plain;
        return kind === 'long' || (typeof value === 'number' && (value | 0) === value) ? value : null;
      };
    case 'double':
      return (start, end) => kernels.scanDouble(start, end) || slowly(start, end);
    case 'datetime':
      return (start, end) => {
        const parsed = DateTime.parseBytes(u8, start, end);
        return parsed && new DateTime(parsed.millis, 0);
      };
    default:
      return slowly;
  }
}

function readColumns(
  ranges: readonly Range[],
  schema: Schema,
  skipsHeader: boolean,
  reading: Reading,
): (split: Split) => Iterable<ColumnBatch> {
  const columns = schema.map(({ type }, index) => ({ ...ranges[index], keepsBlank: type.kind === 'boolean' }));
  const lines = new LineReader(undefined, reading);
  const [header, ascii, strings] = [new Header(), new AsciiRows(columns, lines), new StringRows()];
  let place = { path: '', from: 0 };

  const parserOf = ({ name, type: { kind } }: Field): FieldParser | undefined => {
    if (kind === 'chararray' || kind === 'bytearray') return undefined;
    const parse = strictParser(kind as SimpleType['kind']);
    const message = `the field '${name}' was not a valid ${kind}, and became null`;
    return (start, end, rows, row) => {
      const value = parse(start, end);
      if (value !== null) return value;
      reading.report({ kind: 'record', message }, () => ({
        text: textAt(start, end),
        place: { ...place, line: rows.lineOf(row) },
      }));
      return null;
    };
  };

  function* source(split: Split): Generator<TextRows> {
    place = { path: split.path, from: split.start };
    if (skipsHeader) header.begin(split, reading, lines);
    for (lines.open([split]); lines.next(); ) {
      const end = lineEnd(lines.endRow - 1) + 1;
      const batch = kernels.isAscii(lineStart(lines.firstRow), end) ? ascii : strings;
      if (header.isAwaited) header.take(lineStart(lines.firstRow), lineEnd(lines.firstRow));
      for (let row = lines.firstRow; row < lines.endRow; row++) {
        if (header.isAt(lineStart(row), end)) continue;
        if (batch === ascii) ascii.rows[ascii.count++] = row;
        else {
          const line = lineText(row);
          const fields = columns.map((column) => cutString(line, column));
          strings.add(fields, lines.lineOf(row));
        }
        if (batch.count === ROWS_A_BATCH) yield* batch.drain();
      }
      yield* batch.drain();
    }
  }
  return asColumns(source, reading, schema.map(parserOf));
}

function schemaOf(text: string | undefined, ranges: readonly Range[]): Schema {
  if (text === undefined) return ranges.map((_, index) => ({ name: `f${index}`, type: TEXT_BYTES }));
  const schema = parseSchema(text);
  if (schema.length > ranges.length) {
    throw new PigError('bad-option', `FixedWidthLoader has ${schema.length} fields, but ranges for ${ranges.length}`, {
      hint: 'give a range of columns for each field',
    });
  }
  return schema.map(({ name, type }) => {
    if (type.kind === 'tuple' || type.kind === 'bag' || type.kind === 'map') {
      throw new PigError('bad-option', `FixedWidthLoader cannot load the ${type.kind} '${name}'`, {
        hint: 'load it as a bytearray, and cast it',
      });
    }
    return { name, type: type.kind === 'bytearray' ? TEXT_BYTES : type };
  });
}

export const fixedWidthLoader: FormatDefinition = {
  loader(options) {
    checkCount('FixedWidthLoader', options, 1, 3, "'-5, 6-12', 'SKIP_HEADER', 'id:int, name:chararray'");
    const ranges = parseRanges(options[0]);
    const skipsHeader = options[1]?.toUpperCase() === 'SKIP_HEADER';
    const schema = schemaOf(options[2], ranges);
    return {
      kind: 'records',
      signature: () => ({ schema, record: tupleOf(schema) }),
      splits: canSplit,
      columns: (reading) => readColumns(ranges, schema, skipsHeader, reading),
    };
  },
};
