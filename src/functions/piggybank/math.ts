import { comparator } from '../../values/compare.ts';
import { DOUBLE, FLOAT, INT, LONG, type Type } from '../../values/types.ts';
import type { Long } from '../../values/value.ts';
import { ofDouble } from '../builtin/math.ts';
import type { FunctionDefinition, FunctionTable } from '../definition.ts';
import { type Overload, scalar, TAKES_NULLS } from '../overloads.ts';
import {
  AS_DOUBLE,
  AS_FLOAT,
  copySign,
  exponentOf,
  hypot,
  ieeeRemainder,
  nextAfter,
  type Precision,
  rint,
  scalb,
  ulp,
} from './floating-point.ts';
import { formOf, sameAs } from './reuse.ts';

const BUILT_IN = 'ABS ACOS ASIN ATAN CBRT CEIL COS COSH EXP FLOOR LOG LOG10 RANDOM ROUND SIN SINH SQRT TAN TANH';

const ofTwo = (summary: string, run: (x: number, y: number) => number): FunctionDefinition =>
  scalar(summary, { takes: { x: DOUBLE, y: DOUBLE }, returns: DOUBLE, run });

const inBothPrecisions = (summary: string, form: (type: Type, precision: Precision) => Overload): FunctionDefinition =>
  scalar(summary, form(DOUBLE, AS_DOUBLE), form(FLOAT, AS_FLOAT));

type Choice = (x: Long, y: Long) => Long;

// Longs may be bigints, which `Math` does not take.
const compareLongs = comparator(LONG);
const greaterLong: Choice = (x, y) => (compareLongs(x, y) < 0 ? y : x);
const lesserLong: Choice = (x, y) => (compareLongs(x, y) < 0 ? x : y);

function forEachNumber(pick: (x: number, y: number) => number, pickLong: Choice): [Type, Choice][] {
  return [DOUBLE, FLOAT, INT, LONG].map((type) => [type, type === LONG ? pickLong : (pick as Choice)]);
}

const generic = (): FunctionTable => ({
  ...Object.fromEntries(BUILT_IN.split(' ').map((name) => [name, sameAs(name)])),
  ATAN2: ofTwo('Gives the angle in radians whose tangent is the first number over the second.', Math.atan2),
  EXPM1: ofDouble('Gives e to the power of a number, less 1.', Math.expm1),
  HYPOT: ofTwo('Gives the square root of the sum of two squares.', hypot),
  IEEEremainder: ofTwo('Gives what is left of x after the nearest multiple of y.', ieeeRemainder),
  LOG1P: ofDouble('Gives the natural logarithm of 1 plus a number.', Math.log1p),
  POW: ofTwo('Raises x to the power y.', Math.pow),
  RINT: ofDouble('Rounds to the nearest whole number, and a half to the even one.', rint),
  toDegrees: ofDouble('Converts radians to degrees.', (x) => (x * 180) / Math.PI),
  toRadians: ofDouble('Converts degrees to radians.', (x) => (x / 180) * Math.PI),
  MAX: scalar(
    'Gives the greater of two numbers, or the one that is not null.',
    ...forEachNumber(Math.max, greaterLong).map(([type, pick]) => ({
      takes: { x: type, y: type },
      returns: type,
      convention: TAKES_NULLS,
      run: (x: Long | null, y: Long | null): Long | null => (x === null ? y : y === null ? x : pick(x, y)),
    })),
  ),
  MIN: scalar(
    'Gives the lesser of two numbers, or null if either is null.',
    ...forEachNumber(Math.min, lesserLong).map(([type, run]) => ({
      takes: { x: type, y: type },
      returns: type,
      run,
    })),
  ),
  SIGNUM: inBothPrecisions('Gives -1, 0 or 1, by the sign of a number.', (type) => ({
    takes: { x: type },
    returns: type,
    run: Math.sign,
  })),
  copySign: inBothPrecisions('Gives x with the sign of y.', (type) => ({
    takes: { x: type, y: type },
    returns: type,
    run: copySign,
  })),
  getExponent: inBothPrecisions('Gives the binary exponent of a number.', (type, precision) => ({
    takes: { x: type },
    returns: INT,
    run: (x: number) => exponentOf(x, precision),
  })),
  nextAfter: inBothPrecisions('Gives the neighbour of x that lies towards y.', (type, precision) => ({
    takes: { x: type, y: DOUBLE },
    returns: type,
    run: (x: number, y: number) => nextAfter(x, y, precision),
  })),
  NEXTUP: inBothPrecisions('Gives the next greater number of the same type.', (type, precision) => ({
    takes: { x: type },
    returns: type,
    run: (x: number) => nextAfter(x, Number.POSITIVE_INFINITY, precision),
  })),
  SCALB: inBothPrecisions('Multiplies a number by a power of two.', (type, precision) => ({
    takes: { x: type, power: INT },
    returns: type,
    run: (x: number, power: number) => precision.round(scalb(x, power)),
  })),
  ULP: inBothPrecisions('Gives the gap between a number and the next one away from zero.', (type, precision) => ({
    takes: { x: type },
    returns: type,
    run: (x: number) => ulp(x, precision),
  })),
});

/** Adds the classes for one type, such as DoubleMax and IntAbs. */
export function math(): FunctionTable {
  const table = { ...generic() };
  for (const [prefix, type] of Object.entries({ Double: DOUBLE, Float: FLOAT, Int: INT, Long: LONG })) {
    const add = (suffix: string, name: string, ...others: Type[]): void => {
      table[prefix + suffix] = formOf(name, table[name], [type, ...others]);
    };
    add('Abs', 'ABS');
    add('Max', 'MAX', type);
    add('Min', 'MIN', type);
    if (type === INT || type === LONG) continue;
    add('CopySign', 'copySign', type);
    add('GetExponent', 'getExponent');
    add('NextAfter', 'nextAfter', DOUBLE);
    add('Nextup', 'NEXTUP');
    add('Round', 'ROUND');
    add('Signum', 'SIGNUM');
    add('Ulp', 'ULP');
  }
  return table;
}
