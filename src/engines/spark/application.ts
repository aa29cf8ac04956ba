import { builtFile } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { Channel } from '../../hosts/channel.ts';
import { HostProcess } from '../../hosts/pool.ts';
import { MB } from '../../runtime/heap.ts';
import type { Dynamic } from '../../values/value.ts';
import { endOfApplication, fitToShow } from './failures.ts';
import { afterLaunch, driverHost, type SparkSetting, settingsOf } from './launch.ts';
import { inOwnPlaces, ownFiles } from './own-files.ts';

/** What a Node process takes beside its budget. */
const NODE_BYTES = 128 * MB;
const POLL_MILLIS = 200;
/** Executors that were asked for together arrive within this time of each other. */
const ARRIVAL_MILLIS = 1000;
const PATIENCE_SECONDS = 20;
const NO_EXECUTORS =
  'it has granted no executor; check that its workers have the free cores and memory that spark.executor.* asks for';

/** One spark-submit. It starts with the first job, and runs one stage at a time until it is stopped. */
export class Application {
  private readonly setting: SparkSetting;
  private running: { readonly process: HostProcess; readonly channel: Channel } | undefined;
  private settings: ReadonlyMap<string, string> = new Map();
  private patience = PATIENCE_SECONDS;
  private reminder: NodeJS.Timeout | undefined;

  constructor(setting: SparkSetting) {
    this.setting = setting;
  }

  /** Starts it if it is not running, and gives the number of tasks that it can run at once. */
  async ready(properties: ReadonlyMap<string, string>, taskMemory: number, signal: AbortSignal): Promise<number> {
    signal.throwIfAborted();
    // A driver that is still starting hears no request.
    const kill = (): void => this.running?.process.kill();
    this.patience = Number(properties.get('trotter.spark.patience')) || PATIENCE_SECONDS;
    try {
      if (await this.hasEnded()) {
        this.discard();
        signal.addEventListener('abort', kill);
        await this.start(properties, taskMemory).catch((error) => {
          this.discard();
          throw error;
        });
        signal.removeEventListener('abort', kill);
        await this.awaitExecutors(signal);
      }
      const [, slots] = await this.request(['size']);
      return Number(slots);
    } finally {
      signal.removeEventListener('abort', kill);
      this.waitFor(undefined);
      signal.throwIfAborted();
    }
  }

  async request(values: readonly Dynamic[]): Promise<Dynamic[]> {
    if (this.running === undefined) throw new PigError('spark-failed', 'the Spark application has ended');
    const { channel, process } = this.running;
    try {
      return (await channel.requestLater(values)).rest();
    } catch (error) {
      if (!(error instanceof PigError)) throw error;
      const log = process.takeLog();
      if (channel.isBroken) this.discard();
      // A driver that has no application cannot say whether it has stopped.
      const isOver = values[0] === 'stopped' || (await this.hasEnded());
      throw fitToShow(isOver ? endOfApplication(error, log) : error, this.settings);
    }
  }

  /** Gives the news of the stage or the fetch that is running, a few times a second, until it ends. */
  async *follow(signal: AbortSignal): AsyncGenerator<Uint8Array[]> {
    try {
      for (let hasEnded = false; !hasEnded; ) {
        signal.throwIfAborted();
        const [ended, executors, ...news] = await this.request(['await', POLL_MILLIS]);
        hasEnded = ended === true;
        this.waitFor(executors === 0 ? NO_EXECUTORS : undefined);
        yield news as Uint8Array[];
      }
    } finally {
      this.waitFor(undefined);
    }
  }

  /** Lets the cluster record that the application has ended well. */
  async stop(): Promise<void> {
    await this.request(['stop']).catch(() => {});
    this.discard();
  }

  private async hasEnded(): Promise<boolean> {
    const [isStopped] = await this.request(['stopped']).catch(() => [true]);
    return isStopped === true;
  }

  /** Tells the user once if the same wait goes on for long. A busy cluster may rightly take hours. */
  private waitFor(reason: string | undefined): void {
    const { master, note } = this.setting;
    if (reason === undefined) {
      clearTimeout(this.reminder);
      this.reminder = undefined;
    } else {
      const tell = (): void => note?.(`still waiting for Spark at ${master}: ${reason}`);
      this.reminder ??= setTimeout(tell, this.patience * 1000);
    }
  }

  /** A job is cut into tasks for the executors that are there when it starts. */
  private async awaitExecutors(signal: AbortSignal): Promise<void> {
    for (let known = 0; ; ) {
      signal.throwIfAborted();
      const [executors, , growsOnDemand] = await this.request(['size']);
      if (growsOnDemand || /^local(\[|$)/.test(this.setting.master) || (known > 0 && executors === known)) return;
      known = Number(executors);
      this.waitFor(known === 0 ? NO_EXECUTORS : undefined);
      await new Promise((resolve) => setTimeout(resolve, known === 0 ? POLL_MILLIS : ARRIVAL_MILLIS));
    }
  }

  private discard(): void {
    this.running?.process.discard();
    this.running = undefined;
  }

  private async start(properties: ReadonlyMap<string, string>, taskMemory: number): Promise<void> {
    this.settings = settingsOf(properties);
    const host = driverHost(this.setting, this.settings);
    const driver = HostProcess.take(host);
    this.running = { process: driver, channel: new Channel(host, driver.child) };
    const installed = properties.get('trotter.spark.node');
    const megabytes = Math.ceil((taskMemory + NODE_BYTES) / MB);
    const program = [installed ?? process.execPath, installed === undefined, builtFile('executor.cjs')];
    this.waitFor('it has not accepted the application; check that it is running, and that its queue has room');
    await this.request(['start', afterLaunch(this.settings), megabytes, ...program]);
    this.waitFor(undefined);
    const node = inOwnPlaces(installed === undefined ? [process.execPath] : []);
    await this.request(['ship', new Map([...node, ...ownFiles()])]);
  }
}
