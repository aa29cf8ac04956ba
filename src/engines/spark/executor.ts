import { relayPrintedBy } from '../../catalog.ts';
import type { Stage, TextBlock } from '../../compile/stage.ts';
import { closeHosts, takeHostLogs } from '../../hosts/pool.ts';
import { closeSpillFile, createPool, type Pool, releasePages } from '../../runtime/blocks.ts';
import { runTask, unloadStage } from '../task/run-task.ts';
import { v8 } from '../v8.ts';
import { incomingFrames, LABEL, OutgoingFrames } from './frames.ts';
import { type Arrival, onArrival } from './luggage.ts';
import { type Outcome, partitionOffsets, type Report, type ShippedStage, type ShippedTask } from './records.ts';
import { Fetched, sendExchange } from './shuffle.ts';

/** Exchanges have numbers from 1 up. */
const [BROADCASTS, INPUTS] = [-1, -2];
/** Such a failure may be the machine's, so Spark tries the task again, perhaps elsewhere. */
const PASSING_FAULTS = ['child-failed', 'cannot-spill', 'file-error', 'file-server'];
const PRINTED_LENGTH = 1 << 16;

let printed = '';

/** The end of what users' code has printed, which goes to the driver with the task's result. */
function takePrinted(): string {
  const text = printed + takeHostLogs();
  printed = '';
  if (text.length < PRINTED_LENGTH) return text;
  return `[a task printed more, and this is the end of it]\n${text.slice(-PRINTED_LENGTH)}`;
}

/** One stage in one of an executor's Node processes. */
class LoadedStage {
  readonly pool: Pool;
  readonly shipped: ShippedStage;
  /** Where the next records go. */
  fetched: Fetched;
  private readonly broadcasts: Fetched;
  private stage: Stage | undefined;

  constructor(shipped: ShippedStage, previous: LoadedStage | undefined) {
    unloadStage();
    previous?.release(previous.shipped.environment.startedAt !== shipped.environment.startedAt);
    process.env.TZ = shipped.timeZone;
    this.shipped = shipped;
    this.pool = previous?.shipped.pool === shipped.pool ? previous.pool : createPool(shipped.pool);
    this.broadcasts = this.fetched = new Fetched(this.pool, BROADCASTS);
  }

  endBroadcasts(): void {
    this.stage = { ...this.shipped, broadcasts: this.broadcasts.blocksOf(this.shipped.broadcasts) };
    this.fetched = new Fetched(this.pool, INPUTS);
  }

  /** Sends the task's records, and gives what became of it. */
  run(shipped: ShippedTask, attempt: string, out: OutgoingFrames): Outcome {
    const { stage, pool } = this;
    if (stage === undefined) throw new Error('a task came before its stage');
    const task = shipped.index;
    const texts: TextBlock[] = [];
    try {
      const inputs = this.fetched.blocksOf(shipped.inputs);
      const result = runTask(stage, { ...shipped, inputs, attempt }, pool, (text) => texts.push(text));
      if ('diagnostic' in result) return { ...result, task };
      const { blocks, ...rest } = result;
      const offsets = partitionOffsets(stage);
      const tallies = stage.exchanges.map(({ id, buckets, text }, index) => {
        const own = text ? texts.flatMap(({ exchange, block }) => (exchange === id ? block : [])) : blocks[index];
        return sendExchange(out, pool, own, { task, firstPartition: offsets[index], buckets });
      });
      return { ...rest, printed: rest.printed + takeHostLogs(), task, tallies };
    } catch (error) {
      return { task, bug: error instanceof Error ? String(error.stack) : String(error) };
    } finally {
      this.fetched.release();
      this.fetched = new Fetched(pool, INPUTS);
      for (const { id } of stage.exchanges) {
        releasePages(pool, id);
        closeSpillFile(id);
      }
    }
  }

  private release(isOtherScript: boolean): void {
    this.broadcasts.release();
    closeSpillFile(this.shipped.environment.jobId);
    if (isOtherScript) closeHosts();
  }
}

/**
 * Why Spark should count the task as failed, if it should. No one hears the outcome of a task that only makes lost
 * records again, so its failure must not pass for a task with no records.
 */
function reasonToRetry(outcome: Outcome, isUnheard: boolean, hasRetries: boolean): string | undefined {
  if ('bug' in outcome) return isUnheard ? outcome.bug : undefined;
  if (!('diagnostic' in outcome)) return undefined;
  const { code, message } = outcome.diagnostic;
  return isUnheard || (hasRetries && PASSING_FAULTS.includes(code)) ? message : undefined;
}

/** The life of a Node process on a Spark executor. */
export function serveExecutor(): void {
  const arrival: Arrival = { root: process.argv[2], java: process.argv[3] };
  // Users' JavaScript is given another.
  const { exit } = process;
  const out = new OutgoingFrames();
  let loaded: LoadedStage | undefined;
  // The process has one core, so code that V8 optimises in the background would run unoptimised for longer.
  v8().setFlagsFromString('--no-concurrent-recompilation');
  relayPrintedBy((more) => {
    printed = (printed + more.printed).slice(-PRINTED_LENGTH);
  });
  for (const { label, bytes } of incomingFrames()) {
    // What is deserialised may keep a view of its bytes.
    const read = <Value>(from: number): Value => v8().deserialize(Buffer.from(bytes.subarray(from)));
    if (label === LABEL.stage) loaded = new LoadedStage(onArrival(read<ShippedStage>(0), arrival), loaded);
    else if (label === LABEL.endOfBroadcasts) loaded?.endBroadcasts();
    else if (label !== LABEL.run) loaded?.fetched.add(label, bytes);
    else if (loaded) {
      // StageRdd.java puts the attempt's number and two flags before the task.
      const outcome = loaded.run(read<ShippedTask>(10), String(bytes.readBigInt64BE(0)), out);
      const report: Report = { outcome, said: takePrinted() };
      const reason = reasonToRetry(outcome, bytes[8] === 1, bytes[9] === 1);
      if (reason === undefined) out.end(LABEL.outcome, v8().serialize(report));
      else out.end(LABEL.retry, Buffer.from(reason));
    }
  }
  exit(0);
}
