import { accessSync, constants, readFileSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { load } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Env } from '../machine.ts';

const OLDEST = 8;

export const INSTALL_JAVA =
  "install Java 8 to 21, as with 'apt install default-jdk-headless' or 'brew install openjdk@17', or set JAVA_HOME";

export interface Java {
  readonly program: string;
  /** Absent in a JRE. */
  readonly compiler: string | undefined;
  /** Such as 8 or 17. */
  readonly version: number;
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function programOnPath(name: string, env: Env): string | undefined {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isProgram);
}

function majorIn(text: string): number {
  return Number(/(?:JAVA_VERSION=|version )"(?:1\.)?(\d+)/.exec(text)?.[1]);
}

/** Asking the program starts a JVM, so the file that describes the installation comes first. */
function versionOf(program: string, homes: readonly string[], env: Env): number {
  for (const home of homes) {
    try {
      return majorIn(readFileSync(join(home, 'release'), 'utf8'));
    } catch {
      // Wrappers and some packages have no such file.
    }
  }
  const { spawnSync } = load<typeof import('node:child_process')>('node:child_process');
  return majorIn(spawnSync(program, ['-version'], { env, encoding: 'utf8' }).stderr ?? '');
}

/** The Java of `JAVA_HOME`, or else the one on `PATH`. */
export function findJava(env: Env): Java {
  const absent = (why: string): PigError =>
    new PigError('java-not-found', `this needs Java, and ${why}`, { hint: INSTALL_JAVA });
  const program = env.JAVA_HOME ? resolve(env.JAVA_HOME, 'bin/java') : programOnPath('java', env);
  if (program === undefined) throw absent('there is none on PATH');
  if (!isProgram(program)) throw absent(`JAVA_HOME has no '${program}'`);
  const home = dirname(dirname(realpathSync(program)));
  // A JDK 8 keeps its runtime in a folder of its own.
  const homes = home.endsWith('/jre') ? [home, dirname(home)] : [home];
  const version = versionOf(program, homes, env);
  if (Number.isNaN(version)) throw absent(`'${program}' does not run`);
  if (version < OLDEST) throw absent(`'${program}' is Java ${version}, which is too old`);
  return { program, version, compiler: homes.map((folder) => join(folder, 'bin/javac')).find(isProgram) };
}
