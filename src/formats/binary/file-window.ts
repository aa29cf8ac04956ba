import type { FileReader, FileSystem, InputFile } from '../../fs/file-system.ts';
import { heapBuffer, KB, MB, u8 } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import { promiseSteady } from '../../runtime/scratch.ts';
import { CUT_SHORT, cursor, Damage, namingFile, pointAt } from './cursor.ts';

const WINDOW = 256 * KB;
export const LARGEST_PIECE = 256 * MB;

/** Shows a stretch of a file through the cursor. */
export class FileWindow {
  readonly size: number;
  private readonly file: FileReader;
  private readonly region = new Region();
  private from = 0;
  private length = 0;

  constructor({ path, size }: InputFile, files: FileSystem) {
    this.file = files.open(path);
    this.size = size;
    // The window may be given bytes that an earlier reader promised would not change.
    promiseSteady(0, 0, false);
  }

  /** The cursor's place in the file. */
  get position(): number {
    return this.from + (cursor.at - this.region.start);
  }

  /** Points the cursor at a place, with `least` bytes after it if the file has them. Only a read moves the bytes. */
  seek(position: number, least = 1): void {
    const wanted = Math.min(least, this.size - position);
    if (position < this.from || position + wanted > this.from + this.length) {
      if (wanted > LARGEST_PIECE) throw new Damage('a record or block is larger than 256 MB');
      const length = Math.min(Math.max(wanted, WINDOW), this.size - position);
      this.length = this.file.read(u8, this.region.reuse(length), length, position);
      this.from = position;
      if (this.length < length) throw CUT_SHORT;
    }
    pointAt((this.region.start + (position - this.from)) | 0, (this.region.start + this.length) | 0);
  }

  /** Decodes something of unknown length, trying again with more bytes for as long as it is cut short. */
  decodeAt<Result>(position: number, decode: () => Result): Result {
    for (let least = 1; ; ) {
      this.seek(position, least);
      const shown = cursor.end - cursor.at;
      try {
        return decode();
      } catch (error) {
        if (error !== CUT_SHORT || position + shown >= this.size) throw error;
        least = shown * 2 + 1;
      }
    }
  }

  /** The first place in a range at which a mark begins, or the range's end. */
  find(mark: Uint8Array, start: number, end: number): number {
    for (let position = start; position < end && position + mark.length <= this.size; ) {
      this.seek(position, mark.length);
      const found = heapBuffer.subarray(cursor.at, cursor.end).indexOf(mark);
      if (found >= 0) return Math.min(position + found, end);
      position += cursor.end - cursor.at - mark.length + 1;
    }
    return end;
  }

  close(): void {
    this.file.close();
    this.region.free();
  }
}

/** Reads a file through a window, and names it if it turns out to be damaged. */
export function* throughWindow<Item>(
  input: InputFile,
  files: FileSystem,
  format: string,
  read: (window: FileWindow) => Iterable<Item>,
): Generator<Item, undefined> {
  if (input.size === 0) return;
  const window = new FileWindow(input, files);
  try {
    yield* read(window);
  } catch (error) {
    throw namingFile(error, input.path, format);
  } finally {
    window.close();
  }
}

/** Decodes the start of the first file that is not empty. */
export function peek<Result>(
  inputs: readonly InputFile[],
  files: FileSystem,
  format: string,
  decode: () => Result,
): Result | undefined {
  const input = inputs.find(({ size }) => size > 0);
  return input && [...throughWindow(input, files, format, (window) => [window.decodeAt(0, decode)])][0];
}
