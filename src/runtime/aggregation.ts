import type { GroupTable } from './group-table.ts';
import { KB } from './heap.ts';
import { type Cursor, KeptKey, type SizedCursor, sameKey, sizeOf } from './records.ts';
import { Region } from './region.ts';
import { Sorter } from './sorter.ts';
import type { Allowance } from './spilled-run.ts';

/** Small enough to stay in the second-level cache between being written and being read. */
export const BATCH_BYTES = 96 * KB;
/** By this many rows, keys that hardly ever repeat are too many for merging to pay. */
const TRIAL_ROWS = 250_000;

/** Generated code. `merge` adds records to the table, and `emit` hands on the table's entries. */
export interface Folding {
  readonly table: GroupTable;
  merge(start: number, end: number): void;
  emit(start: number, end: number): void;
}

/** Merges a task's records by key before they are exchanged, for as long as that makes them fewer. */
export class PartialAggregation {
  /** Where records are written. */
  readonly region = Region.feeding(BATCH_BYTES, (start, end) => this.add(start, end));
  private readonly folding: Folding;
  private readonly allowance: Allowance;
  private readonly exchange: Region;
  private bypassed = false;

  constructor(folding: Folding, allowance: Allowance, exchange: Region) {
    this.folding = folding;
    this.allowance = allowance;
    this.exchange = exchange;
  }

  finish(): void {
    this.region.flush();
    this.drain();
    this.bypassed = false;
  }

  private add(start: number, end: number): void {
    if (this.bypassed) {
      this.exchange.append(start, end);
      return;
    }
    const { table } = this.folding;
    this.folding.merge(start, end);
    const { count, located } = table;
    const full = table.bytes > this.allowance.bytes;
    this.bypassed = full ? count > located * 0.7 : located > TRIAL_ROWS && count > located * 0.98;
    if (full || this.bypassed) this.drain();
  }

  private drain(): void {
    this.folding.table.drain(this.folding.emit);
  }
}

/** Merges all the records of each key of a partition. */
export class FinalAggregation {
  private readonly folding: Folding;
  private readonly allowance: Allowance;
  private readonly sorter: Sorter;
  private readonly lastKey = new KeptKey();

  constructor(folding: Folding, allowance: Allowance) {
    this.folding = folding;
    this.allowance = allowance;
    this.sorter = new Sorter(allowance);
  }

  run(inputs: readonly SizedCursor[], inKeyOrder: boolean): void {
    const { table, merge, emit } = this.folding;
    const bytes = inputs.reduce((sum, input) => sum + input.bytes, 0);
    if (inKeyOrder || bytes * 3 > this.allowance.bytes) this.mergeSorted(this.sorter.sort(...inputs));
    else for (const records of inputs) while (records.next()) merge(records.start, records.end);
    table.drain(emit);
  }

  /** Once the last key of a window has ended, all the keys in the table are complete. */
  private mergeSorted(records: Cursor): void {
    const { table, merge, emit } = this.folding;
    this.lastKey.clear();
    while (records.next()) {
      const { start, end } = records;
      const open = this.lastKey.record;
      let last = start;
      while (open !== 0 && last < end && sameKey(last, open)) last += sizeOf(last);
      merge(start, last);
      if (last === end) continue;
      table.drain(emit);
      merge(last, end);
      while (last + sizeOf(last) < end) last += sizeOf(last);
      this.lastKey.change(last);
    }
  }
}
