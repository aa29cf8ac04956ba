import { kernels, view } from './heap.ts';
import { Region } from './region.ts';

// A record is its size and its key's length, as two unaligned i32, then the key, then the payload. Exchanges, hash
// tables, sorters, bags and spill files all hold records end to end.
export const HEADER = 8;

export const sizeOf = (record: number): number => view.getInt32(record, true);
export const keyLength = (record: number): number => view.getInt32(record + 4, true);

export function sameKey(left: number, right: number): boolean {
  return kernels.equalBytes(left + 4, right + 4, keyLength(left) + 4) === 1;
}

/** Gives records a window at a time. A window lasts until the next call, and is never empty. */
export interface Cursor {
  start: number;
  end: number;
  next(): boolean;
}

export interface SizedCursor extends Cursor {
  readonly bytes: number;
  readonly count: number;
}

export function copyRecords(records: Cursor, target: Region): void {
  while (records.next()) target.append(records.start, records.end);
}

export function countRecords(start: number, end: number): number {
  let count = 0;
  for (let record = start; record < end; record += sizeOf(record)) count++;
  return count;
}

/** The end of the first records that make up `size` bytes or just over. */
export function windowEnd(start: number, end: number, size: number): number {
  if (end - start <= size) return end;
  let at = start;
  while (at < start + size) at += sizeOf(at);
  return at;
}

/** Remembers the key of one record. */
export class KeptKey {
  private readonly copy = new Region();

  /** 0 if there is none. */
  get record(): number {
    return this.copy.length === 0 ? 0 : this.copy.start;
  }

  clear(): void {
    this.copy.clear();
  }

  /** Keeps this record's key, and tells whether it is a new one. */
  change(record: number): boolean {
    if (this.copy.length > 0 && sameKey(record, this.copy.start)) return false;
    this.copy.clear();
    this.copy.append(record, record + HEADER + keyLength(record));
    return true;
  }
}
