import { kernels } from './heap.ts';
import { keyInt } from './keys.ts';
import { type Cursor, copyRecords, countRecords, HEADER, keyLength, sizeOf } from './records.ts';
import { Region } from './region.ts';
import { Sorter } from './sorter.ts';
import type { Allowance } from './spilled-run.ts';

/** A key is one or two parts, then the length of the first. */
const TRAILER = 4;
const LEAF = 8;

const keyEndOf = (record: number): number => record + HEADER + keyLength(record);
const firstEndOf = (record: number): number => record + HEADER + keyInt(keyEndOf(record) - TRAILER);

/**
 * One side of a range join, or as much of it as fits in memory. It finds the records whose key parts each come before
 * those of a given record. Records are sorted by the first part, and a tree over them holds the earliest second part of
 * each stretch, so a search takes time in proportion to what it finds.
 */
export class RangeTable {
  private readonly allowance: Allowance;
  private readonly sorter: Sorter;
  private readonly sorted = new Region();
  /** 1 if lesser parts come before greater ones, and -1 for the other way. */
  private readonly direction: number;
  /** For each part, the highest result of a comparison that passes. */
  private readonly passing: readonly number[];
  private records = new Int32Array(0);
  /** A binary tree in an array. Each node is the record with the earliest second part below it, or 0. */
  private earliest = new Int32Array(0);
  private leaves = 0;
  private readonly pending: number[] = [];
  private wanted = 0;
  /** The records before this index pass by their first parts. */
  private count = 0;
  private at = 0;
  private stop = 0;

  constructor(allowance: Allowance, direction: number, strict: readonly boolean[]) {
    this.allowance = allowance;
    this.sorter = new Sorter(allowance);
    this.direction = direction;
    this.passing = [strict[0] ? -1 : 0, strict[1] ? -1 : 0];
  }

  /** Replaces its records with the next ones of the input. False if there are no more. */
  fill(input: Cursor): boolean {
    const { sorter, sorted } = this;
    let bytes = 0;
    sorter.clear();
    for (; bytes * 3 < this.allowance.bytes && input.next(); bytes += input.end - input.start) {
      sorter.region.append(input.start, input.end);
    }
    sorted.reuse(bytes);
    copyRecords(sorter.sorted(), sorted);
    this.records = new Int32Array(countRecords(sorted.start, sorted.at));
    for (let record = sorted.start, index = 0; record < sorted.at; record += sizeOf(record))
      this.records[index++] = record;
    if (this.direction < 0) this.records.reverse();
    this.buildTree();
    return bytes > 0;
  }

  /** Gives the first match for a record of the other side, or 0. */
  find(record: number): number {
    const { records } = this;
    const firstEnd = firstEndOf(record);
    let low = 0;
    for (let high = records.length; low < high; ) {
      const middle = (low + high) >> 1;
      const order = kernels.compareBytes(
        records[middle] + HEADER,
        firstEndOf(records[middle]),
        record + HEADER,
        firstEnd,
      );
      if (order * this.direction <= this.passing[0]) low = middle + 1;
      else high = middle;
    }
    this.wanted = record;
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
      if (first >= this.count || !this.passes(this.earliest[node])) continue;
      if (node < leaves) pending.push(node * 2 + 1, node * 2);
      else {
        this.at = first;
        this.stop = Math.min(first + LEAF, this.count);
      }
    }
  }

  private buildTree(): void {
    const { records } = this;
    const leaves = 2 ** Math.ceil(Math.log2(records.length / LEAF + 1));
    const tree = new Int32Array(leaves * 2);
    for (let index = 0; index < records.length; index++) {
      const leaf = leaves + Math.floor(index / LEAF);
      tree[leaf] = this.earlier(tree[leaf], records[index]);
    }
    for (let node = leaves - 1; node > 0; node--) tree[node] = this.earlier(tree[node * 2], tree[node * 2 + 1]);
    this.leaves = leaves;
    this.earliest = tree;
  }

  private compareSeconds(left: number, right: number): number {
    const order = kernels.compareBytes(
      firstEndOf(left),
      keyEndOf(left) - TRAILER,
      firstEndOf(right),
      keyEndOf(right) - TRAILER,
    );
    return this.direction > 0 ? order : 0 - order;
  }

  private passes(record: number): boolean {
    return this.compareSeconds(record, this.wanted) <= this.passing[1];
  }

  private earlier(left: number, right: number): number {
    if (left === 0 || right === 0) return left || right;
    return this.compareSeconds(left, right) <= 0 ? left : right;
  }
}
