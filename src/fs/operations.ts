import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PigError } from '../diagnostics/diagnostic.ts';
import { attempt, systemCode } from './errors.ts';
import { localFileSystem } from './local.ts';
import { isWithin, stagingSuffix } from './paths.ts';

const CHUNK_BYTES = 1 << 16;

function lookUp(path: string, stat: typeof fs.statSync): fs.Stats | undefined {
  return attempt('read', path, () => {
    try {
      return stat(path, { throwIfNoEntry: false });
    } catch (error) {
      if (systemCode(error) === 'ENOTDIR') return undefined;
      throw error;
    }
  });
}

/** Follows symbolic links. Undefined when nothing is there. */
export function statusOf(path: string): fs.Stats | undefined {
  return lookUp(path, fs.statSync);
}

/** True also for a symbolic link that leads nowhere. */
export function exists(path: string): boolean {
  return lookUp(path, fs.lstatSync) !== undefined;
}

export function isFolder(path: string): boolean {
  return statusOf(path)?.isDirectory() ?? false;
}

/** Sorted, and without outputs that are still being written. */
export function namesIn(folder: string): string[] {
  const names = attempt('list', folder, () => fs.readdirSync(folder));
  return names.filter((name) => stagingSuffix(name) === undefined).sort();
}

export function childrenOf(folder: string): string[] {
  return namesIn(folder).map((name) => join(folder, name));
}

export interface Entry {
  readonly path: string;
  readonly status: fs.Stats;
}

/** Visits a path and all below it, parents first. Follows symbolic links, but not round a loop. */
export function walk(path: string, visit: (entry: Entry) => void, skips?: (name: string) => boolean): void {
  const descend = (at: string, above: readonly fs.Stats[]): void => {
    const status = statusOf(at);
    if (status === undefined) return;
    if (status.isDirectory() && above.some(({ ino, dev }) => ino === status.ino && dev === status.dev)) return;
    visit({ path: at, status });
    if (!status.isDirectory()) return;
    const inside = [...above, status];
    for (const name of namesIn(at)) if (!skips?.(name)) descend(join(at, name), inside);
  };
  descend(path, []);
}

export function readText(path: string): string {
  return attempt('read', path, () => fs.readFileSync(path, 'utf8'));
}

export function writeText(path: string, text: string): void {
  attempt('write', path, () => fs.writeFileSync(path, text));
}

/** Each chunk is valid until the next is asked for. */
export function* chunksOf(path: string, start = 0): Generator<Uint8Array> {
  const reader = localFileSystem.open(path);
  try {
    const chunk = new Uint8Array(CHUNK_BYTES);
    for (let position = start; ; position += CHUNK_BYTES) {
      const count = reader.read(chunk, 0, CHUNK_BYTES, position);
      if (count > 0) yield chunk.subarray(0, count);
      if (count < CHUNK_BYTES) return;
    }
  } finally {
    reader.close();
  }
}

/** Makes missing parents too. Returns the highest folder that it made. */
export function makeFolder(path: string): string | undefined {
  return attempt('make the folder', path, () => fs.mkdirSync(path, { recursive: true }));
}

/** Removes a file or a whole folder, if it is there. A path from a script must pass `checkRemovable` first. */
export function remove(path: string): void {
  attempt('remove', path, () => fs.rmSync(path, { recursive: true, force: true }));
}

/** The path with symbolic links resolved, as far as it exists. */
export function realPath(path: string): string {
  if (statusOf(path) !== undefined) return attempt('read', path, () => fs.realpathSync.native(path));
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

function checkOutside(verb: string, from: string, to: string): void {
  if (isWithin(realPath(to), realPath(from))) throw new PigError('file-error', `cannot ${verb} '${from}' into itself`);
}

/** Copies a file or a whole folder, over any files at `to`. */
export function copy(from: string, to: string): void {
  checkOutside('copy', from, to);
  makeFolder(dirname(to));
  walk(from, ({ path, status }) => {
    const target = to + path.slice(from.length);
    if (status.isDirectory()) makeFolder(target);
    else attempt(`copy '${path}' to`, target, () => fs.copyFileSync(path, target));
  });
}

export function move(from: string, to: string): void {
  checkOutside('move', from, to);
  makeFolder(dirname(to));
  attempt(`move '${from}' to`, to, () => {
    try {
      fs.renameSync(from, to);
    } catch (error) {
      if (systemCode(error) !== 'EXDEV') throw error;
      copy(from, to);
      remove(from);
    }
  });
}
