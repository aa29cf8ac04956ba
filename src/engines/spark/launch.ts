import { join } from 'node:path';
import type { Host } from '../../hosts/channel.ts';
import { compiledJar } from '../../hosts/java/compile.ts';
import { findJava } from '../../hosts/java/runtime.ts';
import { type Env, namesIfAny } from '../../hosts/machine.ts';
import { INSTALL_SPARK, sparkHome } from './installation.ts';

/** spark-submit acts on these before it starts the driver. The rest stay off its command line. */
const AT_LAUNCH =
  /^spark\.(driver\.(memory|extra\w+|defaultJavaOptions)|kerberos\.(principal|keytab)|jars(\.\w+)?|files|archives)$/;
/** As on the executors. See Driver.java. */
const QUICK_COMPILER = '-XX:TieredStopAtLevel=1';
const FIXED = ['spark.master', 'spark.submit.deployMode'];

export interface SparkSetting {
  readonly master: string;
  readonly cwd: string;
  readonly env: Env;
  /** Is told when Spark keeps a job waiting. */
  note?(text: string): void;
}

/** Spark's settings among a script's properties. */
export function settingsOf(properties: ReadonlyMap<string, string>): Map<string, string> {
  const settings = new Map([...properties].filter(([name]) => name.startsWith('spark.') && !FIXED.includes(name)));
  const queue = properties.get('mapreduce.job.queuename') ?? properties.get('tez.queue.name');
  if (!settings.has('spark.app.name')) settings.set('spark.app.name', properties.get('job.name') ?? 'Trotter');
  if (queue && !settings.has('spark.yarn.queue')) settings.set('spark.yarn.queue', queue);
  return settings;
}

export function afterLaunch(settings: ReadonlyMap<string, string>): Map<string, string> {
  return new Map([...settings].filter(([name]) => !AT_LAUNCH.test(name)));
}

export function driverHost({ master, cwd, env }: SparkSetting, settings: ReadonlyMap<string, string>): Host {
  const home = sparkHome(env);
  const jars = namesIfAny(join(home, 'jars')).map((name) => join(home, 'jars', name));
  const jar = compiledJar(findJava(env), ['trotter/wire', 'trotter/spark'], jars, env);
  const early = [...settings].filter(([name]) => AT_LAUNCH.test(name)).flatMap((pair) => ['--conf', pair.join('=')]);
  const options = ['--master', master, '--deploy-mode', 'client', ...early, '--class', 'trotter.spark.Driver'];
  const words = [join(home, 'bin/spark-submit'), ...options, jar];
  // Spark's own test masters look for its Scala version in a source tree unless they are told.
  const scala = jars.map((path) => /scala-library-(2\.\d+)/.exec(path)?.[1]).find(Boolean);
  const own = {
    SPARK_HOME: home,
    SPARK_SCALA_VERSION: scala,
    SPARK_SUBMIT_OPTS: `${QUICK_COMPILER} ${env.SPARK_SUBMIT_OPTS ?? ''}`,
  };
  return { name: 'Spark', missing: INSTALL_SPARK, session: 0, cwd, env: { ...env, ...own }, words, files: [] };
}
