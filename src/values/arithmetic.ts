import type { Decimal } from './decimal.ts';
import { negateLong } from './long.ts';
import type { Type } from './types.ts';
import type { Long, Value } from './value.ts';

type Operator = '+' | '-' | '*' | '/' | '%';
type Operations<Operand> = Readonly<Record<Operator, (a: Operand, b: Operand) => Operand | null>>;

/** The fewest decimal places that Pig gives a quotient. */
const MIN_QUOTIENT_SCALE = 6;

const ON_BIGINTEGERS: Operations<bigint> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0n ? null : a / b),
  // Unlike the remainder of ints, this one is never negative.
  '%': (a, b) => (b === 0n ? null : a % b < 0n ? (a % b) + (b < 0n ? -b : b) : a % b),
};

const ON_DECIMALS: Operations<Decimal> = {
  '+': (a, b) => a.add(b),
  '-': (a, b) => a.subtract(b),
  '*': (a, b) => a.multiply(b),
  '/': (a, b) => (b.unscaled === 0n ? null : a.divide(b, Math.max(MIN_QUOTIENT_SCALE, a.scale + b.precision() + 1))),
  '%': (a, b) => (b.unscaled === 0n ? null : a.subtract(a.divide(b, 0, 'DOWN').multiply(b))),
};

/** An operator on two big numbers, neither of them null. Division by zero gives null. */
export function bigArithmetic(operator: Operator, kind: 'biginteger' | 'bigdecimal'): (a: Value, b: Value) => Value {
  return (kind === 'biginteger' ? ON_BIGINTEGERS : ON_DECIMALS)[operator] as (a: Value, b: Value) => Value;
}

/** Unary minus on a number that is not null. */
export function negator(kind: Type['kind']): (value: Value) => Value {
  switch (kind) {
    case 'int':
      return (value) => -(value as number) | 0;
    case 'long':
      return (value) => negateLong(value as Long);
    case 'bigdecimal':
      return (value) => (value as Decimal).negate();
    default:
      return (value) => -(value as number | bigint);
  }
}
