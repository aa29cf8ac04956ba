import { i32 } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import { bytesAt, putText } from '../../runtime/scratch.ts';
import type { Split } from '../../runtime/split.ts';
import { partNeed } from '../../values/need.ts';
import { TEXT_BYTES, type TupleType, unnamedTuple } from '../../values/types.ts';
import type { Tuple, Value } from '../../values/value.ts';
import type { ColumnBatch, Reading } from '../definition.ts';

export const ROWS_A_BATCH = 1024;

/** Up to `ROWS_A_BATCH` records whose fields are text. They are good until the next ones are asked for. */
export interface TextRows {
  readonly count: number;
  readonly clean: boolean;
  lineOf(row: number): number;
  widthOf(row: number): number;
  /** Puts a field's start and end at an index of `i32`, or two zeros for null. A field is asked for only once. */
  locate(row: number, field: number, slot: number): void;
}

export type RowSource = (split: Split) => Iterable<TextRows>;

/** Makes a field's value from its text, which lies in a row of some rows. */
export type FieldParser = (start: number, end: number, rows: TextRows, row: number) => Value;

export const textRecord = (width: number): TupleType => unnamedTuple(new Array(width).fill(TEXT_BYTES));

/** The fields that have a parser are boxed. */
export function asColumns(
  source: RowSource,
  { record, need }: Reading,
  parsers: readonly (FieldParser | undefined)[] = [],
): (split: Split) => Iterable<ColumnBatch> {
  const slots = (record.fields ?? []).map((_, field) =>
    partNeed(need, field) === undefined ? undefined : new Region().reuse(ROWS_A_BATCH * 8) >> 2,
  );
  const column = (rows: TextRows, field: number, first: number): number | Value[] => {
    for (let row = 0, { count } = rows; row < count; row++) rows.locate(row, field, first + row * 2);
    const parse = parsers[field];
    if (parse === undefined) return first;
    const values: Value[] = [];
    for (let row = 0, slot = first; row < rows.count; row++, slot += 2) {
      values.push(i32[slot] === 0 ? null : parse(i32[slot], i32[slot + 1], rows, row));
    }
    return values;
  };
  return function* (split) {
    for (const rows of source(split)) {
      const columns = slots.map((first, field) => first && column(rows, field, first));
      yield { count: rows.count, clean: rows.clean, columns, lineOf: (row) => rows.lineOf(row) };
    }
  };
}

export function asTuples(source: RowSource, { need }: Reading): (split: Split) => Iterable<Tuple> {
  const slot = new Region().reuse(8) >> 2;
  const tupleAt = (rows: TextRows, row: number): Tuple => {
    const tuple: Value[] = [];
    for (let field = 0, width = rows.widthOf(row); field < width; field++) {
      i32[slot] = 0;
      if (partNeed(need, field) !== undefined) rows.locate(row, field, slot);
      tuple.push(i32[slot] === 0 ? null : bytesAt(i32[slot], i32[slot + 1]));
    }
    return tuple;
  };
  return function* (split) {
    for (const rows of source(split)) {
      for (let row = 0; row < rows.count; row++) yield tupleAt(rows, row);
    }
  };
}

type Strings = readonly (string | undefined)[];

/** Rows that were cut from strings. Only the fields that are read go into the heap. */
export class StringRows implements TextRows {
  count = 0;
  readonly clean = true;
  private readonly rows: Strings[] = [];
  private readonly lines: number[] = [];
  private readonly text = new Region();
  private units = 0;

  /** Tells whether the batch is full. */
  add(fields: Strings, line: number): boolean {
    for (const field of fields) this.units += field?.length ?? 0;
    this.rows[this.count] = fields;
    this.lines[this.count] = line;
    return ++this.count === ROWS_A_BATCH;
  }

  /** Hands on the rows, if there are any, and then forgets them. */
  *drain(): Generator<TextRows> {
    this.text.reuse(this.units * 3);
    if (this.count > 0) yield this;
    this.count = this.units = this.rows.length = 0;
  }

  lineOf(row: number): number {
    return this.lines[row];
  }

  widthOf(row: number): number {
    return this.rows[row].length;
  }

  locate(row: number, field: number, slot: number): void {
    const { text } = this;
    const value = this.rows[row][field];
    if (value === undefined) i32[slot] = i32[slot + 1] = 0;
    else {
      i32[slot] = text.at;
      i32[slot + 1] = text.at = putText(text.at, value);
    }
  }
}
