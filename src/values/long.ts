import type { Long } from './value.ts';

export const MAX_LONG = 0x7fffffffffffffffn;
export const MIN_LONG = -0x8000000000000000n;
const MAX_SAFE = Number.MAX_SAFE_INTEGER;

/** The low 64 bits of an integer, as a `Long`. */
export function toLong(value: bigint): Long {
  const wrapped = BigInt.asIntN(64, value);
  const near = Number(wrapped);
  return isSafe(near) ? near : wrapped;
}

/** Java's `(long)` of a double: toward zero, held within the limits, and 0 for NaN. */
export function truncateToLong(value: number): Long {
  if (isSafe(value)) return Math.trunc(value) + 0;
  if (Number.isNaN(value)) return 0;
  if (value >= 2 ** 63) return MAX_LONG;
  return value <= -(2 ** 63) ? MIN_LONG : BigInt(value);
}

/** Java's `(int)` of a double: toward zero, held within the limits, and 0 for NaN. */
export function truncateToInt(value: number): number {
  if (value >= 0x7fffffff) return 0x7fffffff;
  return value <= -0x80000000 ? -0x80000000 : value | 0;
}

function isSafe(value: number): boolean {
  return value <= MAX_SAFE && value >= -MAX_SAFE;
}

export function addLong(a: Long, b: Long): Long {
  if (typeof a === 'number' && typeof b === 'number' && isSafe(a + b)) return a + b;
  return toLong(BigInt(a) + BigInt(b));
}

export function subtractLong(a: Long, b: Long): Long {
  if (typeof a === 'number' && typeof b === 'number' && isSafe(a - b)) return a - b;
  return toLong(BigInt(a) - BigInt(b));
}

// Below, `+ 0` turns -0 into 0.

export function multiplyLong(a: Long, b: Long): Long {
  if (typeof a === 'number' && typeof b === 'number' && isSafe(a * b)) return a * b + 0;
  return toLong(BigInt(a) * BigInt(b));
}

export function divideLong(a: Long, b: Long): Long | null {
  if (b === 0) return null;
  if (typeof a === 'number' && typeof b === 'number') return Math.trunc(a / b) + 0;
  return toLong(BigInt(a) / BigInt(b));
}

export function remainderLong(a: Long, b: Long): Long | null {
  if (b === 0) return null;
  if (typeof a === 'number' && typeof b === 'number') return (a % b) + 0;
  return toLong(BigInt(a) % BigInt(b));
}

export function negateLong(a: Long): Long {
  return typeof a === 'number' ? 0 - a : toLong(-a);
}
