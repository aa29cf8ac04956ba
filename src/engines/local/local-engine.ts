import type { Stage, Task, TaskFailure, TaskResult } from '../../compile/stage.ts';
import { type Block, closeSpillFile, copyOfBlock, createPool, type Pool, releasePages } from '../../runtime/blocks.ts';
import type { Engine } from '../engine.ts';
import { runTask, unloadStage } from '../task/run-task.ts';
import { runBriefly } from './inline.ts';
import { Thread } from './thread.ts';

/** Pages that have been touched are kept for the next job, since a dropped pool is freed only when every thread collects. */
const pools = new Map<number, Pool>();

/** Runs tasks on this machine: brief ones on the main thread, and the rest on worker threads. */
export class LocalEngine implements Engine {
  readonly slots: number;
  private readonly pool: Pool;
  private threads: Thread[] = [];

  constructor(threads: number, poolBytes: number) {
    this.slots = threads;
    this.pool = pools.get(poolBytes) ?? createPool(poolBytes);
    pools.set(poolBytes, this.pool);
  }

  /** Threads take a while to start, so a job that will need them asks for them first. */
  startThreads(count = this.slots): void {
    while (this.threads.length < Math.min(count, this.slots)) this.threads.push(Thread.take());
  }

  async run(
    stage: Stage,
    tasks: readonly Task[],
    brief: boolean,
    signal: AbortSignal,
  ): Promise<TaskResult[] | TaskFailure> {
    signal.throwIfAborted();
    const inline = brief ? this.runInline(stage, tasks) : undefined;
    return inline ?? this.runOnThreads(stage, tasks, signal);
  }

  read(block: Block): Uint8Array {
    return copyOfBlock(this.pool, block);
  }

  release(exchange: number): void {
    releasePages(this.pool, exchange);
    closeSpillFile(exchange);
    for (const thread of this.threads) thread.send({ kind: 'release', exchange });
  }

  async close(): Promise<void> {
    for (const thread of this.threads.splice(0)) thread.giveBack();
  }

  private runInline(stage: Stage, tasks: readonly Task[]): TaskResult[] | TaskFailure | undefined {
    const outcome = runBriefly(() => {
      const results: TaskResult[] = [];
      for (const task of tasks) {
        const result = runTask(stage, task, this.pool);
        if ('diagnostic' in result) return result;
        results.push(result);
      }
      return results;
    });
    unloadStage();
    return outcome;
  }

  private async runOnThreads(
    stage: Stage,
    tasks: readonly Task[],
    signal: AbortSignal,
  ): Promise<TaskResult[] | TaskFailure> {
    this.startThreads(tasks.length);
    const results: TaskResult[] = [];
    const queue = tasks.entries();
    let onAbort = (): void => {};
    const failure = await new Promise<TaskFailure | { thrown: unknown } | undefined>((resolve) => {
      onAbort = () => resolve({ thrown: signal.reason });
      signal.addEventListener('abort', onAbort);
      const serve = async (thread: Thread): Promise<void> => {
        thread.send({ kind: 'stage', stage, pool: this.pool });
        for (const [index, task] of queue) {
          const reply = await thread.run(task);
          if ('diagnostic' in reply) return resolve(reply);
          results[index] = reply;
        }
      };
      Promise.all(this.threads.slice(0, tasks.length).map(serve)).then(
        () => resolve(undefined),
        (thrown: unknown) => resolve({ thrown }),
      );
    });
    signal.removeEventListener('abort', onAbort);
    if (failure === undefined) return results;
    await Promise.all(this.threads.splice(0).map((thread) => thread.stop()));
    if ('thrown' in failure) throw failure.thrown;
    return failure;
  }
}
