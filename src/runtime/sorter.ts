import { KB, kernels, MB, view } from './heap.ts';
import { MergeCursor } from './merge.ts';
import { type Cursor, copyRecords, HEADER, KeptKey, keyLength } from './records.ts';
import { Region } from './region.ts';
import { type Allowance, SpilledRun, WINDOW } from './spilled-run.ts';

const MAX_RUN = 80 * MB;
const ENTRY = 8;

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
    this.entry = this.entries.reuse((end - start) * (24 / HEADER));
    this.count = Math.min(kernels.sortRecords(start, end, this.entry), top) | 0;
    this.endEntry = this.entry + this.count * ENTRY;
  }

  get last(): number {
    return view.getInt32(this.endEntry - ENTRY, true);
  }

  next(): boolean {
    if (this.entry === this.endEntry) return false;
    // Adding up the sizes first brings the records into the cache together.
    const size = kernels.sizeOfSorted(this.entry, this.endEntry, WINDOW);
    this.start = this.window.reuse(size);
    this.end = this.start + size;
    this.entry = kernels.gatherSorted(this.entry, this.start, size);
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
    const size = Math.min(allowance.bytes >> 1, MAX_RUN, Number.isFinite(top) ? 16 * KB : allowance.bytes);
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
    if (Number.isFinite(this.top) && region.fullAt * 2 <= Math.min(this.allowance.bytes >> 1, MAX_RUN)) {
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
