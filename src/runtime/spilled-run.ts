import { KB, u8 } from './heap.ts';
import { type Cursor, windowEnd } from './records.ts';
import { Region } from './region.ts';
import { readSpilled, type SpillFile } from './spill-file.ts';

export const WINDOW = 64 * KB;

/** What an operator may hold in memory, and where the rest goes. */
export interface Allowance {
  readonly bytes: number;
  /** The operator's own file, opened on first use. */
  spillFile(): SpillFile;
}

/** Records that lie together in a spill file, in windows that each hold whole records. */
export class SpilledRun {
  private readonly file: SpillFile;
  private readonly windows: { position: number; length: number }[] = [];

  constructor(file: SpillFile) {
    this.file = file;
  }

  append(start: number, end: number): void {
    const position = this.file.append(start, end);
    for (let at = start; at < end; ) {
      const stop = windowEnd(at, end, WINDOW);
      this.windows.push({ position: position + at - start, length: stop - at });
      at = stop;
    }
  }

  /** The cursor frees its buffer at its end. One that is left early is the owner's to free. */
  cursor(buffer: Region = new Region()): Cursor {
    let index = 0;
    const cursor: Cursor = {
      start: 0,
      end: 0,
      next: (): boolean => {
        if (index === this.windows.length) {
          buffer.free();
          return false;
        }
        const { position, length } = this.windows[index++];
        cursor.start = buffer.reuse(length);
        cursor.end = cursor.start + length;
        readSpilled(this.file.descriptor, position, length, u8, cursor.start);
        return true;
      },
    };
    return cursor;
  }
}
