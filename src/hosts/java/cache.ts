import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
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

function unwritable(folder: string, error: unknown): PigError {
  return new PigError('cache-unwritable', `cannot write in '${folder}' (${(error as NodeJS.ErrnoException).code})`, {
    hint: 'set XDG_CACHE_HOME to a folder that you can write in',
  });
}

/** Lends an empty folder inside `parent`. */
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

/** No other run ever sees half of the file. */
export function writeWhole(path: string, bytes: Uint8Array): void {
  withScratch(dirname(path), (scratch) => {
    try {
      writeFileSync(join(scratch, 'new'), bytes);
      renameSync(join(scratch, 'new'), path);
    } catch (error) {
      throw unwritable(dirname(path), error);
    }
  });
}

export function bytesIfAny(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}
