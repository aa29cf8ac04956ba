import * as fs from 'node:fs';
import { PigError } from '../diagnostics/diagnostic.ts';
import { attempt, systemCode } from './errors.ts';
import type { FileStatus } from './file-system.ts';
import { fileSystem } from './files.ts';
import { isWithin, stagingSuffix } from './paths.ts';
import { RemoteWriter, remoteListing, remoteStatus } from './remote.ts';
import { request } from './requests.ts';
import { basename, dirname, isRemote, join, relative, serviceOf, splitUrl } from './urls.ts';

const CHUNK_BYTES = 1 << 16;
const REMOTE_CHUNK_BYTES = 1 << 20;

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
export function statusOf(path: string): FileStatus | undefined {
  return isRemote(path) ? remoteStatus(path) : lookUp(path, fs.statSync);
}

/** True also for a symbolic link that leads nowhere. */
export function exists(path: string): boolean {
  return (isRemote(path) ? remoteStatus(path) : lookUp(path, fs.lstatSync)) !== undefined;
}

export function isFolder(path: string): boolean {
  return statusOf(path)?.isDirectory() ?? false;
}

/** Sorted, and without outputs that are still being written. */
export function namesIn(folder: string): string[] {
  if (isRemote(folder)) return foundIn(folder).map(({ path }) => basename(path));
  const names = attempt('list', folder, () => fs.readdirSync(folder));
  return names.filter((name) => stagingSuffix(name) === undefined).sort();
}

/** A path that exists. A remote listing gives its status too, which saves a request for each file. */
export interface Found {
  readonly path: string;
  readonly status?: FileStatus;
}

export interface Entry extends Found {
  readonly status: FileStatus;
}

export const statusOfFound = ({ path, status }: Found): FileStatus | undefined => status ?? statusOf(path);
export const isFoundFolder = (found: Found): boolean => statusOfFound(found)?.isDirectory() ?? false;

export function find(path: string): Found | undefined {
  if (!isRemote(path)) return exists(path) ? { path } : undefined;
  const status = remoteStatus(path);
  return status && { path, status };
}

/** The children of a folder, as `namesIn` has them. */
export function foundIn(folder: string): Found[] {
  if (!isRemote(folder)) return namesIn(folder).map((name) => ({ path: join(folder, name) }));
  const listing = remoteListing(folder).filter(([name]) => stagingSuffix(name) === undefined);
  // An object's key may have such parts, which would lead out of the folder.
  return listing.flatMap(([name, status]) => (/^\.{0,2}$/.test(name) ? [] : { path: join(folder, name), status }));
}

/** Visits a path and all below it, parents first. Follows symbolic links, but not round a loop. */
export function walk(root: string | Found, visit: (entry: Entry) => void, skips?: (name: string) => boolean): void {
  const descend = (found: Found, above: readonly FileStatus[]): void => {
    const status = statusOfFound(found);
    if (status === undefined) return;
    const isSame = ({ ino, dev }: FileStatus): boolean => ino !== undefined && ino === status.ino && dev === status.dev;
    if (status.isDirectory() && above.some(isSame)) return;
    visit({ path: found.path, status });
    if (!status.isDirectory()) return;
    const inside = [...above, status];
    for (const child of foundIn(found.path)) if (!skips?.(basename(child.path))) descend(child, inside);
  };
  descend(typeof root === 'string' ? { path: root } : root, []);
}

export function readText(path: string): string {
  if (isRemote(path)) return Buffer.concat(Array.from(chunksOf(path), (chunk) => chunk.slice())).toString();
  return attempt('read', path, () => fs.readFileSync(path, 'utf8'));
}

export function writeText(path: string, text: string): void {
  if (isRemote(path)) writeChunks(path, [Buffer.from(text)]);
  else attempt('write', path, () => fs.writeFileSync(path, text));
}

export function writeChunks(path: string, chunks: Iterable<Uint8Array>, mode: 'replace' | 'append' = 'replace'): void {
  const writer = fileSystem.create(path, mode);
  try {
    for (const chunk of chunks) writer.write(chunk, 0, chunk.length);
  } catch (error) {
    if (writer instanceof RemoteWriter) writer.abandon();
    throw error;
  } finally {
    writer.close();
  }
}

/** Each chunk is valid until the next is asked for. */
export function* chunksOf(path: string, start = 0): Generator<Uint8Array> {
  const reader = fileSystem.open(path);
  try {
    const chunk = new Uint8Array(isRemote(path) ? REMOTE_CHUNK_BYTES : CHUNK_BYTES);
    for (let position = start; ; position += chunk.length) {
      const count = reader.read(chunk, 0, chunk.length, position);
      if (count > 0) yield chunk.subarray(0, count);
      if (count < chunk.length) return;
    }
  } finally {
    reader.close();
  }
}

/** Makes missing parents too. Returns the highest local folder that it made. */
export function makeFolder(path: string): string | undefined {
  if (isRemote(path)) return void request('mkdirs', path);
  return attempt('make the folder', path, () => fs.mkdirSync(path, { recursive: true }));
}

/** Removes a file or a whole folder, if it is there. A path from a script must pass `checkRemovable` first. */
export function remove(path: string): void {
  if (isRemote(path)) request('remove', path);
  else attempt('remove', path, () => fs.rmSync(path, { recursive: true, force: true }));
}

/** The path with symbolic links resolved, as far as it exists. */
export function realPath(path: string): string {
  if (isRemote(path)) return path;
  if (statusOf(path) !== undefined) return attempt('read', path, () => fs.realpathSync.native(path));
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

function checkOutside(verb: string, from: string, to: string): void {
  if (isWithin(realPath(to), realPath(from))) throw new PigError('file-error', `cannot ${verb} '${from}' into itself`);
}

/** As in Hadoop, a file on HDFS gets its name once it is whole. */
function copyAcross(from: string, to: string): void {
  const partial = serviceOf(to) === 'hadoop' ? `${to}._COPYING_` : to;
  if (isFolder(to)) throw new PigError('file-error', `cannot write '${to}': it is a folder`);
  writeChunks(partial, chunksOf(from));
  if (partial === to) return;
  remove(to);
  request('rename', partial, to);
}

/** Copies a file or a whole folder, over any files at `to`. */
export function copy(from: string, to: string): void {
  checkOutside('copy', from, to);
  if (!isRemote(to)) makeFolder(dirname(to));
  walk(from, ({ path, status }) => {
    const target = join(to, relative(from, path));
    if (status.isDirectory()) makeFolder(target);
    else if (isRemote(from) || isRemote(to)) copyAcross(path, target);
    else attempt(`copy '${path}' to`, target, () => fs.copyFileSync(path, target));
  });
}

function moveRemotely(from: string, to: string): void {
  if (splitUrl(from)[0] !== splitUrl(to)[0]) {
    copy(from, to);
    remove(from);
  } else if (exists(to)) {
    throw new PigError('file-exists', `cannot move '${from}' to '${to}': a file of that name is in the way`);
  } else {
    if (serviceOf(to) === 'hadoop') makeFolder(dirname(to));
    request('rename', from, to);
  }
}

export function move(from: string, to: string): void {
  checkOutside('move', from, to);
  (isRemote(from) || isRemote(to) ? moveRemotely : moveLocally)(from, to);
}

function moveLocally(from: string, to: string): void {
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
