import { RecordList } from './record-list.ts';
import type { Cursor } from './records.ts';
import type { Sorter } from './sorter.ts';
import type { Allowance } from './spilled-run.ts';

/** The result of a nested ORDER or DISTINCT, for one row of its FOREACH. */
export class SortedRows {
  private readonly sorter: Sorter;
  private list: RecordList | undefined;

  constructor(sorter: Sorter) {
    this.sorter = sorter;
  }

  /** Keeps each result, so that several loops can read it. */
  allowRereading(allowance: Allowance): void {
    this.list ??= new RecordList(allowance);
  }

  sort(): void {
    this.list?.fill(this.sorter.sorted());
  }

  cursor(): Cursor {
    return this.list?.cursor() ?? this.sorter.sorted();
  }
}
