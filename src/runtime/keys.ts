import { toLong } from '../values/long.ts';
import type { Long } from '../values/value.ts';
import { kernels, u8, view } from './heap.ts';
import { keep, scratchRoom, sliceResult } from './scratch.ts';

// A key's bytes sort as its values do. Each value is a 0 for null, or a 1 and then its bytes, highest first.

const SIGN = -0x80000000;
const TWO_TO_32 = 2 ** 32;

export function putKeyInt(at: number, value: number): number {
  view.setInt32(at, value ^ SIGN);
  return at + 4;
}

export const keyInt = (at: number): number => view.getInt32(at) ^ SIGN;

export function putKeyLong(at: number, value: Long): number {
  if (typeof value === 'bigint') view.setBigInt64(at, value ^ (-1n << 63n));
  else {
    view.setInt32(at, Math.floor(value / TWO_TO_32) ^ SIGN);
    view.setInt32(at + 4, value);
  }
  return at + 8;
}

export function keyLong(at: number): Long {
  const value = keyInt(at) * TWO_TO_32 + view.getUint32(at + 4);
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : toLong(view.getBigInt64(at) ^ (-1n << 63n));
}

export function putKeyDouble(at: number, value: number): number {
  view.setFloat64(at, value);
  // A NaN may have any sign and any bits.
  const high = Number.isNaN(value) ? 0x7ff80000 : view.getInt32(at);
  const low = Number.isNaN(value) ? 0 : view.getInt32(at + 4);
  view.setInt32(at, high ^ ((high >> 31) | SIGN));
  view.setInt32(at + 4, low ^ (high >> 31));
  return at + 8;
}

export function keyDouble(at: number): number {
  const flipped = ~view.getInt32(at) >> 31;
  const copy = scratchRoom(8);
  view.setInt32(copy, view.getInt32(at) ^ (flipped | SIGN));
  view.setInt32(copy + 4, view.getInt32(at + 4) ^ flipped);
  return view.getFloat64(copy);
}

/** The text between two addresses of a key, with its escapes undone. */
export function keyText(start: number, end: number): number {
  if (kernels.findByte(start, end, 1) === end) return sliceResult(start, end);
  let to = scratchRoom(end - start);
  for (let at = start; at < end; at++) u8[to++] = u8[at] === 1 ? u8[++at] - 1 : u8[at];
  return keep(to);
}

/** Makes part of a key sort the other way. It may change three bytes past the end. */
export function invertKey(start: number, end: number): void {
  for (let at = start; at < end; at += 4) view.setInt32(at, ~view.getInt32(at, true), true);
}
