import { load } from '../../built.ts';
import type { Stage, Task, TaskFailure, TaskResult } from '../../compile/stage.ts';
import { preferredHosts } from '../../fs/locality.ts';
import type { Block } from '../../runtime/blocks.ts';
import { MB } from '../../runtime/heap.ts';
import type { Dynamic } from '../../values/value.ts';
import type { Engine, StageRun } from '../engine.ts';
import type { Application } from './application.ts';
import { forTravel } from './luggage.ts';
import { Outcomes } from './outcomes.ts';
import { readsOf, Sources } from './reads.ts';
import {
  headerOf,
  type Outcome,
  partitionOffsets,
  RECORD_HEADER,
  type ShippedStage,
  type ShippedTask,
} from './records.ts';

const POLL_MILLIS = 200;
const MIN_BLOCKS = 256;
/** Well below `spark.driver.maxResultSize`. */
const FETCH_BYTES = 32 * MB;

const v8 = (): typeof import('node:v8') => load('node:v8');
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

  constructor(application: Application, slots: number, poolBytes: number) {
    this.application = application;
    this.slots = slots;
    this.pool = poolBytes;
  }

  async run({ stage, tasks, signal, show, bytes }: StageRun): Promise<TaskResult[] | TaskFailure> {
    const { application } = this;
    signal.throwIfAborted();
    await application.request(['release', this.takeReleased()]);
    await application.request(['submit', ...this.submission(stage, tasks)]);
    this.kept.set(stage.id, new Set(stage.exchanges.map(({ id }) => id)));
    const outcomes = new Outcomes(stage, tasks.length, Math.max(MIN_BLOCKS, this.slots * 4));
    let hasEnded = false;
    try {
      for (let taken = 0; !hasEnded; ) {
        signal.throwIfAborted();
        const [ended, ...news] = await application.request(['await', POLL_MILLIS, taken]);
        taken += news.length;
        hasEnded = ended === true;
        for (const outcome of news.map((one): Outcome => v8().deserialize(one as Uint8Array))) {
          if ('bug' in outcome) throw new Error(`on an executor: ${outcome.bug}`);
          if ('diagnostic' in outcome) return outcome;
          outcomes.add(outcome);
        }
        stage.meter?.fill(BigInt(Math.round(outcomes.share * bytes)));
      }
    } finally {
      if (!hasEnded) await application.cancel();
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
      const fetched = (await this.application.request(['fetch', sources.stages, reads])) as Uint8Array[];
      const records = fetched.map((bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
      for (const record of records.sort((a, b) => headerOf(a).task - headerOf(b).task))
        yield record.subarray(RECORD_HEADER);
    }
  }

  release(exchange: number): void {
    for (const exchanges of this.kept.values()) exchanges.delete(exchange);
  }

  /** The application outlives it. */
  async close(): Promise<void> {
    await this.application.request(['release', [...this.kept.keys()]]).catch(() => {});
  }

  private takeReleased(): number[] {
    const released = [...this.kept].flatMap(([stage, exchanges]) => (exchanges.size === 0 ? stage : []));
    for (const stage of released) this.kept.delete(stage);
    return released;
  }

  private submission({ meter: _, ...stage }: Stage, tasks: readonly Task[]): Dynamic[] {
    const sources = new Sources();
    const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const { value, files } = forTravel<ShippedStage>({
      ...stage,
      broadcasts: stage.broadcasts.map(readsOf),
      pool: this.pool,
      timeZone,
    });
    const works = tasks.map((task): Dynamic => {
      const shipped: ShippedTask = { ...task, inputs: task.inputs.map(readsOf) };
      return [v8().serialize(shipped), sources.encode(shipped.inputs), preferredHosts(task.splits)];
    });
    const broadcasts = sources.encode(value.broadcasts);
    const partitions = Math.max(1, partitionOffsets(stage)[stage.exchanges.length]);
    return [stage.id, v8().serialize(value), files, partitions, sources.stages, broadcasts, works];
  }
}
