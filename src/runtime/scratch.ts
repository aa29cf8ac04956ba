import { isUtf8 } from 'node:buffer';
import { heapBuffer, KB, kernels, SCRATCH_END, SCRATCH_START, tooLarge, u8 } from './heap.ts';

/**
 * Room for the values of the current row. A loop that uses it puts `top` back for each row. A function that gives a
 * slice returns its start, or -1 for null, and leaves its end in `end`.
 */
export const scratch = { top: SCRATCH_START, end: 0 };

export function resetScratch(): void {
  scratch.top = SCRATCH_START;
  promiseSteady(0, 0, false);
}

/** Gives the address at which `size` bytes may be written. `keep` then claims them. */
export function scratchRoom(size: number): number {
  if (scratch.top + size > SCRATCH_END) throw tooLarge();
  return scratch.top;
}

export function keep(end: number): number {
  const start = scratch.top;
  scratch.top = scratch.end = end;
  return start;
}

export function sliceResult(start: number, end: number): number {
  scratch.end = end;
  return start;
}

/** Up to here, a loop beats a call into Node. */
const SHORT_TEXT = 48;

/** Needs room for three bytes a UTF-16 unit. */
export function putText(target: number, text: string): number {
  const { length } = text;
  if (length > SHORT_TEXT) return target + heapBuffer.write(text, target, length * 3);
  let at = target;
  for (let index = 0; index < length; index++) {
    const unit = text.charCodeAt(index);
    if (unit < 0x80) u8[at++] = unit;
    else if (unit < 0x800) {
      u8[at++] = 0xc0 | (unit >> 6);
      u8[at++] = 0x80 | (unit & 0x3f);
    } else return target + heapBuffer.write(text, target, length * 3);
  }
  return at;
}

export function sliceOfText(text: string): number {
  return keep(putText(scratchRoom(text.length * 3), text));
}

export function sliceOfBytes(bytes: Uint8Array): number {
  u8.set(bytes, scratchRoom(bytes.length));
  return keep(scratch.top + bytes.length);
}

const TEXT_WINDOW = 16 * KB;
/** Bytes that will not change, and one string made of some of them, which ASCII texts are cut from with no copy. */
const steady = { start: 0, end: 0, isAscii: false, window: '', windowStart: 0 };

/** Holds until the next call. */
export function promiseSteady(start: number, end: number, isAscii: boolean): void {
  steady.isAscii = isAscii;
  steady.start = start;
  steady.end = end;
  steady.window = '';
}

/** For a scan that runs inside another. */
export function keepingSteady(scan: () => void): void {
  const { start, end, isAscii } = steady;
  scan();
  promiseSteady(start, end, isAscii);
}

function asciiAt(start: number, end: number): string {
  if (start < steady.windowStart || end > steady.windowStart + steady.window.length) {
    // An earlier field of the same row may be wanted next.
    steady.windowStart = Math.max(steady.start, start - KB);
    steady.window = heapBuffer.toString('latin1', steady.windowStart, Math.min(steady.end, end + TEXT_WINDOW));
  }
  return steady.window.slice(start - steady.windowStart, end - steady.windowStart);
}

export function textAt(start: number, end: number): string {
  if (start >= steady.start && end <= steady.end && (steady.isAscii || kernels.isAscii(start, end)))
    return asciiAt(start, end);
  const length = end - start;
  if (length > 12 || !kernels.isAscii(start, end)) return heapBuffer.toString(undefined, start, end);
  let text = '';
  let at = start;
  for (; at + 4 <= end; at += 4) text += String.fromCharCode(u8[at], u8[at + 1], u8[at + 2], u8[at + 3]);
  for (; at < end; at++) text += String.fromCharCode(u8[at]);
  return text;
}

export function bytesAt(start: number, end: number): Uint8Array {
  if (end - start > SHORT_TEXT) return u8.slice(start, end);
  const bytes = new Uint8Array(end - start);
  for (let index = 0; index < bytes.length; index++) bytes[index] = u8[start + index];
  return bytes;
}

/** The same slice, or a copy with U+FFFD for whatever is not UTF-8. */
export function validText(start: number, end: number): number {
  if (kernels.isAscii(start, end) || isUtf8(u8.subarray(start, end))) return sliceResult(start, end);
  return sliceOfText(textAt(start, end));
}
