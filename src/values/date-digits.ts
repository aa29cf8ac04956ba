/** Writes the pieces of a date as ASCII. Each function gives the position after what it wrote. */

import { MILLIS_PER_HOUR, MILLIS_PER_MINUTE } from './calendar.ts';
import { COLON, DOT, LETTER_Z, MINUS, PLUS, ZERO } from './date-scanner.ts';

export function putTwoDigits(bytes: Uint8Array, at: number, value: number): number {
  const tens = (value / 10) | 0;
  bytes[at] = ZERO + tens;
  bytes[at + 1] = ZERO + value - tens * 10;
  return at + 2;
}

/** An int, with zeros before it up to `width` digits. */
export function putPadded(bytes: Uint8Array, at: number, value: number, width: number): number {
  let first = at;
  if (value < 0) bytes[first++] = MINUS;
  let rest = Math.abs(value) | 0;
  let digits = 1;
  for (let limit = 10; limit <= rest; limit *= 10) digits++;
  const end = first + Math.max(digits, width);
  for (let index = end - 1; index >= first; index--) {
    const higher = (rest / 10) | 0;
    bytes[index] = ZERO + rest - higher * 10;
    rest = higher;
  }
  return end;
}

/** `HH:mm:ss.SSS` */
export function putClock(bytes: Uint8Array, at: number, millis: number): number {
  putTwoDigits(bytes, at, (millis / MILLIS_PER_HOUR) | 0);
  bytes[at + 2] = COLON;
  putTwoDigits(bytes, at + 3, ((millis / MILLIS_PER_MINUTE) | 0) % 60);
  bytes[at + 5] = COLON;
  putTwoDigits(bytes, at + 6, ((millis / 1000) | 0) % 60);
  bytes[at + 8] = DOT;
  return putPadded(bytes, at + 9, millis % 1000, 3);
}

/** `Z` or `+05:30`, with seconds only where an offset has them. Needs room for 13 bytes. */
export function putIsoOffset(bytes: Uint8Array, at: number, offset: number): number {
  bytes[at] = offset === 0 ? LETTER_Z : offset < 0 ? MINUS : PLUS;
  if (offset === 0) return at + 1;
  const end = putClock(bytes, at + 1, Math.abs(offset) | 0);
  return offset % MILLIS_PER_MINUTE === 0 ? end - ':ss.SSS'.length : offset % 1000 === 0 ? end - '.SSS'.length : end;
}
