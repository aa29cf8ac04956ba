import { PROBE_BATCH } from './group-table.ts';
import { allocate, kernels, roundedSize, u8 } from './heap.ts';
import { copyRecords, type SizedCursor } from './records.ts';
import { Region } from './region.ts';

const SLOT = 8;

/** What a table takes in memory, for the driver to choose a join's method. */
export const joinTableBytes = (bytes: number, count: number): number => bytes + roundedSize(count * 2) * SLOT;

/** One side of a join, by key. A record here begins with the address of the next one of its key, or 0. */
export class JoinTable {
  /** The index in `i32` of the matches that `probe` found. */
  readonly matches = allocate(PROBE_BATCH * 4) >> 2;
  private readonly records = new Region();
  private readonly slots = new Region();
  private mask = 0;

  build(records: SizedCursor): this {
    this.records.reuse(records.bytes);
    copyRecords(records, this.records);
    const slotCount = roundedSize(records.count * 2);
    const slots = this.slots.reuse(slotCount * SLOT);
    u8.fill(0, slots, slots + slotCount * SLOT);
    this.mask = slotCount - 1;
    kernels.buildJoinTable(this.records.start, this.records.at, slots, this.mask);
    return this;
  }

  /** Looks up the first records, and gives their number. */
  probe(start: number, end: number): number {
    return kernels.probeJoinTable(start, end, this.slots.start, this.mask, this.matches << 2);
  }
}
