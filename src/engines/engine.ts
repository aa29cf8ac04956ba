import type { Stage, Task, TaskFailure, TaskResult, TextBlock } from '../compile/stage.ts';
import type { Block } from '../runtime/blocks.ts';

export interface StageRun {
  readonly stage: Stage;
  readonly tasks: readonly Task[];
  /** The tasks have little to read. */
  readonly brief: boolean;
  readonly signal: AbortSignal;
  /** Is given each block of a text exchange, in the order of the tasks, as early as it can be. */
  show(text: TextBlock): Promise<void>;
}

/** Schedules tasks and keeps their blocks. It knows nothing of Pig. */
export interface Engine {
  /** How many tasks it runs at once. */
  readonly slots: number;
  /** Gives a result for each task, or the first failure. */
  run(run: StageRun): Promise<TaskResult[] | TaskFailure>;
  /** A copy of a block's bytes. */
  read(block: Block): Uint8Array;
  /** Frees the blocks of an exchange. */
  release(exchange: number): void;
  /** No task is running once it resolves. */
  close(): Promise<void>;
}
