import { i32, u8 } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import type { Split } from '../../runtime/split.ts';
import { partNeed } from '../../values/need.ts';
import type { Type } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import type { ColumnBatch, Reading } from '../definition.ts';
import { JsonLines } from './json-lines.ts';
import { type Members, NO_FIELD } from './members.ts';
import { doubleOf, intOf, longOf } from './numbers.ts';
import { CLOSE_OBJECT, ESCAPED, NULL, OPEN_OBJECT, WHOLE } from './scanner.ts';
import { TypedValues, type ValueReader } from './typed-values.ts';

// The commonest types are read by direct calls, which V8 can inline.
const TEXT = 0;
const INT = 1;
const LONG = 2;
const DOUBLE = 3;
const OTHER = 4;
const WAYS: Partial<Record<Type['kind'], number>> = {
  chararray: TEXT,
  bytearray: TEXT,
  int: INT,
  long: LONG,
  double: DOUBLE,
};
/** A whole number with no more digits than this is in range. */
const SAFE_DIGITS: Partial<Record<Type['kind'], number>> = { int: 9, long: 18 };

interface Column {
  readonly way: number;
  readonly isNeeded: boolean;
  readonly safeDigits: number;
  readonly read: ValueReader;
  readonly problem: string;
  readonly region: Region;
  /** For text, an index in `i32`. */
  places: number;
  values: Value[];
}

/** Reads JsonLoader's records. As in Pig, a value that cannot be read is null, and so is each one after it. */
export class RecordColumns {
  private readonly typed = new TypedValues();
  private readonly lines: JsonLines;
  private readonly members: Members;
  private readonly columns: readonly Column[];

  constructor(reading: Reading) {
    const schema = reading.record.fields ?? [];
    this.lines = new JsonLines(this.typed.scanner, reading);
    this.members = this.typed.members(schema, reading.need);
    this.columns = schema.map(({ name, type }, index) => {
      const need = partNeed(reading.need, index);
      return {
        way: WAYS[type.kind] ?? OTHER,
        isNeeded: need !== undefined,
        safeDigits: SAFE_DIGITS[type.kind] ?? 0,
        read: this.typed.reader(type, need),
        problem: `${name ?? `$${index}`} cannot be read as ${type.kind}, so it and the fields after it are null`,
        region: new Region(),
        places: 0,
        values: [],
      };
    });
  }

  batches(split: Split): Iterable<ColumnBatch> {
    return this.lines.batches(split, () => this.readChunk());
  }

  private readChunk(): ColumnBatch {
    const { reader } = this.lines;
    const count = reader.endRow - reader.firstRow;
    this.typed.clean = reader.clean;
    for (const column of this.columns) {
      if (column.isNeeded && column.way === TEXT) {
        column.places = column.region.reuse(count * 8) >> 2;
        i32.fill(0, column.places, column.places + count * 2);
      } else if (column.isNeeded) column.values = new Array<Value>(count).fill(null);
    }
    this.readLines(reader.firstRow, count);
    return {
      count,
      columns: this.columns.map(({ way, places, values }) => (way === TEXT ? places : values)),
      clean: true,
      lineOf: (row) => reader.lineOf(reader.firstRow + row),
    };
  }

  private readLines(firstRow: number, count: number): void {
    for (let row = 0; row < count; row++) {
      this.lines.begin(firstRow + row);
      const problem = this.readRecord(row);
      if (problem !== undefined) this.lines.report(firstRow + row, problem);
    }
  }

  /** Gives what is wrong with it. */
  private readRecord(row: number): string | undefined {
    const { typed, members, columns } = this;
    const { scanner } = typed;
    if (!scanner.take(OPEN_OBJECT)) return 'a line is not a JSON object, so its fields are null';
    const isWhole = members.read(u8[scanner.lineEnd - 1] === CLOSE_OBJECT);
    const { targets, useful } = members;
    typed.misfit = members.misfit;
    for (let member = 0; member < useful; member++) {
      const kind = members.select(member);
      if (kind === NULL || targets[member] === NO_FIELD) continue;
      const column = columns[targets[member]];
      const isRead = column.way === TEXT ? this.readText(column, kind, row) : this.readValue(column, kind, row);
      if (!isRead) return column.problem;
    }
    if (!isWhole) return 'a line is not well-formed JSON, so its fields from the fault on are null';
    return typed.misfit ? 'a JSON value does not have the shape that the schema gives it' : undefined;
  }

  private readText(column: Column, kind: number, row: number): boolean {
    const { scanner } = this.typed;
    if (!this.typed.prepareText(kind)) return false;
    if (!column.isNeeded) return true;
    if (kind === ESCAPED) scanner.spare = scanner.end;
    i32[column.places + row * 2] = scanner.start;
    i32[column.places + row * 2 + 1] = scanner.end;
    return true;
  }

  private readValue(column: Column, kind: number, row: number): boolean {
    const { start, end } = this.typed.scanner;
    if (!column.isNeeded && kind === WHOLE && end - start <= column.safeDigits) return true;
    let value: Value | undefined;
    if (column.way === INT) value = intOf(kind, start, end);
    else if (column.way === LONG) value = longOf(kind, start, end);
    else if (column.way === DOUBLE) value = doubleOf(kind, start, end);
    else value = column.read(kind, start, end);
    if (value === undefined) return false;
    if (column.isNeeded) column.values[row] = value;
    return true;
  }
}
