import { i32, KB, kernels, view } from './heap.ts';
import { MergeCursor } from './merge.ts';
import { sortEntries } from './radix-sort.ts';
import { type Cursor, copyRecords, HEADER, KeptKey, keyLength, sizeOf } from './records.ts';
import { Region } from './region.ts';
import { type Allowance, SpilledRun, WINDOW } from './spilled-run.ts';

/** Sorts records in memory, and gives them out a window at a time. */
class SortedCursor implements Cursor {
  start = 0;
  end = 0;
  count = 0;
  private entry = 0;
  private endEntry = 0;
  private readonly entries = new Region();
  private readonly window = new Region();

  sort(start: number, end: number, top: number): void {
    // No record is smaller than its header, and addresses that are never used cost nothing.
    const first = this.entries.reuse(((end - start) / HEADER) * 16) >> 2;
    let count = 0;
    for (let record = start; record < end; record += view.getInt32(record, true)) i32[first + 1 + 2 * count++] = record;
    if (count > 1) sortEntries(first, count, first + count * 2);
    this.count = Math.min(count, top);
    this.entry = first;
    this.endEntry = first + this.count * 2;
  }

  get last(): number {
    return i32[this.endEntry - 1];
  }

  next(): boolean {
    const { endEntry } = this;
    let { entry } = this;
    if (entry === endEntry) return false;
    // Adding up the sizes first brings the records into the cache together.
    let size = 0;
    let stop = entry;
    for (; stop < endEntry && size < WINDOW; stop += 2) size += view.getInt32(i32[stop + 1], true);
    const { copyBytes } = kernels;
    let at = this.window.reuse(size);
    this.start = at;
    for (; entry < stop; entry += 2) at = copyBytes(at, i32[entry + 1], i32[entry + 1] + sizeOf(i32[entry + 1]));
    this.entry = entry;
    this.end = at;
    return true;
  }
}

/** A stable sort of any number of records. With `top`, only that many first ones are sure to come out. */
export class Sorter {
  /** Where records are written. */
  readonly region: Region;
  private readonly allowance: Allowance;
  private readonly top: number;
  private readonly inMemory = new SortedCursor();
  private readonly kept = new Region();
  private readonly worst = new KeptKey();
  private runs: SpilledRun[] = [];
  private readonly runBuffers: Region[] = [];

  constructor(allowance: Allowance, top = Number.POSITIVE_INFINITY) {
    this.allowance = allowance;
    this.top = top;
    // The entries of the sort take the other half.
    const size = Math.min(allowance.bytes >> 1, Number.isFinite(top) ? 16 * KB : allowance.bytes);
    this.region = new Region(size, () => this.drain());
  }

  clear(): void {
    this.region.clear();
    this.worst.clear();
    if (this.runs.length === 0) return;
    this.runs = [];
    this.allowance.spillFile().clear();
    for (const buffer of this.runBuffers.splice(0)) buffer.free();
  }

  /** Whether a record with this key could still be among the top. */
  admits(start: number, end: number): boolean {
    const { record } = this.worst;
    return record === 0 || kernels.compareBytes(start, end, record + HEADER, record + HEADER + keyLength(record)) < 0;
  }

  sort(...inputs: Cursor[]): Cursor {
    this.clear();
    for (const records of inputs) copyRecords(records, this.region);
    return this.sorted();
  }

  sorted(): Cursor {
    this.inMemory.sort(this.region.start, this.region.at, this.top);
    if (this.runs.length === 0) return this.inMemory;
    this.runBuffers.push(...this.runs.map(() => new Region()));
    const spilled = this.runs.map((run, index) => run.cursor(this.runBuffers[index]));
    return new MergeCursor([...spilled, this.inMemory], this.kept);
  }

  private drain(): void {
    const { region, inMemory, kept } = this;
    inMemory.sort(region.start, region.at, this.top);
    if (inMemory.count === this.top && this.top > 0) this.worst.change(inMemory.last);
    if (Number.isFinite(this.top) && region.fullAt <= this.allowance.bytes >> 2) {
      kept.clear();
      while (inMemory.next()) kept.append(inMemory.start, inMemory.end);
      region.fullAt = Math.max(region.fullAt, kept.length * 2);
      region.at = kernels.copyBytes(region.start, kept.start, kept.at);
      return;
    }
    const run = new SpilledRun(this.allowance.spillFile());
    while (inMemory.next()) run.append(inMemory.start, inMemory.end);
    this.runs.push(run);
    region.clear();
  }
}
