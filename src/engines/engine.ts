import type { Stage, Task, TaskFailure, TaskResult } from '../compile/stage.ts';
import type { Block } from '../runtime/blocks.ts';

/** Schedules tasks and keeps their blocks. It knows nothing of Pig. */
export interface Engine {
  /** How many tasks it runs at once. */
  readonly slots: number;
  /** Gives a result for each task, or the first failure. `brief` says that the tasks have little to read. */
  run(stage: Stage, tasks: readonly Task[], brief: boolean, signal: AbortSignal): Promise<TaskResult[] | TaskFailure>;
  /** A copy of a block's bytes. */
  read(block: Block): Uint8Array;
  /** Frees the blocks of an exchange. */
  release(exchange: number): void;
  /** No task is running once it resolves. */
  close(): Promise<void>;
}
