import { library, readerOf } from './library.ts';

/** With a shift of up to seven bits, a number of this width still lies within four bytes. */
const NARROW = 25;

/** Takes each number from one load of four bytes. */
function unpackWords(view: DataView, start: number, width: number, into: Int32Array, from: number, to: number): void {
  const mask = ~(-1 << width);
  for (let index = from, bit = 0; index < to; index++, bit = (bit + width) | 0)
    into[index] = (view.getInt32(start + (bit >>> 3), true) >> (bit & 7)) & mask;
}

function unpackBits(view: DataView, start: number, width: number, into: Int32Array, from: number, to: number): void {
  for (let index = from, bit = 0; index < to; index++)
    for (let got = 0; got < width; got++, bit++)
      into[index] |= ((view.getUint8(start + (bit >>> 3)) >> (bit & 7)) & 1) << got;
}

/**
 * Decodes repeated and bit-packed runs, which hold levels and dictionary indexes. Most of a scan's time is spent here,
 * and the library's decoder goes a byte at a time.
 */
export function readRuns(bytes: Uint8Array, width: number, count: number): Int32Array {
  if (width > 32) throw new Error('a page has numbers that are too wide');
  const numbers = new Int32Array(count);
  const reader = readerOf(bytes);
  const { readVarInt } = library();
  for (let done = 0; done < count && width > 0; ) {
    const header = readVarInt(reader);
    const length = header >>> 1;
    const end = Math.min(count, done + (header & 1 ? length * 8 : length));
    if (header & 1) {
      // Eight numbers fill `width` bytes. The last of them may lie too near the end for a load of four.
      const safe = width > NARROW ? 0 : Math.max(0, Math.floor((bytes.length - reader.offset - 4) / width));
      const middle = Math.min(end, done + safe * 8);
      unpackWords(reader.view, reader.offset, width, numbers, done, middle);
      unpackBits(reader.view, reader.offset + safe * width, width, numbers, middle, end);
      reader.offset += length * width;
    } else {
      let repeated = 0;
      for (let got = 0; got < width; got += 8) repeated |= reader.view.getUint8(reader.offset++) << got;
      numbers.fill(repeated, done, end);
    }
    done = end;
  }
  return numbers;
}

/** Whether runs of levels begin with `count` repeats of one level, as they do in a page with no nulls. */
export function isOneRun(bytes: Uint8Array, level: number, count: number): boolean {
  const reader = readerOf(bytes);
  const header = library().readVarInt(reader);
  return (header & 1) === 0 && header >>> 1 >= count && bytes[reader.offset] === level;
}
