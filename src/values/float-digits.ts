// Java 8 does not always print the shortest digits that identify a number. It prints large whole numbers nearly in
// full, never fewer than two digits before an exponent, and works in fixed-width integers that can overflow.
// This file gives the same digits. It is slow, and float-text.ts keeps common numbers away from it.

/** The number `0.digits` × 10^`point`. */
export interface Digits {
  readonly digits: string;
  readonly point: number;
}

export interface FloatFormat {
  readonly precision: number;
  /** The binary exponent of the smallest number with full precision. */
  readonly minExponent: number;
}

/** A positive number as `odd` × 2^(`exponent` - `bits` + 1), so that 2^`exponent` is its highest bit. */
interface Binary {
  readonly odd: bigint;
  readonly bits: number;
  readonly exponent: number;
  /** How many bits the format keeps at this exponent. */
  readonly precision: number;
}

/** The number is `rest / unit` × 10^`power`, and so is any other within `margin` of `rest`. */
interface Fraction {
  readonly rest: bigint;
  readonly unit: bigint;
  readonly margin: bigint;
  readonly power: number;
  /** The width of the integers that Java would use, if they are not big integers. */
  readonly width?: number;
}

/** The digits of a positive, finite number. */
export function javaDigits(value: number, format: FloatFormat): Digits {
  const binary = toBinary(value, format);
  if (Number.isInteger(value) && value < 2 ** 63) return wholeDigits(value, binary);
  return fractionDigits(toFraction(binary), Math.floor(format.precision * Math.log10(2)) - 1);
}

const word = new DataView(new ArrayBuffer(8));
const trailingZeros = (bits: number): number => 31 - Math.clz32(bits & -bits);

function toBinary(value: number, format: FloatFormat): Binary {
  // Scaling gives the smallest doubles their leading bit.
  const shift = value < 2 ** -1022 ? 64 : 0;
  word.setFloat64(0, value * 2 ** shift);
  const exponent = (word.getUint32(0) >>> 20) - 1023 - shift;
  const high = (word.getUint32(0) & 0xfffff) | 0x100000;
  const low = word.getUint32(4);
  const zeros = low === 0 ? 32 + trailingZeros(high) : trailingZeros(low);
  const precision = format.precision - Math.max(0, format.minExponent - exponent);
  return { odd: BigInt((high * 2 ** 32 + low) / 2 ** zeros), bits: 53 - zeros, exponent, precision };
}

const knownFives: bigint[] = [1n];

function fives(count: number): bigint {
  while (knownFives.length <= count) knownFives.push(knownFives[knownFives.length - 1] * 5n);
  return knownFives[count];
}

function wholeDigits(value: number, { exponent, precision }: Binary): Digits {
  const dropped = Math.max(0, Math.floor((exponent - precision - 1) * Math.log10(2)));
  const unit = fives(dropped) << BigInt(dropped);
  const digits = ((BigInt(value) + unit / 2n) / unit).toString();
  return { digits: digits.replace(/0+$/, ''), point: digits.length + dropped };
}

function toFraction({ odd, bits, exponent, precision }: Binary): Fraction {
  // A tangent to the logarithm, so the power is right or one too high.
  const leading = Number(odd) / 2 ** (bits - 1);
  const power = Math.floor((leading - 1.5) * 0.289529654 + 0.176091259 + exponent * 0.301029995663981);
  const restFives = Math.max(0, -power);
  const unitFives = Math.max(0, power);
  const restTwos = exponent - bits + 1 - power;
  // Half the gap to the next number. Below a power of two, that gap is itself half as wide.
  const marginTwos = exponent - precision - power - (bits === 1 ? 1 : 0);
  const unitTwos = Math.max(0, -marginTwos);
  const widest = Math.max(bits + restTwos + bitsOfFives(restFives), 1 + bitsOfFives(unitFives + 1)) + unitTwos;
  return {
    rest: (odd * fives(restFives)) << BigInt(restTwos + unitTwos),
    unit: fives(unitFives) << BigInt(unitTwos),
    margin: fives(restFives) << BigInt(marginTwos + unitTwos),
    power,
    width: widest < 32 ? 32 : widest < 64 ? 64 : undefined,
  };
}

function bitsOfFives(count: number): number {
  return Math.ceil(count * Math.log2(5));
}

/** Long division, until the digits so far, or the next higher ones, lie within the margin. Most need over `leap` digits. */
function fractionDigits({ rest, unit, margin, power, width }: Fraction, leap: number): Digits {
  const wrap = (value: bigint): bigint => (width === undefined ? value : BigInt.asIntN(width, value));
  const whole = unit * 10n;
  let taken = 0n;
  let count = 1;
  // Digits that fit still fit with more after them. So if the first `leap` do not, one division gives them all.
  const scale = fives(leap - 1) << BigInt(leap - 1);
  const restAfter = ((rest * scale) % unit) * 10n;
  const marginAfter = margin * scale * 10n;
  if (restAfter >= marginAfter && restAfter + marginAfter < whole && wrap(marginAfter) === marginAfter) {
    taken = (rest * scale) / unit;
    rest = restAfter;
    margin = marginAfter;
    count += leap;
  }
  for (; ; count++) {
    taken = taken * 10n + rest / unit;
    rest = (rest % unit) * 10n;
    margin = wrap(margin * 10n);
    const overflowed = margin <= 0n;
    const downFits = overflowed || rest < margin;
    const upFits = overflowed || (width === undefined ? rest + margin >= whole : wrap(rest + margin) > whole);
    const needsSecondDigit = count === 1 && (power < -3 || power >= 8);
    if (needsSecondDigit || !(upFits || (downFits && taken > 0n))) continue;
    const pastHalf = rest * 2n - whole;
    const up = upFits && (!downFits || pastHalf > 0n || (pastHalf === 0n && taken % 2n === 1n));
    const digits = (up ? taken + 1n : taken).toString();
    const point = power + 1 - count + digits.length;
    return { digits: digits.length > taken.toString().length ? digits.slice(0, -1) : digits, point };
  }
}
