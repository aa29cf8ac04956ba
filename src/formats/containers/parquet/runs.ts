import { library, readerOf } from './library.ts';

/** With a shift of up to seven bits, a number of this width still lies within four bytes. */
const NARROW = 25;

function unpack(view: DataView, start: number, width: number, into: Int32Array, from: number, to: number): void {
  const mask = width === 32 ? -1 : ~(-1 << width);
  const lastWord = width <= NARROW ? view.byteLength - 4 : -1;
  let at = start;
  let shift = 0;
  for (let index = from; index < to; index++) {
    let bits = 0;
    if (at <= lastWord) bits = view.getInt32(at, true) >> shift;
    else {
      for (let got = -shift, next = at; got < width; got += 8, next++)
        bits |= got < 0 ? view.getUint8(next) >> shift : view.getUint8(next) << got;
    }
    into[index] = bits & mask;
    shift += width;
    at += shift >> 3;
    shift &= 7;
  }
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
      unpack(reader.view, reader.offset, width, numbers, done, end);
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
