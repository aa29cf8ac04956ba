import { closeSync, ftruncateSync, openSync, readSync, unlinkSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { load } from '../built.ts';
import { PigError } from '../diagnostics/diagnostic.ts';
import { u8 } from './heap.ts';

const spillFolder = (): string => load<typeof import('node:os')>('node:os').tmpdir();

function spillError(error: unknown): PigError {
  const { code, message } = error as NodeJS.ErrnoException;
  const reason = code === 'ENOSPC' || code === 'EDQUOT' ? 'the disk is full' : message;
  return new PigError('cannot-spill', `cannot write temporary data in ${spillFolder()}: ${reason}`, {
    hint: 'set TMPDIR to a folder with more room, or raise --memory',
  });
}

const newName = (): string =>
  join(spillFolder(), `trotter-${load<typeof import('node:crypto')>('node:crypto').randomUUID()}`);

function create(path: string, isNameless: boolean): number {
  try {
    const descriptor = openSync(path, 'wx+', 0o600);
    if (isNameless) unlinkSync(path);
    return descriptor;
  } catch (error) {
    throw spillError(error);
  }
}

/** The bytes that this thread has ever spilled. */
export const spilled = { bytes: 0 };

/** Holds what does not fit in memory. It has no name once it is open, so it goes however the process ends. */
export class SpillFile {
  readonly descriptor = create(newName(), true);
  private size = 0;

  /** Gives the position of the bytes. */
  append(start: number, end: number, bytes: Uint8Array = u8): number {
    const position = this.size;
    try {
      for (let at = start; at < end; ) at += writeSync(this.descriptor, bytes, at, end - at, position + at - start);
    } catch (error) {
      throw spillError(error);
    }
    this.size += end - start;
    spilled.bytes += end - start;
    return position;
  }

  clear(): void {
    if (this.size > 0) ftruncateSync(this.descriptor);
    this.size = 0;
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

/** A spill file that another process can open. */
export class SharedSpillFile {
  readonly path: string;
  private readonly descriptor: number;
  private readonly name = newName();

  constructor() {
    // Linux can name an open file that has been removed, and elsewhere it must keep its name.
    const isLinux = process.platform === 'linux';
    this.descriptor = create(this.name, isLinux);
    this.path = isLinux ? `/proc/${process.pid}/fd/${this.descriptor}` : this.name;
  }

  write(bytes: Uint8Array): void {
    try {
      writeFileSync(this.descriptor, bytes);
    } catch (error) {
      throw spillError(error);
    }
    spilled.bytes += bytes.length;
  }

  close(): void {
    closeSync(this.descriptor);
    if (this.path === this.name) unlinkSync(this.name);
  }
}

/** Any thread may read a spill file, by its descriptor. */
export function readSpilled(
  descriptor: number,
  position: number,
  length: number,
  into: Uint8Array,
  offset: number,
): void {
  for (let done = 0; done < length; ) {
    const count = readSync(descriptor, into, offset + done, length - done, position + done);
    if (count === 0) throw new Error('a spill file ends early');
    done += count;
  }
}
