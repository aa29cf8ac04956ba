import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { hostFile } from '../../built.ts';
import type { Env } from '../machine.ts';
import { cacheFolder } from './cache.ts';

export const JAR_SETS = ['core', 'jython', 'jruby', 'groovy', 'orc', 'compiler'] as const;
export type JarSet = (typeof JAR_SETS)[number];

export interface Pin {
  readonly set: JarSet;
  /** From the root of a Maven repository. */
  readonly path: string;
  readonly size: number;
  readonly sha256: string;
}

export function pinsFile(): string {
  return hostFile('java/jars.tsv');
}

/** In the order of the class path. */
export function pinsOf(sets: readonly JarSet[]): Pin[] {
  const rows = readFileSync(pinsFile(), 'utf8').split('\n');
  return rows
    .map((row) => row.split('\t'))
    .flatMap(([name, path, size, sha256]) =>
      sets.filter((set) => set === name).map((set) => ({ set, path, size: Number(size), sha256 })),
    );
}

export function jarFolder(env: Env): string {
  return join(cacheFolder(env), 'jars');
}

/** A file has this name only once its hash has been checked. */
export function cachedPath({ path }: Pin, env: Env): string {
  return join(jarFolder(env), basename(path));
}

/** Undefined unless the whole set has been fetched. */
export function fetchedJars(set: JarSet, env: Env): string[] | undefined {
  const paths = pinsOf([set]).map((pin) => cachedPath(pin, env));
  return paths.length > 0 && paths.every((path) => existsSync(path)) ? paths : undefined;
}
