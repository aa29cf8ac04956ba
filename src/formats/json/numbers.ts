import { kernels } from '../../runtime/heap.ts';
import { textAt } from '../../runtime/scratch.ts';
import { Decimal } from '../../values/decimal.ts';
import { truncateToLong } from '../../values/long.ts';
import { parseExactLong } from '../../values/parse-number.ts';
import type { Long } from '../../values/value.ts';
import { FRACTION, WHOLE } from './scanner.ts';

// Each of these reads a token, and gives undefined if it is not a number, or is out of range.

const MIN_INT = -0x80000000;
const MAX_INT = 0x7fffffff;
const LONG_LIMIT = 2 ** 63;

export function doubleOf(kind: number, start: number, end: number): number | undefined {
  if (kind !== WHOLE && kind !== FRACTION) return undefined;
  const plain = kernels.scanDouble(start, end);
  const value = Number.isNaN(plain) ? Number(textAt(start, end)) : plain;
  // A whole number has no negative zero.
  return kind === WHOLE ? value + 0 : value;
}

export function floatOf(kind: number, start: number, end: number): number | undefined {
  const value = doubleOf(kind, start, end);
  return value === undefined ? undefined : Math.fround(value);
}

export function intOf(kind: number, start: number, end: number): number | undefined {
  const plain = kind === WHOLE ? kernels.scanInt(start, end) : MIN_INT;
  if (plain !== MIN_INT) return plain;
  const value = doubleOf(kind, start, end);
  return value !== undefined && value >= MIN_INT && value <= MAX_INT ? value | 0 : undefined;
}

export function longOf(kind: number, start: number, end: number): Long | undefined {
  if (kind === WHOLE) {
    const plain = kernels.scanLong(start, end);
    return Number.isNaN(plain) ? (parseExactLong(textAt(start, end)) ?? undefined) : plain;
  }
  const value = doubleOf(kind, start, end);
  return value !== undefined && Math.abs(value) <= LONG_LIMIT ? truncateToLong(value) : undefined;
}

export function bigIntegerOf(kind: number, start: number, end: number): bigint | undefined {
  if (kind === WHOLE) return BigInt(textAt(start, end));
  // Pig takes a number with a fraction through a double.
  const decimal = Decimal.parse(String(doubleOf(kind, start, end)));
  if (decimal === null) return undefined;
  const power = 10n ** BigInt(Math.abs(decimal.scale));
  return decimal.scale > 0 ? decimal.unscaled / power : decimal.unscaled * power;
}
