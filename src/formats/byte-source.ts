import { PigError } from '../diagnostics/diagnostic.ts';
import type { FileReader, FileSystem } from '../fs/file-system.ts';
import { u8 } from '../runtime/heap.ts';
import type { Split } from '../runtime/split.ts';
import { codecOfName, decodeFile } from './compression/index.ts';
import { CARRIAGE_RETURN, LINE_FEED } from './delimiter.ts';

const UNREADABLE = /\.(lzo|lzo_deflate|lz4)$/;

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

function openPlain({ path, start, end, size }: Split, files: FileSystem): ByteSource {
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

/** The lines that begin in the first `length` bytes. */
function* firstLines(chunks: Iterable<Uint8Array>, length: number): Generator<Uint8Array> {
  let before = 0;
  for (const chunk of chunks) {
    for (let at = Math.max(0, length - before - 1); at < chunk.length; at++) {
      if (chunk[at] !== LINE_FEED && chunk[at] !== CARRIAGE_RETURN) continue;
      yield chunk.subarray(0, at + 1);
      return;
    }
    before += chunk.length;
    yield chunk;
  }
}

export function sourceOf(chunks: Generator<Uint8Array>): ByteSource {
  let held: Uint8Array = new Uint8Array(0);
  return {
    read(target: number, length: number): number {
      let done = 0;
      while (done < length) {
        if (held.length === 0) {
          const next = chunks.next();
          if (next.done) break;
          held = next.value;
        }
        const part = held.subarray(0, length - done);
        u8.set(part, target + done);
        done += part.length;
        held = held.subarray(part.length);
      }
      return done;
    },
    close: () => void chunks.return(undefined),
  };
}

/** Whether several tasks may share a text file. */
export const canSplit = (path: string): boolean => codecOfName(path) === undefined;

/** A split that stops short of a compressed file's end is a sample, and gives about its own length of plain text. */
export function openLines(split: Split, files: FileSystem): ByteSource {
  const { path, end, size } = split;
  if (UNREADABLE.test(path)) {
    throw new PigError('not-supported', `cannot read '${path}': LZO and LZ4 are not supported`, {
      hint: 'decompress it first, or compress it with gzip, bzip2 or zstd',
    });
  }
  const codec = codecOfName(path);
  if (codec === undefined) return openPlain(split, files);
  const chunks = decodeFile(path, codec, files);
  return sourceOf(end < size ? firstLines(chunks, end) : chunks);
}
