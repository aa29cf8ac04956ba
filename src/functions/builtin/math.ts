import type { Decimal } from '../../values/decimal.ts';
import { negateLong } from '../../values/long.ts';
import { BIGDECIMAL, BIGINTEGER, DOUBLE, FLOAT, INT, LONG, type Type } from '../../values/types.ts';
import type { Long } from '../../values/value.ts';
import type { FunctionDefinition, FunctionTable, Implementation } from '../definition.ts';
import { type Overload, scalar } from '../overloads.ts';
import { cbrt, cos, cosh, exp, log, log10, sin, tan } from './java-math.ts';

export function ofDouble(summary: string, run: (value: number) => number): FunctionDefinition {
  return scalar(summary, { takes: { value: DOUBLE }, returns: DOUBLE, run });
}

const keepingType = (type: Type, run: Implementation): Overload => ({ takes: { value: type }, returns: type, run });

export const math = (): FunctionTable => ({
  ABS: scalar(
    'Gives a number without its sign. An untyped value counts as a double.',
    keepingType(DOUBLE, Math.abs),
    keepingType(FLOAT, Math.abs),
    keepingType(INT, (value: number) => Math.abs(value) | 0),
    keepingType(LONG, (value: Long) => (value < 0 ? negateLong(value) : value)),
    keepingType(BIGINTEGER, (value: bigint) => (value < 0n ? -value : value)),
    keepingType(BIGDECIMAL, (value: Decimal) => (value.unscaled < 0n ? value.negate() : value)),
  ),
  CEIL: ofDouble('Rounds up to a whole number.', Math.ceil),
  FLOOR: ofDouble('Rounds down to a whole number.', Math.floor),
  SQRT: ofDouble('Gives the square root.', Math.sqrt),
  CBRT: ofDouble('Gives the cube root.', cbrt),
  EXP: ofDouble('Raises e to a power.', exp),
  LOG: ofDouble('Gives the natural logarithm.', log),
  LOG10: ofDouble('Gives the logarithm to base 10.', log10),
  SIN: ofDouble('Gives the sine of an angle in radians.', sin),
  COS: ofDouble('Gives the cosine of an angle in radians.', cos),
  TAN: ofDouble('Gives the tangent of an angle in radians.', tan),
  ASIN: ofDouble('Gives the arc sine, in radians.', Math.asin),
  ACOS: ofDouble('Gives the arc cosine, in radians.', Math.acos),
  ATAN: ofDouble('Gives the arc tangent, in radians.', Math.atan),
  SINH: ofDouble('Gives the hyperbolic sine.', Math.sinh),
  COSH: ofDouble('Gives the hyperbolic cosine.', cosh),
  TANH: ofDouble('Gives the hyperbolic tangent.', Math.tanh),
});
