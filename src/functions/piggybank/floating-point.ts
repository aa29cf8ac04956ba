/** The functions of Java's `Math` that JavaScript lacks. */

export interface Precision {
  /** The bits of the fraction. */
  readonly digits: number;
  /** The exponent of the least normal number. */
  readonly minExponent: number;
  readonly round: (value: number) => number;
}

export const AS_DOUBLE: Precision = { digits: 52, minExponent: -1022, round: (value) => value };
export const AS_FLOAT: Precision = { digits: 23, minExponent: -126, round: Math.fround };

const bits = new DataView(new ArrayBuffer(8));
const DOUBLE_BIAS = 1023;

const isNegative = (value: number): boolean => value < 0 || Object.is(value, -0);

export function copySign(size: number, sign: number): number {
  return isNegative(sign) ? -Math.abs(size) : Math.abs(size);
}

export function exponentOf(value: number, { minExponent }: Precision): number {
  if (!Number.isFinite(value)) return 2 - minExponent;
  bits.setFloat64(0, value);
  return Math.max(minExponent - 1, ((bits.getUint16(0) >> 4) & 0x7ff) - DOUBLE_BIAS);
}

/** Exact, for the exponents of normal doubles. */
function powerOfTwo(exponent: number): number {
  bits.setFloat64(0, 0);
  bits.setUint16(0, (exponent + DOUBLE_BIAS) << 4);
  return bits.getFloat64(0);
}

export function ulp(value: number, precision: Precision): number {
  if (!Number.isFinite(value)) return Math.abs(value);
  return powerOfTwo(Math.max(exponentOf(value, precision), precision.minExponent)) * powerOfTwo(-precision.digits);
}

export function nextAfter(start: number, direction: number, precision: Precision): number {
  if (Number.isNaN(start) || Number.isNaN(direction)) return Number.NaN;
  if (start === direction) return precision.round(direction);
  if (start === 0) return copySign(ulp(0, precision), direction);
  // Neighbouring numbers of one sign have neighbouring bit patterns.
  const step = direction > start === start > 0 ? 1 : -1;
  if (precision === AS_FLOAT) {
    bits.setFloat32(0, start);
    bits.setInt32(0, bits.getInt32(0) + step);
    return bits.getFloat32(0);
  }
  bits.setFloat64(0, start);
  bits.setBigInt64(0, bits.getBigInt64(0) + BigInt(step));
  return bits.getFloat64(0);
}

/** Enough to take any double to zero or to infinity. */
const MAX_SCALE = 2200;
const SCALE_STEP = 512;

export function scalb(value: number, power: number): number {
  const scale = Math.max(-MAX_SCALE, Math.min(MAX_SCALE, power));
  // The odd part goes first, so that only the last step can round.
  let result = value * powerOfTwo(scale % SCALE_STEP);
  const step = powerOfTwo(Math.sign(scale) * SCALE_STEP);
  for (let left = Math.abs(scale); left >= SCALE_STEP; left -= SCALE_STEP) result *= step;
  return result;
}

/** What is left after the nearest multiple of the divisor, and of two equally near the even one. */
export function ieeeRemainder(dividend: number, divisor: number): number {
  const size = Math.abs(divisor);
  let rest = Math.abs(dividend) % (2 * size);
  if (rest > size - rest) {
    rest -= size;
    if (rest >= size - rest) rest -= size;
  }
  return isNegative(dividend) ? -rest : rest;
}

/** Rounds halves to the even neighbour. */
export function rint(value: number): number {
  const nearest = Math.round(value);
  return nearest - value === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

/** `Math.hypot` always scales its arguments, which costs it the last digit even of small whole numbers. */
export function hypot(x: number, y: number): number {
  const squares = x * x + y * y;
  return squares > 1e-290 && squares < 1e290 ? Math.sqrt(squares) : Math.hypot(x, y);
}
