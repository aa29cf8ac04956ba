import { Decimal } from './decimal.ts';
import { MAX_LONG, MIN_LONG, toLong, truncateToInt, truncateToLong } from './long.ts';
import type { Long } from './value.ts';

const WHOLE = /^[+-]?\d+$/;
const DECIMAL_FLOAT = /^[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?[fFdD]?|Infinity|NaN)$/;
const HEX_FLOAT = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)[fd]?$/i;
/** Every whole number of this many characters is a safe integer. */
const SAFE_DIGITS = 15;

/** Java's `trim`, which takes control characters and spaces. */
export function javaTrim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 0x20) start++;
  while (end > start && text.charCodeAt(end - 1) <= 0x20) end--;
  return text.slice(start, end);
}

/** Java's `Double.parseDouble`, with null for malformed text. */
export function parseDouble(text: string): number | null {
  const trimmed = javaTrim(text);
  return DECIMAL_FLOAT.test(trimmed) ? Number.parseFloat(trimmed) : parseHexDouble(trimmed);
}

function parseHexDouble(text: string): number | null {
  const match = HEX_FLOAT.exec(text);
  if (match === null) return null;
  const [, sign, whole, fraction = '', power] = match;
  const mantissa = Number(`0x${whole}${fraction}`);
  const exponent = Number(power) - 4 * fraction.length;
  // Two steps, since 2 ** exponent alone may be out of range when the product is not.
  const half = Math.trunc(exponent / 2);
  const size = mantissa === 0 ? 0 : mantissa * 2 ** half * 2 ** (exponent - half);
  return sign === '-' ? -size : size;
}

/** Java's `Float.parseFloat`, with null for malformed text. */
export function parseFloat32(text: string): number | null {
  const double = parseDouble(text);
  if (double === null) return null;
  const nearest = Math.fround(double);
  const other = 2 * double - nearest;
  if (nearest === double || !Number.isFinite(other) || Math.fround(other) !== other) return nearest;
  // The double fell halfway between two floats, so only the digits can tell which is nearer.
  const side = Decimal.parse(javaTrim(text).replace(/[fd]$/i, ''))?.compare(Decimal.exactly(double)) ?? 0;
  return side === 0 ? nearest : side > 0 ? Math.max(nearest, other) : Math.min(nearest, other);
}

export function parseBigInteger(text: string): bigint | null {
  return WHOLE.test(text) ? BigInt(text) : null;
}

/** Java's `Long.parseLong`, with null for malformed text or a number out of range. */
export function parseExactLong(text: string): Long | null {
  if (!WHOLE.test(text)) return null;
  if (text.length <= SAFE_DIGITS) return Number(text) + 0;
  const value = BigInt(text);
  return value > MAX_LONG || value < MIN_LONG ? null : toLong(value);
}

// Pig reads whole numbers by one set of rules from a chararray, and by another from a loader's bytes.
// Both fall back on a double. They differ at the limits, on NaN and on a final L.

export function intOfChararray(text: string): number | null {
  const value = parseDouble(text);
  return value === null || value > 2 ** 31 ? null : truncateToInt(value);
}

export function longOfChararray(text: string): Long | null {
  const exact = parseExactLong(text);
  if (exact !== null) return exact;
  const value = parseDouble(text);
  return value === null || value > 2 ** 63 ? null : truncateToLong(value);
}

export function intOfLoadedText(text: string): number | null {
  const value = parseDouble(text);
  return value !== null && value < 2 ** 31 && value > -(2 ** 31) - 1 ? value | 0 : null;
}

export function longOfLoadedText(text: string): Long | null {
  const digits = withoutSuffix(javaTrim(text), 'lL');
  const exact = digits[0] === '+' ? null : parseExactLong(digits);
  if (exact !== null) return exact;
  const value = parseDouble(digits);
  return value !== null && Math.abs(value) <= 2 ** 63 ? truncateToLong(value) : null;
}

export function floatOfLoadedText(text: string): number | null {
  return parseFloat32(withoutSuffix(text, 'fF'));
}

function withoutSuffix(text: string, letters: string): string {
  return letters.includes(text.slice(-1)) ? text.slice(0, -1) : text;
}
