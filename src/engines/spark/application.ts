import { join } from 'node:path';
import { builtFile } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { Channel, type Host } from '../../hosts/channel.ts';
import { type Env, namesIn } from '../../hosts/java/cache.ts';
import { compiledJar } from '../../hosts/java/compile.ts';
import { findJava } from '../../hosts/java/runtime.ts';
import { HostProcess } from '../../hosts/pool.ts';
import { MB } from '../../runtime/heap.ts';
import type { Dynamic } from '../../values/value.ts';
import { INSTALL_SPARK, sparkHome } from './installation.ts';
import { ownFiles } from './own-files.ts';

/** What a Node process takes beside its budget. */
const NODE_BYTES = 128 * MB;
/** spark-submit needs these before it starts the driver's JVM. The rest stay off its command line. */
const AT_LAUNCH = /^spark\.(driver\.(memory|extra\w+)|kerberos\.(principal|keytab))$/;

export interface SparkSetting {
  readonly master: string;
  readonly cwd: string;
  readonly env: Env;
}

function driverHost({ master, cwd, env }: SparkSetting, settings: ReadonlyMap<string, string>): Host {
  const home = sparkHome(env);
  const jars = namesIn(join(home, 'jars')).map((name) => join(home, 'jars', name));
  const jar = compiledJar(findJava(env), ['trotter/wire', 'trotter/spark'], jars, env);
  const early = [...settings].filter(([name]) => AT_LAUNCH.test(name)).flatMap((pair) => ['--conf', pair.join('=')]);
  const options = ['--master', master, '--deploy-mode', 'client', ...early, '--class', 'trotter.spark.Driver'];
  const words = [join(home, 'bin/spark-submit'), ...options, jar];
  // Spark's own test masters look for its Scala version in a source tree unless they are told.
  const scala = jars.map((path) => /scala-library-(2\.\d+)/.exec(path)?.[1]).find(Boolean);
  const own = { SPARK_HOME: home, SPARK_SCALA_VERSION: scala };
  return { name: 'Spark', missing: INSTALL_SPARK, session: 0, cwd, env: { ...env, ...own }, words, files: [] };
}

/** One spark-submit. It starts with the first job, and runs one stage at a time until it is stopped. */
export class Application {
  private readonly setting: SparkSetting;
  private running: { readonly process: HostProcess; readonly channel: Channel } | undefined;

  constructor(setting: SparkSetting) {
    this.setting = setting;
  }

  /** Starts it if it is not running, and gives the number of tasks that it can run at once. */
  async ready(properties: ReadonlyMap<string, string>, taskMemory: number, signal: AbortSignal): Promise<number> {
    const kill = (): void => this.running?.process.kill();
    signal.addEventListener('abort', kill);
    try {
      if (this.running === undefined) await this.start(properties, taskMemory);
      const [slots] = await this.request(['slots']);
      return Number(slots);
    } catch (error) {
      this.discard();
      signal.throwIfAborted();
      throw error;
    } finally {
      signal.removeEventListener('abort', kill);
    }
  }

  async request(values: readonly Dynamic[]): Promise<Dynamic[]> {
    if (this.running === undefined) throw new PigError('spark-failed', 'the Spark application has ended');
    const { channel } = this.running;
    try {
      return (await channel.requestLater(values)).rest();
    } finally {
      if (channel.isBroken) this.discard();
    }
  }

  /** The error that led here matters more than any of its own. */
  async cancel(): Promise<void> {
    await this.request(['cancel']).catch(() => {});
  }

  /** Lets the cluster record that the application has ended well. */
  async stop(): Promise<void> {
    await this.request(['stop']).catch(() => {});
    this.discard();
  }

  private discard(): void {
    this.running?.process.discard();
    this.running = undefined;
  }

  private async start(properties: ReadonlyMap<string, string>, taskMemory: number): Promise<void> {
    const settings = new Map([...properties].filter(([name]) => name.startsWith('spark.') && name !== 'spark.master'));
    const queue = properties.get('mapreduce.job.queuename') ?? properties.get('tez.queue.name');
    if (!settings.has('spark.app.name')) settings.set('spark.app.name', properties.get('job.name') ?? 'Trotter');
    if (queue && !settings.has('spark.yarn.queue')) settings.set('spark.yarn.queue', queue);
    const cores = Number(settings.get('spark.executor.cores') ?? 1);
    const usual = new Map([
      // Node's memory is outside the executor's heap.
      ['spark.executor.memoryOverhead', `${Math.ceil(384 + (cores * (taskMemory + NODE_BYTES)) / MB)}m`],
      // Records are compact already.
      ['spark.shuffle.compress', 'false'],
    ]);
    const host = driverHost(this.setting, settings);
    const process = HostProcess.take(host);
    this.running = { process, channel: new Channel(host, process.child) };
    const installed = properties.get('trotter.spark.node');
    const node = installed ?? globalThis.process.execPath;
    const files = installed === undefined ? [node, ...ownFiles()] : ownFiles();
    await this.request(['start', settings, usual, node, installed === undefined, builtFile('executor.cjs'), files]);
  }
}
