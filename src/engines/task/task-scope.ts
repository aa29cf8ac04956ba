import {
  implementationOf,
  loaderFor,
  type RecordReader,
  RecordWriter,
  recordReader,
  Streamer,
  type StreamUse,
  storerFor,
  type TaskContext,
} from '../../catalog.ts';
import { partName, type Stage, type Task, type TaskResult, type TextBlock } from '../../compile/stage.ts';
import { type Example, type Problem, Troubles } from '../../diagnostics/troubles.ts';
import { attemptFolder } from '../../fs/attempts.ts';
import { readWhole } from '../../fs/file-system.ts';
import { fileSystem } from '../../fs/files.ts';
import { listInputFiles } from '../../fs/locations.ts';
import { type Block, BlockStore, type Pool } from '../../runtime/blocks.ts';
import { ExchangeReader, exchangeWriter, type Partition } from '../../runtime/exchange.ts';
import type { Region } from '../../runtime/region.ts';
import { SpillFile, spilled } from '../../runtime/spill-file.ts';
import type { Allowance } from '../../runtime/spilled-run.ts';
import type { Call, Origin } from '../../values/signature.ts';
import { CountedCasts } from './counted-casts.ts';
import { metered } from './meter.ts';
import { seededRandom } from './random.ts';

/** Thrown to leave the loops of a task that needs no more rows. */
export const HAVE_ENOUGH = Symbol('have enough');

/** What generated code knows as `task`, and what functions know as their context. It serves one stage on one thread. */
export class TaskScope implements TaskContext {
  /** The place in the script that is running, as far as errors need it. */
  site = -1;
  /** The row of the reader's batch at which something was thrown. */
  row = -1;
  rowCounts: number[] = [];
  taskId = 0;
  rowsBefore = 0;
  inKeyOrder = false;
  readonly properties: ReadonlyMap<string, string>;
  readonly startedAt: number;
  readonly reader: RecordReader | undefined;
  random: () => number = Math.random;
  private readonly stage: Stage;
  private readonly blockStore: BlockStore;
  private readonly share: number;
  private readonly troubles = new Troubles();
  readonly casts = new CountedCasts(this.troubles, (address) => this.reader?.placeOf(address));
  private readonly writers: readonly Region[];
  private readonly stores: readonly RecordWriter[];
  private readonly inputReaders: ExchangeReader[] = [];
  private readonly spillFiles: SpillFile[] = [];
  private readonly streamers: Streamer[] = [];
  private readonly endings: { readonly site: number; readonly action: () => void }[] = [];
  private show: (text: TextBlock) => void = () => {};
  private written: Block[][] = [];
  private inputs: Task['inputs'] = [];
  private partitions: Partition[] = [];
  private partition: Partition | undefined;
  private attempt: string | undefined;
  private sinksWanting = 0;
  private spilledBefore = 0;

  constructor(stage: Stage, pool: Pool) {
    this.stage = stage;
    this.properties = stage.environment.properties;
    this.startedAt = stage.environment.startedAt;
    this.share = Math.floor(stage.environment.memory / Math.max(stage.holders, 1));
    const onRead = (bytes: number): unknown => stage.meter && Atomics.add(stage.meter, 0, BigInt(bytes));
    this.blockStore = new BlockStore(pool, stage.input ? () => {} : onRead);
    const { input } = stage;
    this.reader =
      input &&
      recordReader(loaderFor(input.format), {
        ...input,
        files: metered(fileSystem, onRead),
        properties: this.properties,
        report: (problem, example, count) => this.troubles.add(input.site, problem, example, count),
      });
    this.stores = stage.stores.map((store) => new RecordWriter(storerFor(store.format), fileSystem));
    this.writers = stage.exchanges.map((exchange, index) =>
      exchangeWriter(exchange, this.blockStore, this.share, (block) =>
        exchange.text ? this.show({ exchange: exchange.id, block }) : this.written[index].push(block),
      ),
    );
  }

