import { closeSync, mkdirSync, openSync, readSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt, systemCode } from './errors.ts';
import type { FileReader, FileSystem, FileWriter } from './file-system.ts';

const openFiles = new Set<LocalFile>();

class LocalFile implements FileReader, FileWriter {
  private readonly path: string;
  private descriptor: number;

  constructor(path: string, descriptor: number) {
    this.path = path;
    this.descriptor = descriptor;
    openFiles.add(this);
  }

  read(into: Uint8Array, offset: number, length: number, position: number): number {
    return attempt('read', this.path, () => {
      let done = 0;
      while (done < length) {
        const count = readSync(this.descriptor, into, offset + done, length - done, position + done);
        if (count === 0) break;
        done += count;
      }
      return done;
    });
  }

  write(from: Uint8Array, offset: number, length: number): void {
    attempt('write', this.path, () => {
      for (let done = 0; done < length; ) done += writeSync(this.descriptor, from, offset + done, length - done);
    });
  }

  close(): void {
    if (!openFiles.delete(this)) return;
    const descriptor = this.descriptor;
    // The system gives the number to the next file that is opened.
    this.descriptor = -1;
    attempt('close', this.path, () => closeSync(descriptor));
  }
}

function openWithParents(path: string, flags: string): number {
  try {
    return openSync(path, flags);
  } catch (error) {
    if (systemCode(error) !== 'ENOENT') throw error;
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, flags);
  }
}

export const localFileSystem: FileSystem = {
  open: (path) => attempt('read', path, () => new LocalFile(path, openSync(path, 'r'))),
  create: (path, mode) =>
    attempt('write', path, () => new LocalFile(path, openWithParents(path, mode === 'append' ? 'a' : 'w'))),
};

/** Closes every file that this thread has open, as after a task that was aborted. */
export function closeOpenFiles(): void {
  for (const file of openFiles) {
    try {
      file.close();
    } catch {
      // The task has already failed, and its own error says more.
    }
  }
}
