import { PigError } from '../../diagnostics/diagnostic.ts';
import { Decimal, type RoundingMode } from '../../values/decimal.ts';
import { doubleText } from '../../values/float-text.ts';
import { truncateToInt, truncateToLong } from '../../values/long.ts';
import { DOUBLE, FLOAT, INT, LONG, type Type } from '../../values/types.ts';
import type { Long } from '../../values/value.ts';
import type { FunctionTable, Implementation } from '../definition.ts';
import { type Overload, scalar } from '../overloads.ts';

/** By their numbers in Java's BigDecimal. The next number asks for no rounding at all. */
const MODES: readonly RoundingMode[] = ['UP', 'DOWN', 'CEILING', 'FLOOR', 'HALF_UP', 'HALF_DOWN', 'HALF_EVEN'];
const HALF_UP = 4;
const HALF_EVEN = 6;
const UNNECESSARY = 7;
/** Every double is below ten to this power. */
const MAX_WHOLE_DIGITS = 310;
const EXACT_POWERS = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12];

/** For a size that prints with its shortest digits, which are the tie's only if it is the double nearest to the tie. */
function nearTie(size: number, power: number, mode: number): number {
  const below = Math.floor(size * power);
  const tie = (below + 0.5) / power;
  const isUp = size === tie ? mode === HALF_UP || (mode === HALF_EVEN && below % 2 === 1) : size > tie;
  return (isUp ? below + 1 : below) / power;
}

/** Rounds the number as it prints, not its binary value. */
function roundTo(value: number, digits: number, mode: number = HALF_EVEN): number {
  if (mode >= HALF_UP && mode <= HALF_EVEN) {
    const power = EXACT_POWERS[digits] ?? Number.NaN;
    const scaled = value * power;
    const nearest = Math.round(scaled);
    // Far from a tie, the error of the product cannot change the answer.
    if (Math.abs(scaled) < 1e12 && Math.abs(scaled - nearest) < 0.499) return nearest / power + 0;
    const size = Math.abs(value);
    if (Math.abs(scaled) < 1e12 && size >= 1e-3 && size < 1e7) return Math.sign(value) * nearTie(size, power, mode) + 0;
  }
  const decimal = Decimal.parse(doubleText(value));
  if (decimal === null) return value;
  if (mode < 0 || mode > UNNECESSARY)
    throw new PigError('bad-rounding', `ROUND_TO has no mode ${mode}`, { hint: 'the modes are 0 to 7' });
  const scale = Math.max(-MAX_WHOLE_DIGITS, Math.min(digits, decimal.scale));
  const rounded = decimal.setScale(scale, MODES[mode]);
  if (mode === UNNECESSARY && rounded.compare(decimal) !== 0) {
    throw new PigError('bad-rounding', `ROUND_TO would have to round ${doubleText(value)}, which mode 7 forbids`, {
      hint: 'leave out the mode, or use 4 to round half up',
    });
  }
  return rounded.toNumber();
}

const toDigits = (type: Type, run: Implementation): Overload[] => [
  { takes: { value: type, digits: INT }, returns: type, run },
  { takes: { value: type, digits: INT, mode: INT }, returns: type, run },
];

export const rounding = (): FunctionTable => ({
  ROUND: scalar(
    'Rounds to the nearest whole number, and a half upwards.',
    { takes: { value: DOUBLE }, returns: LONG, run: (value: number) => truncateToLong(Math.round(value)) },
    { takes: { value: FLOAT }, returns: INT, run: (value: number) => truncateToInt(Math.round(value)) },
    { takes: { value: LONG }, returns: INT, run: (value: Long) => truncateToInt(Number(value)) },
  ),
  ROUND_TO: scalar(
    'Rounds to a number of decimal places. Modes 0 to 6 are up, down, ceiling, floor, half up, half down and half even (the default).',
    ...toDigits(DOUBLE, roundTo),
    ...toDigits(FLOAT, (value: number, digits: number, mode?: number) => Math.fround(roundTo(value, digits, mode))),
  ),
});
