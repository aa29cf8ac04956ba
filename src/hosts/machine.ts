// Looking for what is installed on this machine, where a missing file is no fault.
import { readdirSync, readFileSync } from 'node:fs';
import { load } from '../built.ts';

export type Env = Readonly<Record<string, string | undefined>>;

export function homeFolder(env: Env): string {
  return env.HOME || load<typeof import('node:os')>('node:os').homedir();
}

/** Sorted, and none if the folder cannot be read. */
export function namesIfAny(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

export function bytesIfAny(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}
