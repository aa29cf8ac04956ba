import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { type Env, homeFolder } from '../machine.ts';

/** Where fetched jars and compiled hosts are kept. */
export function cacheFolder(env: Env): string {
  const base = env.XDG_CACHE_HOME;
  return join(base && isAbsolute(base) ? base : join(homeFolder(env), '.cache'), 'trotter');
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
