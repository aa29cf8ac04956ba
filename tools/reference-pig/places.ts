import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Java, Pig's jars and Pig's answers stay outside the tree. */
export function installed(...path: string[]): string {
  return resolve(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'trotter-reference-pig', ...path);
}

export function source(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

/** For a quick start, and for the settings under which the cases were recorded. */
export const JVM_OPTIONS = [
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-Xverify:none',
  '-Duser.timezone=UTC',
  '-Dfile.encoding=UTF-8',
];
