import { PigError } from '../diagnostics/diagnostic.ts';
import type { FileReader, FileSystem } from '../fs/file-system.ts';
import { u8 } from '../runtime/heap.ts';
import type { Split } from '../runtime/split.ts';

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const COMPRESSED = /\.(gz|bz2?|zst|snappy|deflate|lzo|lz4)$/;

/** The bytes of a split's lines. */
export interface ByteSource {
  /** Reads into the heap. It gives less than `length` only at the end. */
  read(target: number, length: number): number;
  close(): void;
}

/** The first place, from `position` on, at which a line begins; or `limit` if there is none before it. */
function lineStartFrom(file: FileReader, position: number, limit: number): number {
  if (position === 0 || position >= limit) return position;
  const probe = new Uint8Array(4096);
  // The last byte of each probe is only looked at as what follows a CR.
  for (let at = position - 1; at < limit; at += probe.length - 1) {
    const count = file.read(probe, 0, probe.length, at);
    for (let index = 0; index < count - 1; index++) {
      const endsLine =
        probe[index] === LINE_FEED || (probe[index] === CARRIAGE_RETURN && probe[index + 1] !== LINE_FEED);
      if (endsLine) return at + index + 1;
    }
  }
  return limit;
}

/** Whether several tasks may share a text file. */
export const canSplit = (path: string): boolean => !COMPRESSED.test(path);

/** A whole file, decompressed. */
export function openBytes(path: string, files: FileSystem): ByteSource {
  return openLines({ path, start: 0, end: Infinity, size: Infinity }, files);
}

export function openLines({ path, start, end, size }: Split, files: FileSystem): ByteSource {
  if (COMPRESSED.test(path)) throw new PigError('not-supported', `compressed input is not supported yet: ${path}`);
  const file = files.open(path);
  let position = lineStartFrom(file, start, end);
  const stop = position >= end ? position : lineStartFrom(file, end, size);
  return {
    read(target: number, length: number): number {
      const count = file.read(u8, target, Math.min(length, stop - position), position);
      position += count;
      return count;
    },
    close: () => file.close(),
  };
}
