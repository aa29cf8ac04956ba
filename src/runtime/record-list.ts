import { Bag, type Tuple } from '../values/value.ts';
import { view, ZEROS } from './heap.ts';
import { type Cursor, countRecords, HEADER, sizeOf } from './records.ts';
import { Region } from './region.ts';
import { type Allowance, SpilledRun } from './spilled-run.ts';

/** A header just before the zeros, which are its payload. */
const NULL_RECORD = ZEROS - HEADER;

class SingleWindow implements Cursor {
  start: number;
  end: number;
  private unread: boolean;

  constructor(start: number, end: number) {
    this.start = start;
    this.end = end;
    this.unread = start < end;
  }

  next(): boolean {
    const { unread } = this;
    this.unread = false;
    return unread;
  }
}

/** Records that can be read any number of times, and may be more than fit in memory: a bag, or a side of a CROSS. */
export class RecordList {
  count = 0;
  private start = 0;
  private end = 0;
  private readonly own: Region;
  private readonly allowance: Allowance;
  private spilled: SpilledRun | undefined;
  private readonly readBuffers: Region[] = [];

  constructor(allowance: Allowance) {
    this.allowance = allowance;
    this.own = Region.feeding(allowance.bytes, (start, end) => {
      this.spilled ??= new SpilledRun(allowance.spillFile());
      this.spilled.append(start, end);
    });
  }

  /** Replaces its records. */
  fill(records: Cursor): this {
    this.clear();
    while (records.next()) this.append(records.start, records.end, countRecords(records.start, records.end));
    return this;
  }

  clear(): void {
    this.count = this.start = this.end = 0;
    this.own.clear();
    if (this.spilled === undefined) return;
    this.spilled = undefined;
    this.allowance.spillFile().clear();
    for (const buffer of this.readBuffers.splice(0)) buffer.free();
  }

  /** Makes an empty list stand for records that lie elsewhere, with no copy. */
  borrow(start: number, end: number, count: number): void {
    this.start = start;
    this.end = end;
    this.count = count;
  }

  append(start: number, end: number, count: number): void {
    this.own.append(start, end);
    this.borrow(this.own.start, this.own.at, this.count + count);
  }

  /** For an outer join: an empty list reads as one row of nulls. */
  cursorOrNulls(): Cursor {
    if (this.count > 0) return this.cursor();
    view.setInt32(NULL_RECORD, HEADER, true);
    return new SingleWindow(NULL_RECORD, ZEROS);
  }

  cursor(): Cursor {
    if (this.spilled === undefined) return new SingleWindow(this.start, this.end);
    this.own.flush();
    // A buffer with no memory belongs to a cursor that has ended.
    const inUse = this.readBuffers.filter((buffer) => buffer.start !== 0);
    const buffer = new Region();
    buffer.reuse(1);
    this.readBuffers.splice(0, this.readBuffers.length, ...inUse, buffer);
    return this.spilled.cursor(buffer);
  }
}

/** Up to this many tuples, an array is faster to read than the records. */
const SMALL_BAG = 10_000;

/** A large bag reads the list as it goes, so it is good only until the list changes. */
export function bagView(list: RecordList, decode: (record: number) => Tuple): Bag {
  if (list.count <= SMALL_BAG) {
    const tuples: Tuple[] = [];
    for (const cursor = list.cursor(); cursor.next(); ) {
      for (let record = cursor.start; record < cursor.end; record += sizeOf(record)) tuples.push(decode(record));
    }
    return Bag.of(tuples);
  }
  function* read(): Generator<Tuple> {
    for (const cursor = list.cursor(); cursor.next(); ) {
      for (let record = cursor.start; record < cursor.end; record += sizeOf(record)) yield decode(record);
    }
  }
  return new Bag({ [Symbol.iterator]: read }, list.count);
}
