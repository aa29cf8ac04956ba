import { isUtf8 } from 'node:buffer';
import { allocate, i32, kernels, release, u8 } from '../../runtime/heap.ts';
import { putText, textAt } from '../../runtime/scratch.ts';
import { caster } from '../../values/cast.ts';
import { partNeed } from '../../values/need.ts';
import { printer } from '../../values/print.ts';
import { BYTEARRAY, type Type } from '../../values/types.ts';
import type { Dynamic, Value } from '../../values/value.ts';
import type { ColumnBatch, Reading } from '../definition.ts';
import { cursor, take } from './cursor.ts';

export const BATCH_ROWS = 1024;

const isSlice = (type: Type): boolean =>
  type.kind === 'chararray' || (type.kind === 'bytearray' && type.caster === 'text');

/** One needed field of a batch. Its text stays where it was read. */
export class Column {
  readonly type: Type;
  readonly values: Value[] = [];
  /** The index in `i32` of the starts and ends, or 0 where the values are boxed. */
  readonly slices: number;
  private readonly mustBeUtf8: boolean;
  private readonly copies: [address: number, size: number][] = [];
  private readonly constants = new Map<string, (row: number) => void>();
  private readonly report: Reading['report'];
  private convert: ((value: Value) => Value) | undefined;

  constructor(type: Type, reading: Reading) {
    this.type = type;
    this.slices = isSlice(type) ? allocate(BATCH_ROWS * 8) >> 2 : 0;
    this.mustBeUtf8 = type.kind === 'chararray';
    this.report = (problem, example) => reading.report(problem, example);
  }

  setSlice(row: number, start: number, end: number): void {
    i32[this.slices + row * 2] = start;
    i32[this.slices + row * 2 + 1] = end;
  }

  setNull(row: number): void {
    if (this.slices === 0) this.values[row] = null;
    else this.setSlice(row, 0, 0);
  }

  /** Takes the cursor's next bytes as the row's text. */
  takeSlice(row: number, length: number): void {
    const start = take(length);
    const end = cursor.at;
    if (!this.mustBeUtf8 || kernels.isAscii(start, end) || isUtf8(u8.subarray(start, end)))
      this.setSlice(row, start, end);
    else this.set(row, textAt(start, end));
  }

  /** Takes a boxed value of the column's type. */
  set(row: number, value: Value): void {
    if (this.slices === 0) this.values[row] = value;
    else if (value === null) this.setSlice(row, 0, 0);
    else {
      const bytes = value instanceof Uint8Array ? value : Buffer.from(value as string);
      const address = allocate(bytes.length);
      u8.set(bytes, address);
      this.copies.push([address, bytes.length]);
      this.setSlice(row, address, address + bytes.length);
    }
  }

  /** Takes a value of any type, and converts it to the column's. */
  setDynamic(row: number, value: Dynamic): void {
    this.convert ??= this.slices === 0 ? caster(BYTEARRAY, this.type) : printer(BYTEARRAY);
    const converted = value === null ? null : this.convert(value);
    if (converted === null && value !== null) {
      const { kind } = this.type;
      this.report({ kind: 'cast', type: kind, message: `a stored value could not be read as ${kind}` }, () => ({
        text: printer(BYTEARRAY)(value),
      }));
    }
    this.set(row, converted);
  }

  /** Gives a way to set a row to one text, which is put in the heap only once. */
  constant(text: string): (row: number) => void {
    let set = this.constants.get(text);
    if (set === undefined) {
      const start = allocate(text.length * 3);
      const end = putText(start, text);
      set = (row) => this.setSlice(row, start, end);
      this.constants.set(text, set);
    }
    return set;
  }

  /** Copies a row's text, for bytes that will be overwritten before the batch is handed on. */
  detach(row: number): void {
    const start = this.slices === 0 ? 0 : i32[this.slices + row * 2];
    if (start !== 0) this.set(row, u8.subarray(start, i32[this.slices + row * 2 + 1]));
  }

  clear(): void {
    for (const [address, size] of this.copies.splice(0)) release(address, size);
  }
}

/** Collects rows by column. */
export class Batch {
  count = 0;
  /** Undefined for a field that is not needed. */
  readonly columns: readonly (Column | undefined)[];

  constructor(reading: Reading) {
    this.columns = (reading.record.fields ?? []).map(({ type }, index) =>
      partNeed(reading.need, index) === undefined ? undefined : new Column(type, reading),
    );
  }

  /** Hands on the rows, and leaves the cursor as it was. Call it before their bytes move. */
  *flush(): Generator<ColumnBatch, undefined> {
    const { count } = this;
    const { at, end } = cursor;
    this.count = 0;
    if (count > 0) {
      const columns = this.columns.map((column) => column && (column.slices || column.values));
      yield { count, columns, clean: false };
    }
    for (const column of this.columns) column?.clear();
    cursor.at = at;
    cursor.end = end;
  }
}
