import { basename } from 'node:path';
import { PigError } from '../diagnostics/diagnostic.ts';
import { type Fetching, fetchJars } from '../hosts/java/fetch.ts';
import { mavenRepository } from '../hosts/java/maven.ts';
import { JAR_SETS, type JarSet, jarFolder, pinsOf } from '../hosts/java/pins.ts';
import { findJava } from '../hosts/java/runtime.ts';
import type { Env } from '../hosts/machine.ts';
import { EXIT } from './exit-codes.ts';
import type { CommandIo } from './io.ts';

function setsNamed(word: string): readonly JarSet[] {
  const sets = JAR_SETS.filter((set) => word === 'all' || word === set);
  if (sets.length > 0) return sets;
  throw new PigError('bad-option', `there is no set of jars '${word}'`, {
    hint: `the sets are ${JAR_SETS.join(', ')} and all`,
  });
}

function hasJavac(env: Env): boolean {
  try {
    return findJava(env).compiler !== undefined;
  } catch (error) {
    if (error instanceof PigError) return false;
    throw error;
  }
}

const megabytes = (bytes: number): string => `${Math.max(0.1, bytes / 1e6).toFixed(1)} MB`;

/** `pig --fetch-jars`. Every set needs `core`, and a machine with no JDK needs `compiler` too. */
export async function runFetch(words: readonly string[], { env, signal, stderr }: CommandIo): Promise<number> {
  const sets = new Set<JarSet>(['core', ...words.flatMap(setsNamed)]);
  if (!hasJavac(env)) sets.add('compiler');
  const pins = pinsOf([...sets]);
  const onJar: Fetching['onJar'] = ({ path, size }, how) => stderr(`${how} ${basename(path)} (${megabytes(size)})\n`);
  await fetchJars(pins, { repository: mavenRepository(env), env, signal, onJar });
  const total = megabytes(pins.reduce((sum, { size }) => sum + size, 0));
  stderr(`The ${pins.length} jars of ${[...sets].join(', ')} (${total}) are in ${jarFolder(env)}\n`);
  return EXIT.success;
}
