import type { TaskFailure, TaskResult, TextBlock } from '../../compile/stage.ts';
import { endLeases } from '../../hosts/lease.ts';
import { type Block, closeSpillFile, copyOfBlock, createPool, type Pool, releasePages } from '../../runtime/blocks.ts';
import type { Engine, StageRun } from '../engine.ts';
import { runTask, unloadStage } from '../task/run-task.ts';
import { runBriefly } from './inline.ts';
import { TextQueue } from './text-queue.ts';
import { Thread } from './thread.ts';

/** Pages that have been touched are kept for the next job, since a dropped pool is freed only when every thread collects. */
const pools = new Map<number, Pool>();

/** Runs tasks on this machine: brief ones on the main thread, and the rest on worker threads. */
export class LocalEngine implements Engine {
  readonly slots: number;
  readonly taskBytes = Number.POSITIVE_INFINITY;
  readonly sharesFiles = true;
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

  async run(run: StageRun): Promise<TaskResult[] | TaskFailure> {
    run.signal.throwIfAborted();
    if (run.stage.thread === 'main') return this.runHere(run);
    return (run.brief && run.stage.thread === undefined && (await this.runInline(run))) || this.runOnThreads(run);
  }

  *read(blocks: readonly Block[]): Generator<Uint8Array> {
    for (const block of blocks) yield copyOfBlock(this.pool, block);
  }

  release(exchange: number): void {
    releasePages(this.pool, exchange);
    closeSpillFile(exchange);
    for (const thread of this.threads) thread.send({ kind: 'release', exchange });
  }

  async close(): Promise<void> {
    for (const thread of this.threads.splice(0)) thread.giveBack();
  }

  private show(show: StageRun['show'], { exchange, block }: TextBlock): Promise<void> {
    return show(exchange, copyOfBlock(this.pool, block));
  }

  /** Gives undefined if the tasks turn out not to be brief. */
  private async runInline({ stage, tasks, show }: StageRun): Promise<TaskResult[] | TaskFailure | undefined> {
    const texts: TextBlock[] = [];
    const outcome = runBriefly(() => {
      const results: TaskResult[] = [];
      for (const task of tasks) {
        const result = runTask(stage, task, this.pool, (text) => texts.push(text));
        if ('diagnostic' in result) return result;
        results.push(result);
      }
      return results;
    });
    unloadStage();
    if (Array.isArray(outcome)) for (const text of texts) await this.show(show, text);
    return outcome;
  }

  /** Between two tasks, the signal is looked at, and another job may have its turn. */
  private async runHere({ stage, tasks, signal, show }: StageRun): Promise<TaskResult[] | TaskFailure> {
    const results: TaskResult[] = [];
    for (const task of tasks) {
      const texts: TextBlock[] = [];
      const result = runTask(stage, task, this.pool, (text) => texts.push(text));
      unloadStage();
      if ('diagnostic' in result) return result;
      results.push(result);
      for (const text of texts) await this.show(show, text);
      await new Promise(setImmediate);
      signal.throwIfAborted();
    }
    return results;
  }

  private async runOnThreads({ stage, tasks, signal, show }: StageRun): Promise<TaskResult[] | TaskFailure> {
    this.startThreads(tasks.length);
    endLeases();
    const results: TaskResult[] = [];
    const queue = tasks.entries();
    let end: (failure?: TaskFailure | { thrown: unknown }) => void = () => {};
    const ending = new Promise<Parameters<typeof end>[0]>((resolve) => {
      end = resolve;
    });
    const fail = (thrown: unknown): void => end({ thrown });
    const abort = (): void => fail(signal.reason);
    const texts = new TextQueue((text) => this.show(show, text), fail);
    const serve = async (thread: Thread): Promise<void> => {
      thread.send({ kind: 'stage', stage, pool: this.pool });
      for (const [index, task] of queue) {
        const outcome = await thread.run(task, (text) => texts.add(index, text));
        if ('diagnostic' in outcome) return end(outcome);
        results[index] = outcome;
        texts.end(index);
      }
    };
    signal.addEventListener('abort', abort);
    Promise.all(this.threads.slice(0, tasks.length).map(serve))
      .then(() => texts.shown)
      .then(() => end(), fail);
    const failure = await ending;
    signal.removeEventListener('abort', abort);
    if (failure === undefined) {
      for (const thread of this.threads) thread.returnHosts();
      return results;
    }
    texts.stop();
    await Promise.all(this.threads.splice(0).map((thread) => thread.stop()));
    if ('thrown' in failure) throw failure.thrown;
    return failure;
  }
}
