import { type Digits, type FloatFormat, javaDigits } from './float-digits.ts';

const DOUBLE_FORMAT: FloatFormat = { precision: 53, minExponent: -1022 };
const FLOAT_FORMAT: FloatFormat = { precision: 24, minExponent: -126 };

/** Java 8's `Double.toString`. */
export function doubleText(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e-3 && size < 1e7) return plainText(value);
  // In these ranges Java's digits are the shortest, as JavaScript's are, except at powers of two.
  // Between them, a short decimal can lie exactly halfway between two doubles.
  if (((size > 1e-300 && size < 2 ** 53) || (size > 1e41 && size < 1e308)) && !Number.isInteger(Math.log2(size))) {
    const text = value.toExponential();
    const at = text.lastIndexOf('e');
    return `${text.slice(0, at)}${text.includes('.') ? '' : '.0'}E${text.slice(text[at + 1] === '+' ? at + 2 : at + 1)}`;
  }
  return generalText(value, DOUBLE_FORMAT);
}

/** Java 8's `Float.toString`. */
export function floatText(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e-3 && size < 1e7) return plainText(Math.sign(value) * shortestNear(size));
  return generalText(value, FLOAT_FORMAT);
}

function plainText(value: number): string {
  return Number.isInteger(value) ? `${value}.0` : `${value}`;
}

/** The number with the fewest decimals that reads back as a float of middling size. Each product here is exact. */
export function shortestNear(float: number): number {
  const highestBit = float >= 1 ? 1 << (31 - Math.clz32(float)) : (1 << (31 - Math.clz32(float * 1024))) / 1024;
  if (float === highestBit) return float;
  const halfGap = highestBit / 2 ** FLOAT_FORMAT.precision;
  for (let scale = 1; ; scale *= 10) {
    const below = Math.floor(float * scale);
    const rest = float * scale - below;
    const up = rest > 0.5 || (rest === 0.5 && below % 2 === 1);
    if ((up ? 1 - rest : rest) < halfGap * scale) return (up ? below + 1 : below) / scale;
  }
}

function generalText(value: number, format: FloatFormat): string {
  if (value === 0) return Object.is(value, 0) ? '0.0' : '-0.0';
  if (!Number.isFinite(value)) return String(value);
  return (value < 0 ? '-' : '') + exponentText(javaDigits(Math.abs(value), format));
}

function exponentText({ digits, point }: Digits): string {
  return `${digits[0]}.${digits.slice(1) || '0'}E${point - 1}`;
}
