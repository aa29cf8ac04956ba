import { BATCH_BYTES } from './aggregation.ts';
import { GroupTable } from './group-table.ts';
import { i32, kernels, u8, view } from './heap.ts';
import { sizeOf } from './records.ts';
import { Region } from './region.ts';
import type { Allowance } from './spilled-run.ts';

/** Each record ends with this much of its sort key, filled up with zeros. */
const TOP_PREFIX = 16;

/**
 * Passes on only the records that may be among the first `count` of their group. For each group it remembers the least
 * prefixes so far. A record whose prefix is above that many has no chance.
 */
export class GroupTops {
  /** Where records are written. */
  readonly region = Region.feeding(BATCH_BYTES, (start, end) => this.add(start, end));
  private readonly table: GroupTable;
  private readonly count: number;
  private readonly allowance: Allowance;
  private readonly exchange: Region;
  private passed = 0;
  private bypassed = false;

  constructor(count: number, allowance: Allowance, exchange: Region) {
    this.table = new GroupTable(1 + count * TOP_PREFIX);
    this.count = count;
    this.allowance = allowance;
    this.exchange = exchange;
  }

  finish(): void {
    this.region.flush();
    this.forget();
    this.bypassed = false;
  }

  private forget(): void {
    this.table.drain(() => {});
    this.passed = 0;
  }

  private add(start: number, end: number): void {
    const { table } = this;
    for (let record = start; record < end; ) {
      const found = this.bypassed ? 1 : table.locate(record, end);
      for (let index = 0; index < found; index++) {
        const size = sizeOf(record) - TOP_PREFIX;
        if (this.bypassed || this.admits(i32[table.areas + index], record + size)) {
          view.setInt32(record, size, true);
          this.exchange.append(record, record + size);
          this.passed++;
        }
        record += size + TOP_PREFIX;
      }
    }
    if (table.bytes <= this.allowance.bytes) return;
    this.bypassed = this.passed > table.located * 0.7;
    this.forget();
  }

  /** An area is the number of its prefixes, then those, the greatest first. */
  private admits(area: number, prefix: number): boolean {
    const { compareBytes, copyBytes } = kernels;
    const held = u8[area];
    const prefixEnd = prefix + TOP_PREFIX;
    let at = area + 1;
    if (held < this.count) {
      u8[area] = held + 1;
      at += held * TOP_PREFIX;
      for (; at > area + 1 && compareBytes(prefix, prefixEnd, at - TOP_PREFIX, at) > 0; at -= TOP_PREFIX) {
        copyBytes(at, at - TOP_PREFIX, at);
      }
    } else {
      const order = compareBytes(prefix, prefixEnd, at, at + TOP_PREFIX);
      if (order >= 0) return order === 0;
      const last = at + (held - 1) * TOP_PREFIX;
      for (; at < last && compareBytes(prefix, prefixEnd, at + TOP_PREFIX, at + TOP_PREFIX * 2) < 0; at += TOP_PREFIX) {
        copyBytes(at, at + TOP_PREFIX, at + TOP_PREFIX * 2);
      }
    }
    copyBytes(at, prefix, prefixEnd);
    return true;
  }
}

/** Cuts or fills the key that was written from `start` to `end`, and gives the end of the prefix. */
export function endTopPrefix(start: number, end: number): number {
  view.setFloat64(end, 0);
  view.setFloat64(end + 8, 0);
  return start + TOP_PREFIX;
}
