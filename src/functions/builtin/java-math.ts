// Java 8 computes these with the processor's extended precision, so its results are nearly always the nearest double.
// JavaScript's are a last digit away for up to one value in ten, which shows when a result is printed.

/** A number held as the sum of two doubles, the second much smaller. */
type Wide = readonly [number, number];

const SPLITTER = 2 ** 27 + 1;
const STEPS = 64;
/** The logarithm of 2, over STEPS. The first part is short enough to multiply exactly. */
const STEP: Wide = [0.6931471803691238 / STEPS, 1.9082149292705877e-10 / STEPS];
const LOG10_E: Wide = [Math.LOG10E, 1.098319650216765e-17];
/** Keeps both parts of a result clear of overflow and underflow. */
const MAX_EXPONENT = 660;
const TINY_ANGLE = 1e-9;

function sum(a: number, b: number, small = 0): Wide {
  const high = a + b;
  const fromB = high - a;
  return [high, a - (high - fromB) + (b - fromB) + small];
}

function upperHalf(value: number): number {
  const scaled = value * SPLITTER;
  return scaled - (scaled - value);
}

/** What rounding takes from `a * b`. */
function productError(a: number, b: number): number {
  const aUpper = upperHalf(a);
  const bUpper = upperHalf(b);
  return aUpper * bUpper - a * b + aUpper * (b - bUpper) + (a - aUpper) * bUpper + (a - aUpper) * (b - bUpper);
}

const times = (a: Wide, b: Wide): Wide => [a[0] * b[0], productError(a[0], b[0]) + a[0] * b[1] + a[1] * b[0]];
const nearest = (wide: Wide): number => wide[0] + wide[1];

function over(a: Wide, b: Wide): Wide {
  const quotient = a[0] / b[0];
  return [quotient, (a[0] - quotient * b[0] - productError(quotient, b[0]) + a[1] - quotient * b[1]) / b[0]];
}

/** 1 + x/d(1) * (1 + x/d(2) * (1 + ...)) */
function series(x: Wide, terms: number, divisor: (term: number) => number): Wide {
  let total: Wide = [1, 0];
  for (let term = terms; term > 0; term--) {
    const part = over(times(x, total), [divisor(term), 0]);
    total = sum(1, part[0], part[1]);
  }
  return total;
}

const powers = new Map<number, Wide>();

/** 2 to the power of `steps / STEPS`. */
function powerOfTwo(steps: number): Wide {
  let power = powers.get(steps);
  if (power === undefined) {
    const rest = steps & (STEPS - 1);
    const [high, low] = series(sum(rest * STEP[0], rest * STEP[1]), 24, (term) => term);
    const scale = 2 ** ((steps - rest) / STEPS);
    power = [high * scale, low * scale];
    powers.set(steps, power);
  }
  return power;
}

function wideExp(x: number): Wide {
  const steps = Math.round(x * STEPS * Math.LOG2E) | 0;
  const reduced = sum(x - steps * STEP[0], -steps * STEP[1]);
  const r = reduced[0];
  const tail = r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720 + r / 5040)))));
  const head = sum(1, r);
  return times(powerOfTwo(steps), sum(head[0], tail, head[1] + reduced[1]));
}

export const exp = (x: number): number => (Math.abs(x) < MAX_EXPONENT ? nearest(wideExp(x)) : Math.exp(x));

/** One step of Newton's method, from JavaScript's own logarithm. */
function wideLog(x: number, rough: number): Wide {
  const back = wideExp(rough);
  return [rough, (x - back[0] - back[1]) / x];
}

export function log(x: number): number {
  const rough = Math.log(x);
  return Math.abs(rough) < MAX_EXPONENT ? nearest(wideLog(x, rough)) : rough;
}

export function log10(x: number): number {
  const rough = Math.log(x);
  return Math.abs(rough) < MAX_EXPONENT ? nearest(times(wideLog(x, rough), LOG10_E)) : Math.log10(x);
}

/** For larger angles, Java and JavaScript use the same method. */
const isSmallAngle = (x: number): boolean => Math.abs(x) <= Math.PI / 4 && Math.abs(x) > TINY_ANGLE;
const wideSin = (x: number): Wide =>
  times(
    [x, 0],
    series(times([x, 0], [-x, 0]), 10, (term) => 2 * term * (2 * term + 1)),
  );
const wideCos = (x: number): Wide => series(times([x, 0], [-x, 0]), 10, (term) => 2 * term * (2 * term - 1));

export const sin = (x: number): number => (isSmallAngle(x) ? nearest(wideSin(x)) : Math.sin(x));
export const cos = (x: number): number => (isSmallAngle(x) ? nearest(wideCos(x)) : Math.cos(x));
export const tan = (x: number): number => (isSmallAngle(x) ? nearest(over(wideSin(x), wideCos(x))) : Math.tan(x));

/** JavaScript makes an exception for e to the power of 1, and Java does not. */
export const cosh = (x: number): number => (Math.abs(x) === 1 ? 1.543080634815244 : Math.cosh(x));

const bits = new DataView(new ArrayBuffer(8));

function withHighWord(value: number, change: (word: number) => number): number {
  bits.setFloat64(0, value);
  bits.setInt32(0, change(bits.getInt32(0)));
  bits.setInt32(4, 0);
  return bits.getFloat64(0);
}

/** Java's steps, whose last digit is often not the nearest: a guess from the exponent, a rational fit, and Newton. */
export function cbrt(x: number): number {
  const size = Math.abs(x);
  if (!(size > 1e-300 && size < 1e300)) return Math.cbrt(x);
  const guess = withHighWord(size, (word) => Math.trunc(word / 3) + 715_094_163);
  const ratio = 19 / 35 + ((guess * guess) / size) * guess;
  const fitted = guess * (5 / 14 + 45 / 28 / (ratio + 99 / 70 - 864 / 1225 / ratio));
  const root = withHighWord(fitted, (word) => word + 1);
  const quotient = size / (root * root);
  return Math.sign(x) * (root + root * ((quotient - root) / (root + root + quotient)));
}
