import { kernels } from './heap.ts';
import { type Cursor, sizeOf } from './records.ts';
import type { Region } from './region.ts';
import { WINDOW } from './spilled-run.ts';

/** Merges sorted runs. Among equal keys, an earlier run comes first. */
export class MergeCursor implements Cursor {
  start = 0;
  end = 0;
  private readonly runs: readonly Cursor[];
  /** A binary heap of the runs that have records left. A run's `start` is its next record. */
  private readonly queue: number[];
  private readonly window: Region;

  constructor(runs: readonly Cursor[], window: Region) {
    this.runs = runs;
    this.window = window;
    this.queue = [...runs.keys()].filter((index) => runs[index].next());
    for (let at = this.queue.length - 1; at >= 0; at--) this.sink(at);
  }

  next(): boolean {
    const { queue, window } = this;
    window.clear();
    while (queue.length > 0 && window.length < WINDOW) {
      const run = this.runs[queue[0]];
      const record = run.start;
      run.start += sizeOf(record);
      window.append(record, run.start);
      if (run.start === run.end && !run.next()) {
        queue[0] = queue[queue.length - 1];
        queue.pop();
      }
      this.sink(0);
    }
    this.start = window.start;
    this.end = window.at;
    return this.start < this.end;
  }

  private precedes(left: number, right: number): boolean {
    return (kernels.compareKeys(this.runs[left].start, this.runs[right].start) || left - right) < 0;
  }

  private sink(from: number): void {
    const { queue } = this;
    for (let at = from, child = at * 2 + 1; child < queue.length; at = child, child = at * 2 + 1) {
      if (child + 1 < queue.length && this.precedes(queue[child + 1], queue[child])) child++;
      const run = queue[at];
      if (this.precedes(run, queue[child])) return;
      queue[at] = queue[child];
      queue[child] = run;
    }
  }
}
