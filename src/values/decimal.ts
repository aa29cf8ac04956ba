/** Java's rounding modes, less UNNECESSARY. */
export type RoundingMode = 'UP' | 'DOWN' | 'CEILING' | 'FLOOR' | 'HALF_UP' | 'HALF_DOWN' | 'HALF_EVEN';

const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/;

/** A few bytes such as `1e999999999` must not ask for gigabytes of digits. */
const MAX_EXPONENT = 100_000;

/** `unscaled` × 10^-`scale`. Like Java's BigDecimal, it keeps its scale: 1.0 and 1.00 are equal but print apart. */
export class Decimal {
  readonly unscaled: bigint;
  readonly scale: number;

  constructor(unscaled: bigint, scale = 0) {
    this.unscaled = unscaled;
    this.scale = scale;
  }

  /** Null for malformed text. */
  static parse(text: string): Decimal | null {
    const match = DECIMAL.exec(text);
    if (match === null) return null;
    const [, sign, whole, fraction = '', exponent = '0'] = match;
    if (whole + fraction === '' || Math.abs(Number(exponent)) > MAX_EXPONENT) return null;
    return new Decimal(BigInt(sign + whole + fraction), fraction.length - Number(exponent));
  }

  /** The exact value of a finite double, as Java's `new BigDecimal(double)`. */
  static exactly(value: number): Decimal {
    if (!Number.isFinite(value)) throw new RangeError(`${value} has no decimal value`);
    let scale = 0;
    let whole = value;
    for (; !Number.isInteger(whole); scale++) whole *= 2;
    return new Decimal(BigInt(whole) * 5n ** BigInt(scale), scale);
  }

  /** The count of digits in `unscaled`. */
  precision(): number {
    return magnitude(this.unscaled).toString().length;
  }

  add(other: Decimal): Decimal {
    const scale = Math.max(this.scale, other.scale);
    return new Decimal(this.widenedTo(scale) + other.widenedTo(scale), scale);
  }

  subtract(other: Decimal): Decimal {
    return this.add(other.negate());
  }

  multiply(other: Decimal): Decimal {
    return new Decimal(this.unscaled * other.unscaled, this.scale + other.scale);
  }

  /** The divisor must not be zero. */
  divide(divisor: Decimal, scale: number, mode: RoundingMode = 'HALF_UP'): Decimal {
    const shift = scale + divisor.scale - this.scale;
    const top = shiftLeft(this.unscaled, Math.max(shift, 0));
    const bottom = shiftLeft(divisor.unscaled, Math.max(-shift, 0));
    return new Decimal(roundedQuotient(top, bottom, mode), scale);
  }

  negate(): Decimal {
    return new Decimal(-this.unscaled, this.scale);
  }

  compare(other: Decimal): number {
    const scale = Math.max(this.scale, other.scale);
    const a = this.widenedTo(scale);
    const b = other.widenedTo(scale);
    return a < b ? -1 : a > b ? 1 : 0;
  }

  setScale(scale: number, mode: RoundingMode = 'HALF_UP'): Decimal {
    return this.divide(new Decimal(1n), scale, mode);
  }

  /** The one form that all equal values share. */
  stripTrailingZeros(): Decimal {
    if (this.unscaled === 0n) return new Decimal(0n);
    const digits = this.unscaled.toString();
    let end = digits.length;
    while (digits[end - 1] === '0') end--;
    return new Decimal(BigInt(digits.slice(0, end)), this.scale - (digits.length - end));
  }

  /** The whole part. */
  toBigInt(): bigint {
    return this.setScale(0, 'DOWN').unscaled;
  }

  toNumber(): number {
    return Number(`${this.unscaled}e${-this.scale}`);
  }

  toPlainString(): string {
    if (this.scale <= 0) return this.widenedTo(0).toString();
    const digits = magnitude(this.unscaled)
      .toString()
      .padStart(this.scale + 1, '0');
    return `${this.unscaled < 0n ? '-' : ''}${digits.slice(0, -this.scale)}.${digits.slice(-this.scale)}`;
  }

  toString(): string {
    const digits = magnitude(this.unscaled).toString();
    const exponent = digits.length - 1 - this.scale;
    if (this.scale >= 0 && exponent >= -6) return this.toPlainString();
    const mantissa = digits.length > 1 ? `${digits[0]}.${digits.slice(1)}` : digits;
    return `${this.unscaled < 0n ? '-' : ''}${mantissa}E${exponent > 0 ? '+' : ''}${exponent}`;
  }

  private widenedTo(scale: number): bigint {
    return shiftLeft(this.unscaled, scale - this.scale);
  }
}

function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

function shiftLeft(value: bigint, digits: number): bigint {
  return digits === 0 ? value : value * 10n ** BigInt(digits);
}

function roundedQuotient(top: bigint, bottom: bigint, mode: RoundingMode): bigint {
  const quotient = top / bottom;
  const rest = top % bottom;
  if (rest === 0n) return quotient;
  const negative = top < 0n !== bottom < 0n;
  const pastHalf = 2n * magnitude(rest) - magnitude(bottom);
  if (!roundsAway(mode, negative, pastHalf, quotient % 2n !== 0n)) return quotient;
  return negative ? quotient - 1n : quotient + 1n;
}

function roundsAway(mode: RoundingMode, negative: boolean, pastHalf: bigint, odd: boolean): boolean {
  switch (mode) {
    case 'UP':
      return true;
    case 'DOWN':
      return false;
    case 'CEILING':
      return !negative;
    case 'FLOOR':
      return negative;
    case 'HALF_UP':
      return pastHalf >= 0n;
    case 'HALF_DOWN':
      return pastHalf > 0n;
    case 'HALF_EVEN':
      return pastHalf > 0n || (pastHalf === 0n && odd);
  }
}
