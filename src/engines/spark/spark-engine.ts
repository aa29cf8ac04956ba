import { deliverPrinted } from '../../catalog.ts';
import type { Stage, Task, TaskFailure, TaskResult } from '../../compile/stage.ts';
import { preferredHosts } from '../../fs/locality.ts';
import type { Block } from '../../runtime/blocks.ts';
import { MB } from '../../runtime/heap.ts';
import type { Dynamic } from '../../values/value.ts';
import type { Engine, StageRun } from '../engine.ts';
import { v8 } from '../v8.ts';
import type { Application } from './application.ts';
import { forTravel } from './luggage.ts';
import { Outcomes } from './outcomes.ts';
import { inOwnPlaces } from './own-files.ts';
import { readsOf, Sources } from './reads.ts';
import {
  headerOf,
  partitionOffsets,
  RECORD_HEADER,
  type Report,
  type ShippedStage,
  type ShippedTask,
} from './records.ts';

const MIN_BLOCKS = 256;
/** Well below `spark.driver.maxResultSize`. */
const FETCH_BYTES = 32 * MB;

const sizeOf = ({ ends }: Block): number => ends[ends.length - 1];

/** Runs tasks in Node processes on Spark's executors. Each stage is the map side of one shuffle. */
export class SparkEngine implements Engine {
  readonly slots: number;
  /** A task that is lost, or slow, then costs little to run again. */
  readonly taskBytes = 512 * MB;
  readonly sharesFiles = false;
  private readonly application: Application;
  private readonly pool: number;
  /** For each stage whose shuffle is kept, its exchanges that have not been released. */
  private readonly kept = new Map<number, Set<number>>();
  /** That of the last stage, which also ends a read. */
  private signal = new AbortController().signal;

  constructor(application: Application, slots: number, poolBytes: number) {
    this.application = application;
    this.slots = slots;
    this.pool = poolBytes;
  }

  async run({ stage, tasks, signal, show, bytes }: StageRun): Promise<TaskResult[] | TaskFailure> {
    const { application } = this;
    signal.throwIfAborted();
    await application.request(['release', this.takeReleased()]);
    this.signal = signal;
    const { value, files, session } = forTravel(this.shipped(stage));
    await application.request(['ship', inOwnPlaces(files)]);
    await application.request(['submit', ...submission(value, tasks)]);
    this.kept.set(stage.id, new Set(stage.exchanges.map(({ id }) => id)));
    const outcomes = new Outcomes(stage, tasks.length, Math.max(MIN_BLOCKS, this.slots * 4));
    for await (const news of application.follow(signal)) {
      for (const bytes of news) {
        const { said, outcome }: Report = v8().deserialize(bytes);
        if (said !== '' && !outcomes.has(outcome.task)) deliverPrinted({ session, printed: said });
        if ('bug' in outcome) throw new Error(`on an executor: ${outcome.bug}`);
        if ('diagnostic' in outcome) return outcome;
        outcomes.add(outcome);
      }
      stage.meter?.fill(BigInt(Math.round(outcomes.share * bytes)));
    }
    const results = outcomes.all();
    for (const [index, { id, text }] of stage.exchanges.entries()) {
      const blocks = text ? results.flatMap((result) => result.blocks[index]) : [];
      for await (const piece of this.read(blocks)) await show(id, piece);
      signal.throwIfAborted();
    }
    return results;
  }

  async *read(blocks: readonly Block[]): AsyncGenerator<Uint8Array> {
    for (let next = 0; next < blocks.length; ) {
      const some: Block[] = [];
      let size = 0;
      // One stage at a time, whose records are then ordered by their tasks alone.
      const fits = (block: Block): boolean =>
        size + sizeOf(block) <= FETCH_BYTES && readsOf([...some, block]).length === 1;
      while (next < blocks.length && (some.length === 0 || fits(blocks[next]))) {
        size += sizeOf(blocks[next]);
        some.push(blocks[next++]);
      }
      if (size === 0) continue;
      const sources = new Sources();
      const reads = sources.encode([readsOf(some)]);
      await this.application.request(['fetch', sources.stages, reads]);
      let fetched: Uint8Array[] = [];
      for await (const news of this.application.follow(this.signal)) fetched = news;
      const records = fetched.map((bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
      for (const record of records.sort((a, b) => headerOf(a).task - headerOf(b).task))
        yield record.subarray(RECORD_HEADER);
    }
  }

  release(exchange: number): void {
    for (const exchanges of this.kept.values()) exchanges.delete(exchange);
  }

  /** The application outlives it. An error that led here matters more than any of its own. */
  async close(): Promise<void> {
    for (const request of [['halt'], ['release', [...this.kept.keys()]]]) {
      await this.application.request(request).catch(() => {});
    }
  }

  private takeReleased(): number[] {
    const released = [...this.kept].flatMap(([stage, exchanges]) => (exchanges.size === 0 ? stage : []));
    for (const stage of released) this.kept.delete(stage);
    return released;
  }

  private shipped({ meter: _, ...stage }: Stage): ShippedStage {
    const timeZone = process.env.TZ ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
    return { ...stage, broadcasts: stage.broadcasts.map(readsOf), pool: this.pool, timeZone };
  }
}

function submission(stage: ShippedStage, tasks: readonly Task[]): Dynamic[] {
  const sources = new Sources();
  const works = tasks.map((task): Dynamic => {
    const shipped: ShippedTask = { ...task, inputs: task.inputs.map(readsOf) };
    return [v8().serialize(shipped), sources.encode(shipped.inputs), preferredHosts(task.splits)];
  });
  const broadcasts = sources.encode(stage.broadcasts);
  const partitions = Math.max(1, partitionOffsets(stage)[stage.exchanges.length]);
  return [stage.id, v8().serialize(stage), partitions, sources.stages, broadcasts, works];
}
