import { delimiter } from 'node:path';
import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Host } from '../../hosts/channel.ts';
import { compiledJar } from '../../hosts/java/compile.ts';
import { jvmFlags } from '../../hosts/java/flags.ts';
import { hasJar, installedPig } from '../../hosts/java/installed-pig.ts';
import { fetchedJars, type JarSet } from '../../hosts/java/pins.ts';
import { findJava, INSTALL_JAVA } from '../../hosts/java/runtime.ts';
import { siteFolders } from '../../hosts/java/site-folders.ts';
import type { Env } from '../../hosts/machine.ts';
import type { Setting } from '../setting.ts';

export type Extra = 'jython' | 'jruby' | 'groovy' | 'orc';

/** What each is called, and the jar that shows that a class path has it. */
const EXTRAS: Readonly<Record<Extra, readonly [title: string, jar: RegExp]>> = {
  jython: ['Jython', /^jython/],
  jruby: ['JRuby', /^jruby/],
  groovy: ['Groovy', /^groovy/],
  orc: ['Hive and ORC', /^hive-exec/],
};

/** A session looks for Java and the jars once, since every call of a function asks for its host. */
const hosts = new WeakMap<Setting, Host>();

function missingJars(title: string, set: JarSet, env: Env): PigError {
  const command = `'pig --fetch-jars${set === 'core' ? '' : ` ${set}`}'`;
  const other = env.PIG_HOME ? `; PIG_HOME (${env.PIG_HOME}) lacks them` : ', or set PIG_HOME to an Apache Pig';
  return new PigError('jars-not-found', `this needs the jars of ${title}, which are not on this machine`, {
    hint: `run ${command} to get them from Maven Central${other}`,
  });
}

/**
 * Adds every extra that has been fetched, so that one JVM serves a whole script. The order settles who wins: JRuby needs
 * its own ASM but must not replace Pig's Joda, and Hive's jar holds copies of libraries that Hadoop cannot use.
 */
function withExtras(core: readonly string[], env: Env): string[] {
  const fetched = (...sets: Extra[]): string[] => sets.flatMap((set) => fetchedJars(set, env) ?? []);
  const first = core.filter((jar) => hasJar([jar], /^(pig|hadoop|joda-time)/));
  return [...new Set([...first, ...fetched('jython', 'jruby', 'groovy'), ...core, ...fetched('orc')])];
}

function newHost({ env, cwd, session }: Setting, wanted: JarSet): Host {
  const java = findJava(env);
  const core = installedPig(env) ?? fetchedJars('core', env);
  if (core === undefined) throw missingJars('Pig and Hadoop', wanted, env);
  const own = compiledJar(java, ['trotter/wire', 'trotter/site', 'trotter/pig'], core, env);
  const files = [...new Set([own, ...siteFolders(env), ...withExtras(core, env)])];
  const words = [java.program, ...jvmFlags(java, env), '-cp', files.join(delimiter), 'trotter.pig.Main'];
  return { name: 'Java', missing: INSTALL_JAVA, session, cwd, env, words, files };
}

/** The JVM that runs users' classes and scripts. Throws if Java, or a jar that it needs, is missing. */
export function pigHost(setting: Setting, extras: readonly Extra[] = []): Host {
  const host = hosts.get(setting) ?? newHost(setting, extras.at(0) ?? 'core');
  const lacking = extras.find((extra) => !hasJar(host.files, EXTRAS[extra][1]));
  if (lacking === undefined) {
    hosts.set(setting, host);
    return host;
  }
  // In the shell, the user may fetch them and try again.
  if (hosts.delete(setting)) return pigHost(setting, extras);
  throw missingJars(EXTRAS[lacking][0], lacking, setting.env);
}
