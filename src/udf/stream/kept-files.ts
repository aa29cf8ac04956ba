import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { attempt, systemCode } from '../../fs/errors.ts';
import { exists, makeFolder, writeChunks } from '../../fs/operations.ts';
import { isRemote, join } from '../../fs/urls.ts';
import { KB } from '../../runtime/heap.ts';

export function* chunksAt(descriptor: number): Generator<Uint8Array> {
  const buffer = Buffer.allocUnsafe(64 * KB);
  for (let at = 0; ; ) {
    const count = readSync(descriptor, buffer, 0, buffer.length, at);
    if (count === 0) return;
    yield buffer.subarray(0, count);
    at += count;
  }
}

const numbered = (prefix: string, number: number): string => `${prefix}-${String(number).padStart(5, '0')}`;

/** Tasks of another stage may have taken the number, and then the next free one serves. */
function createNumbered(folder: string, prefix: string, first: number): number {
  for (let number = first; ; number++) {
    try {
      return openSync(join(folder, numbered(prefix, number)), 'wx');
    } catch (error) {
      if (systemCode(error) !== 'EEXIST') throw error;
    }
  }
}

/** Keeps something that a task's command wrote, in a file such as `part-00003`. */
export function keepFile(chunks: Iterable<Uint8Array>, folder: string, prefix: string, task: number): void {
  if (isRemote(folder)) {
    let number = task;
    while (exists(join(folder, numbered(prefix, number)))) number++;
    writeChunks(join(folder, numbered(prefix, number)), chunks);
    return;
  }
  makeFolder(folder);
  attempt('write to', folder, () => {
    const descriptor = createNumbered(folder, prefix, task);
    try {
      for (const chunk of chunks) writeFileSync(descriptor, chunk);
    } finally {
      closeSync(descriptor);
    }
  });
}
