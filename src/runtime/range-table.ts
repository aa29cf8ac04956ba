import { kernels, MB } from './heap.ts';
import { keyInt } from './keys.ts';
import { copyRecords, HEADER, keyLength, type SizedCursor, sizeOf } from './records.ts';
import { Region } from './region.ts';
import { Sorter } from './sorter.ts';
import { SpillFile } from './spill-file.ts';

/** What a table takes in memory while it is built, for the driver to choose a join's method. */
export const rangeTableBytes = (bytes: number, count: number): number => bytes * 2 + count * 40;

/** A key is one or two parts, then the length of the first. */
const TRAILER = 4;
const LEAF = 8;

const firstEnd = (key: number, keyEnd: number): number => key + keyInt(keyEnd - TRAILER);
const keyEndOf = (record: number): number => record + HEADER + keyLength(record);

/**
 * One side of a range join. It finds the records whose key parts are each at most those of a given key. Records are
 * sorted by the first part, and a tree over them holds the least second part of each stretch, so a search takes time
 * in proportion to what it finds.
 */
export class RangeTable {
  private readonly records: Int32Array;
  /** A binary tree in an array. Each node is the record with the least second part below it, or 0. */
  private readonly least: Int32Array;
  private readonly leaves: number;
  /** For each part, the highest result of a comparison that passes. */
  private readonly passing: readonly number[];
  private readonly pending: number[] = [];
  private at = 0;
  private stop = 0;
  private count = 0;
  private second = 0;
  private secondEnd = 0;

  constructor(input: SizedCursor, strict: readonly boolean[]) {
    const sorted = new Region();
    sorted.reuse(input.bytes);
    copyRecords(new Sorter({ bytes: input.bytes * 2 + MB, spillFile: () => new SpillFile() }).sort(input), sorted);
    this.records = new Int32Array(input.count);
    for (let record = sorted.start, index = 0; record < sorted.at; record += sizeOf(record))
      this.records[index++] = record;
    this.passing = [strict[0] ? -1 : 0, strict[1] ? -1 : 0];
    this.leaves = 2 ** Math.ceil(Math.log2(input.count / LEAF + 1));
    const least = new Int32Array(this.leaves * 2);
    for (const [index, record] of this.records.entries()) {
      const leaf = this.leaves + Math.floor(index / LEAF);
      least[leaf] = this.lesser(least[leaf], record);
    }
    for (let node = this.leaves - 1; node > 0; node--) least[node] = this.lesser(least[node * 2], least[node * 2 + 1]);
    this.least = least;
  }

  /** Gives the first match, or 0. The key must stay where it is until `next` gives 0. */
  find(key: number, keyEnd: number): number {
    this.second = firstEnd(key, keyEnd);
    this.secondEnd = keyEnd - TRAILER;
    let low = 0;
    for (let high = this.records.length; low < high; ) {
      const middle = (low + high) >> 1;
      const start = this.records[middle] + HEADER;
      const order = kernels.compareBytes(start, firstEnd(start, keyEndOf(this.records[middle])), key, this.second);
      if (order <= this.passing[0]) low = middle + 1;
      else high = middle;
    }
    this.count = low;
    this.at = this.stop = this.pending.length = 0;
    this.pending.push(1);
    return this.next();
  }

  next(): number {
    const { pending, leaves } = this;
    for (;;) {
      while (this.at < this.stop) if (this.passes(this.records[this.at++])) return this.records[this.at - 1];
      const node = pending.pop();
      if (node === undefined) return 0;
      const first = ((node << (Math.clz32(node) - Math.clz32(leaves))) - leaves) * LEAF;
      if (first >= this.count || !this.passes(this.least[node])) continue;
      if (node < leaves) pending.push(node * 2 + 1, node * 2);
      else {
        this.at = first;
        this.stop = Math.min(first + LEAF, this.count);
      }
    }
  }

  private compareSecond(record: number, start: number, end: number): number {
    const keyEnd = keyEndOf(record);
    return kernels.compareBytes(firstEnd(record + HEADER, keyEnd), keyEnd - TRAILER, start, end);
  }

  private passes(record: number): boolean {
    return this.compareSecond(record, this.second, this.secondEnd) <= this.passing[1];
  }

  private lesser(left: number, right: number): number {
    if (left === 0 || right === 0) return left || right;
    const keyEnd = keyEndOf(right);
    return this.compareSecond(left, firstEnd(right + HEADER, keyEnd), keyEnd - TRAILER) <= 0 ? left : right;
  }
}
