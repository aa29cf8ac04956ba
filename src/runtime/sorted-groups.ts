import { kernels } from './heap.ts';
import { RecordList } from './record-list.ts';
import { type Cursor, sameKey, sizeOf } from './records.ts';
import { Region } from './region.ts';
import { Sorter } from './sorter.ts';
import type { Allowance } from './spilled-run.ts';

/** Sorts several inputs and steps through their keys. For each key, every input has a bag of records. */
export class SortedGroups {
  readonly bags: readonly RecordList[];
  /** The first record of the current key. */
  first = 0;
  private readonly firstCopy = new Region();
  private readonly sorters: readonly Sorter[];
  /** A cursor's `start` is its next record, and it is used up when that is its `end`. */
  private cursors: readonly Cursor[] = [];

  constructor(inputs: number, allowance: () => Allowance) {
    this.sorters = Array.from({ length: inputs }, () => new Sorter(allowance()));
    this.bags = Array.from({ length: inputs }, () => new RecordList(allowance()));
  }

  open(inputs: readonly Cursor[], hasKeys: boolean): void {
    this.cursors = !hasKeys ? inputs : inputs.map((input, index) => this.sorters[index].sort(input));
    for (const cursor of this.cursors) if (!cursor.next()) cursor.start = cursor.end;
  }

  next(): boolean {
    const { cursors, bags } = this;
    let first = 0;
    for (let index = 0; index < cursors.length; index++) {
      const { start, end } = cursors[index];
      if (start < end && (first === 0 || kernels.compareKeys(start, first) < 0)) first = start;
    }
    this.first = first;
    if (first === 0) return false;
    for (let index = 0; index < cursors.length; index++) this.fill(bags[index], cursors[index]);
    return true;
  }

  private fill(bag: RecordList, cursor: Cursor): void {
    bag.clear();
    while (cursor.start < cursor.end) {
      const { start, end } = cursor;
      let count = 0;
      let at = start;
      for (; at < end && sameKey(at, this.first); at += sizeOf(at)) count++;
      cursor.start = at;
      if (at < end && bag.count === 0) bag.borrow(start, at, count);
      else bag.append(start, at, count);
      if (at < end) return;
      if (this.first === start) this.copyFirst();
      if (!cursor.next()) cursor.start = cursor.end;
    }
  }

  /** Its window is about to be replaced. */
  private copyFirst(): void {
    this.firstCopy.clear();
    this.firstCopy.append(this.first, this.first + sizeOf(this.first));
    this.first = this.firstCopy.start;
  }
}
