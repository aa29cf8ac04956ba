import type { TextBlock } from '../../compile/stage.ts';

/** Shows the text of tasks that run side by side in the order of the tasks, one block at a time. */
export class TextQueue {
  private readonly show: (text: TextBlock) => Promise<void>;
  private readonly onError: (thrown: unknown) => void;
  private readonly waiting: TextBlock[][] = [];
  private readonly ended = new Set<number>();
  private current = 0;
  private stopped = false;
  /** Resolves when all that can be shown so far has been. */
  shown: Promise<void> = Promise.resolve();

  constructor(show: (text: TextBlock) => Promise<void>, onError: (thrown: unknown) => void) {
    this.show = show;
    this.onError = onError;
  }

  add(task: number, text: TextBlock): void {
    if (task === this.current) {
      this.shown = this.shown.then(() => (this.stopped ? undefined : this.show(text))).catch(this.onError);
    } else {
      this.waiting[task] ??= [];
      this.waiting[task].push(text);
    }
  }

  end(task: number): void {
    this.ended.add(task);
    while (this.ended.has(this.current)) {
      for (const text of this.waiting[++this.current] ?? []) this.add(this.current, text);
    }
  }

  stop(): void {
    this.stopped = true;
  }
}
