import { u8 } from '../../runtime/heap.ts';
import { toLong } from '../../values/long.ts';
import type { Long } from '../../values/value.ts';
import { CUT_SHORT, cursor, Damage, takeByte } from './cursor.ts';

export const MAX_VARINT = 10;

/** An int or a long, in zigzag form. */
export function takeZigzag(): Long {
  const start = cursor.at;
  let at = start;
  let byte = u8[at++];
  let bits = byte & 127;
  for (let shift = 7; byte > 127; shift += 7) {
    if (shift === 28) return takeWideZigzag();
    byte = u8[at++];
    bits |= (byte & 127) << shift;
  }
  if (at > cursor.end) throw CUT_SHORT;
  cursor.at = at;
  return (bits >>> 1) ^ -(bits & 1);
}

function takeWideZigzag(): Long {
  const start = cursor.at;
  while (takeByte() > 127) if (cursor.at - start === MAX_VARINT) throw new Damage('a number is too long');
  if (cursor.at - start <= 7) {
    let bits = 0;
    for (let at = cursor.at - 1; at >= start; at--) bits = bits * 128 + (u8[at] & 127);
    return u8[start] & 1 ? -(bits + 1) / 2 : bits / 2;
  }
  let bits = 0n;
  for (let at = cursor.at - 1; at >= start; at--) bits = (bits << 7n) | BigInt(u8[at] & 127);
  return toLong((bits >> 1n) ^ -(bits & 1n));
}

/** A length, a count or an int. */
export function takeSmall(): number {
  const value = takeZigzag();
  if (typeof value !== 'number' || (value | 0) !== value) throw new Damage('an int or a length is too large');
  return value | 0;
}

/** Writes at an address, and gives the end. */
export function putZigzag(start: number, value: Long): number {
  let at = start;
  if (typeof value === 'number' && (value | 0) === value) {
    let bits = (value << 1) ^ (value >> 31);
    for (; bits >>> 7 !== 0; bits >>>= 7) u8[at++] = bits | 128;
    u8[at] = bits;
  } else if (typeof value === 'number' && Math.abs(value) < 2 ** 52) {
    let bits = value < 0 ? -value * 2 - 1 : value * 2;
    for (; bits > 127; bits = Math.floor(bits / 128)) u8[at++] = (bits & 127) | 128;
    u8[at] = bits;
  } else {
    let bits = (BigInt(value) << 1n) ^ (BigInt(value) >> 63n);
    for (; bits > 127n; bits >>= 7n) u8[at++] = Number(bits & 127n) | 128;
    u8[at] = Number(bits);
  }
  return at + 1;
}