  begin(task: Task, show: (text: TextBlock) => void): void {
    const { stage } = this;
    this.show = show;
    this.taskId = task.index;
    this.attempt = task.attempt;
    this.rowCounts = [];
    this.spilledBefore = spilled.bytes;
    this.rowsBefore = task.rowsBefore;
    this.inKeyOrder = task.inKeyOrder;
    this.inputs = task.inputs;
    this.partitions = task.partitions.toReversed();
    this.random = seededRandom(stage.environment.seed, stage.id, task.index);
    this.written = stage.exchanges.map(() => []);
    this.sinksWanting = stage.exchanges.length + stage.stores.length;
    this.reader?.open(task.splits);
    for (const [index, store] of stage.stores.entries()) {
      const number = store.firstPart + task.index;
      const name = partName(store.phase, number);
      const folder = task.attempt === undefined ? store.folder : attemptFolder(store.folder, task.attempt);
      this.stores[index].open({ ...store, folder, properties: this.properties, name, number, memory: this.share });
    }
  }

  finish(): TaskResult {
    for (const { site, action } of this.endings.splice(0)) {
      this.site = site;
      action();
    }
    this.site = -1;
    for (const writer of this.writers) writer.flush();
    const stored = this.stores.map((store) => store.close());
    return {
      blocks: this.written,
      stored,
      attempt: this.attempt,
      recordsRead: this.reader?.records ?? 0,
      rowCounts: this.rowCounts,
      bytesSpilled: spilled.bytes - this.spilledBefore,
      troubles: this.troubles.take(),
      printed: this.streamers.map((streamer) => streamer.close()).join(''),
    };
  }

  /** The input record that a failure came from, where that is known. */
  failedRecord(): Example | undefined {
    const isKnown = this.row >= 0 && this.stage.input?.sitesInScan.includes(this.site);
    return isKnown ? this.reader?.exampleAt(this.row) : undefined;
  }

  close(): void {
    for (const streamer of this.streamers) streamer.close();
    for (const file of this.spillFiles.splice(0)) file.close();
  }

  allowance(): Allowance {
    let file: SpillFile | undefined;
    const spillFile = (): SpillFile => {
      if (file === undefined) {
        file = new SpillFile();
        this.spillFiles.push(file);
      }
      return file;
    };
    return { bytes: this.share, spillFile };
  }

  exchange(index: number): Region {
    return this.writers[index];
  }

  store(index: number): RecordWriter {
    return this.stores[index];
  }

  streamer(use: StreamUse, scan: () => void): Streamer {
    const streamer = new Streamer(use, this, scan);
    this.streamers.push(streamer);
    return streamer;
  }

  broadcast(index: number): ExchangeReader {
    return new ExchangeReader(this.blockStore).open(this.stage.broadcasts[index]);
  }

  nextPartition(): boolean {
    this.partition = this.partitions.pop();
    return this.partition !== undefined;
  }

  input(index: number): ExchangeReader {
    this.inputReaders[index] ??= new ExchangeReader(this.blockStore);
    return this.inputReaders[index].open(this.inputs[index], this.partition);
  }

  /** One sink of the stage wants no more rows. */
  haveEnough(): void {
    if (--this.sinksWanting === 0) throw HAVE_ENOUGH;
  }

  implementation({ call, origin }: { call: Call; origin?: Origin }, site: number): unknown {
    this.site = site;
    return implementationOf(call, origin, this);
  }

  warn(message: string): void {
    this.report({ kind: 'function', message });
  }

  report(problem: Problem, example?: () => Example, count?: number): void {
    this.troubles.add(this.site, problem, example, count);
  }

  atEnd(action: () => void): void {
    this.endings.push({ site: this.site, action });
  }

  readFiles(location: string): Uint8Array[] {
    return listInputFiles(location, this.stage.environment.base).map((file) => readWhole(fileSystem, file));
  }
}
