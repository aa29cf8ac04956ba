import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { load } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';

export type Env = Readonly<Record<string, string | undefined>>;

export function homeFolder(env: Env): string {
  return env.HOME || load<typeof import('node:os')>('node:os').homedir();
}

/** Where fetched jars and compiled hosts are kept. */
export function cacheFolder(env: Env): string {
  const base = env.XDG_CACHE_HOME;
  return join(base && isAbsolute(base) ? base : join(homeFolder(env), '.cache'), 'trotter');
}

/** Sorted, and none if the folder cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

export function makeCacheFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw unwritable(folder, error);
  }
}

export function unwritable(folder: string, error: unknown): PigError {
  return new PigError('cache-unwritable', `cannot write in '${folder}' (${(error as NodeJS.ErrnoException).code})`, {
    hint: 'set XDG_CACHE_HOME to a folder that you can write in',
  });
}

/** Lends a folder inside `parent`, from which a finished file can be renamed, so that no other run sees half of it. */
export function withScratch(parent: string, work: (scratch: string) => void): void {
  let scratch: string;
  try {
    mkdirSync(parent, { recursive: true });
    scratch = mkdtempSync(join(parent, 'scratch-'));
  } catch (error) {
    throw unwritable(parent, error);
  }
  try {
    work(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
