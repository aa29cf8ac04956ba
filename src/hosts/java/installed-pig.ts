import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { load } from '../../built.ts';
import { type Env, namesIfAny } from '../machine.ts';
import { isProgram, programOnPath } from './runtime.ts';

/** Such as `pig-0.18.0-core-h3.jar`, `pig-0.12.1-withouthadoop.jar` or a vendor's `pig.jar`. */
const PIG_JAR = /^pig(?!.*-(?:sources|javadoc|tests|smoketests)\b)(?:-\d.*|-withouthadoop.*|-core.*)?\.jar$/;
const LOG_BINDING = /^(?:slf4j-(?:log4j12|reload4j|simple)|log4j-slf4j-impl)-/;
const HADOOP_JAR = /^hadoop-(?:common|core|client-api)(?:-\d.*)?\.jar$/;

/** `hadoop classpath` is slow, so it runs once. */
const answers = new WeakMap<Env, string[] | undefined>();

export function jarsIn(folder: string): string[] {
  return namesIfAny(folder)
    .filter((name) => /\.jar$/i.test(name))
    .map((name) => join(folder, name));
}

/** The entries of a class path, as absolute paths, with each `folder/*` replaced by its jars as Java does. */
export function classPathEntries(text: string, base: string): string[] {
  const entries = text.split(delimiter).filter(Boolean);
  return entries
    .map((entry) => resolve(base, entry))
    .flatMap((entry) => (basename(entry) === '*' ? jarsIn(dirname(entry)) : [entry]));
}

export function hasJar(jars: readonly string[], name: RegExp): boolean {
  return jars.some((jar) => name.test(basename(jar)));
}

function askHadoop(env: Env): string[] | undefined {
  const homes = [env.HADOOP_HOME, env.HADOOP_PREFIX].flatMap((home) => (home ? resolve(home, 'bin/hadoop') : []));
  const program = homes.find(isProgram) ?? programOnPath('hadoop', env);
  if (program === undefined) return undefined;
  const { spawnSync } = load<typeof import('node:child_process')>('node:child_process');
  const { stdout } = spawnSync(program, ['classpath'], { env, encoding: 'utf8' });
  const entries = classPathEntries(stdout?.trim().split('\n').at(-1) ?? '', '/');
  return hasJar(entries, HADOOP_JAR) ? entries : undefined;
}

/** The class path of the Hadoop in `HADOOP_HOME` or on `PATH`, with its configuration folder. */
export function installedHadoop(env: Env): string[] | undefined {
  if (!answers.has(env)) answers.set(env, askHadoop(env));
  return answers.get(env);
}

/** A distribution has a jar for each line of Hadoop, and up to 0.13 one more that holds Hadoop 1 itself. */
function bestPigJar(jars: readonly string[], line: string): string | undefined {
  const rank = (jar: string): number =>
    Number(jar.endsWith(`-h${line}.jar`)) * 2 + Number(/-(?:core|withouthadoop)/.test(basename(jar)));
  return jars.filter((jar) => PIG_JAR.test(basename(jar))).sort((a, b) => rank(b) - rank(a))[0];
}

/** The jars of Pig and of Hadoop, if `PIG_HOME` holds Pig. It may well be Trotter's own prefix instead. */
export function installedPig(env: Env): string[] | undefined {
  if (!env.PIG_HOME) return undefined;
  const home = resolve(env.PIG_HOME);
  const under = (...folders: string[]): string[] => folders.flatMap((folder) => jarsIn(join(home, folder)));
  const candidates = under('.', 'lib');
  if (!hasJar(candidates, PIG_JAR)) return undefined;
  const libraries = under('lib', 'contrib/piggybank/java').filter((jar) => !PIG_JAR.test(basename(jar)));
  const bundled = (): string[] | undefined =>
    ['3', '2', '1'].map((line) => under(`lib/hadoop${line}-runtime`)).find((jars) => jars.length > 0);
  const hadoop = hasJar(libraries, HADOOP_JAR) ? libraries : (installedHadoop(env) ?? bundled());
  if (hadoop === undefined) return undefined;
  const lines = hadoop.map((jar) => /^hadoop-(?:common|core|client-api)-(\d)/.exec(basename(jar))?.[1]);
  const line = lines.find(Boolean) ?? '2';
  const jars = [...new Set([bestPigJar(candidates, line) ?? [], libraries, under(`lib/h${line}`), hadoop].flat())];
  // SLF4J complains at every start if it finds more than one.
  const spare = jars.filter((jar) => LOG_BINDING.test(basename(jar))).slice(1);
  return jars.filter((jar) => !spare.includes(jar));
}
