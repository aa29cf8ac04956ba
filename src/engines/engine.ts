import type { Stage, Task, TaskFailure, TaskResult } from '../compile/stage.ts';
import type { Block } from '../runtime/blocks.ts';

export interface StageRun {
  readonly stage: Stage;
  readonly tasks: readonly Task[];
  /** The tasks have little to read. */
  readonly brief: boolean;
  /** How much they read in all. */
  readonly bytes: number;
  readonly signal: AbortSignal;
  /** Is given each piece of a text exchange, in the order of the tasks, as early as it can be. */
  show(exchange: number, text: Uint8Array): Promise<void>;
}

/** Schedules tasks and keeps their blocks. It knows nothing of Pig. */
export interface Engine {
  /** How many tasks it runs at once. */
  readonly slots: number;
  /** The most that one task should read. */
  readonly taskBytes: number;
  /** Whether a task can read the spill files of another. */
  readonly sharesFiles: boolean;
  /** Gives a result for each task, or the first failure. */
  run(run: StageRun): Promise<TaskResult[] | TaskFailure>;
  /** The bytes of some blocks of one bucket, in pieces of whole records. */
  read(blocks: readonly Block[]): Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
  /** Frees the blocks of an exchange. */
  release(exchange: number): void;
  /** No task is running once it resolves. */
  close(): Promise<void>;
}
