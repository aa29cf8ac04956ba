import { kernels } from '../../runtime/heap.ts';
import { comparator } from '../../values/compare.ts';
import { Decimal } from '../../values/decimal.ts';
import { addLong } from '../../values/long.ts';
import { type BagType, BIGDECIMAL, BIGINTEGER, DOUBLE, LONG, type Type } from '../../values/types.ts';
import type { Long, Value } from '../../values/value.ts';
import type { FunctionTable } from '../definition.ts';
import { type Aggregation, aggregate, counting, type Fold } from '../folds.ts';

/** The digits of Java's `MathContext.DECIMAL128`. */
const AVERAGE_DIGITS = 34;

/** The type of a bag's only field. Untyped values count as doubles. */
function itemType({ tuple }: BagType): Type | undefined {
  if (tuple.fields === undefined) return DOUBLE;
  if (tuple.fields.length !== 1) return undefined;
  return tuple.fields[0].type.kind === 'bytearray' ? DOUBLE : tuple.fields[0].type;
}

function summing(item: Type | undefined): Fold | undefined {
  const fold = (state: Type, merge: Fold['merge']): Fold => ({ state, from: 'first', merge });
  switch (item?.kind) {
    case 'int':
    case 'long':
      return fold(LONG, addLong);
    case 'float':
    case 'double':
      return fold(DOUBLE, (earlier: number, later: number): number => earlier + later);
    case 'biginteger':
      return fold(BIGINTEGER, (earlier: bigint, later: bigint): bigint => earlier + later);
    case 'bigdecimal':
      return fold(BIGDECIMAL, (earlier: Decimal, later: Decimal): Decimal => earlier.add(later));
    default:
      return undefined;
  }
}

/** Pig's sums start from zero, so they are never -0.0, and a bigdecimal's scale is never below 0. */
const total = (sum: Value): Value => (sum instanceof Decimal ? sum.add(new Decimal(0n)) : sum === 0 ? 0 : sum);

function decimalAverage(sum: Decimal | bigint | null, count: number): Decimal | null {
  if (sum === null) return null;
  const dividend = typeof sum === 'bigint' ? new Decimal(sum) : (total(sum) as Decimal);
  const divisor = new Decimal(BigInt(count));
  const rough = dividend.divide(divisor, dividend.scale + divisor.precision() + AVERAGE_DIGITS, 'DOWN');
  const rounded = dividend.divide(divisor, rough.scale - rough.precision() + AVERAGE_DIGITS, 'HALF_EVEN');
  if (rounded.multiply(divisor).compare(dividend) !== 0) return rounded;
  const exact = rounded.stripTrailingZeros();
  return exact.setScale(Math.max(exact.scale, Math.min(dividend.scale, rounded.scale)));
}

function average(bag: BagType): Aggregation | undefined {
  const sum = summing(itemType(bag));
  if (sum === undefined) return undefined;
  const folds = [sum, { ...counting('present'), of: sum.state }];
  if (sum.state === BIGINTEGER || sum.state === BIGDECIMAL)
    return { returns: BIGDECIMAL, folds, finish: decimalAverage };
  const finish = (value: Long | null, count: number): Value => (value === null ? null : Number(total(value)) / count);
  return { returns: DOUBLE, folds, finish };
}

function extreme(bag: BagType, greatest: boolean): Aggregation | undefined {
  const item = itemType(bag);
  if (item === undefined || ['boolean', 'tuple', 'bag', 'map'].includes(item.kind)) return undefined;
  const sign = greatest ? 1 : -1;
  if (item.kind === 'chararray') {
    const { compareUtf16 } = kernels;
    const merge = (start: number, end: number, later: number, laterEnd: number): boolean =>
      compareUtf16(later, laterEnd, start, end) * sign > 0;
    return {
      returns: item,
      folds: [{ state: item, from: 'first', chooses: true, merge }],
      finish: (state: Value): Value => state,
    };
  }
  const compare = comparator(item);
  // Of equal bigdecimals, which may differ in scale, Pig keeps the last.
  const margin = item.kind === 'bigdecimal' ? 0 : 1;
  let merge: Fold['merge'] = (earlier: Value, later: Value): Value =>
    Math.sign(compare(later, earlier)) * sign >= margin ? later : earlier;
  if (item.kind === 'int' || item.kind === 'float' || item.kind === 'double') merge = greatest ? Math.max : Math.min;
  if (item.kind === 'long')
    merge = greatest ? (a: Long, b: Long): Long => (b > a ? b : a) : (a: Long, b: Long): Long => (b < a ? b : a);
  return { returns: item, folds: [{ state: item, from: 'first', merge }], finish: (state: Value): Value => state };
}

export function countOf(from: 'one' | 'present'): Aggregation {
  return { returns: LONG, folds: [counting(from)], finish: (count: number | null): number => count ?? 0 };
}

export const aggregates = (): FunctionTable => ({
  COUNT: aggregate('Counts the tuples of a bag whose first field is not null.', ['(bag) → long'], () =>
    countOf('present'),
  ),
  COUNT_STAR: aggregate('Counts all the tuples of a bag.', ['(bag) → long'], () => countOf('one')),
  SUM: aggregate(
    'Adds up the values of a bag, skipping nulls. Ints give a long; floats and untyped values give a double.',
    ['(values: {(number)}) → number'],
    (bag) => {
      const sum = summing(itemType(bag));
      return sum && { returns: sum.state, folds: [sum], finish: total };
    },
  ),
  AVG: aggregate(
    'Gives the mean of the values of a bag, skipping nulls. Bigintegers and bigdecimals give a bigdecimal.',
    ['(values: {(number)}) → double'],
    average,
  ),
  MIN: aggregate(
    'Gives the least value of a bag, skipping nulls. Untyped values are compared as doubles.',
    ['(values: {(number, chararray or datetime)}) → the same type'],
    (bag) => extreme(bag, false),
  ),
  MAX: aggregate(
    'Gives the greatest value of a bag, skipping nulls. Untyped values are compared as doubles.',
    ['(values: {(number, chararray or datetime)}) → the same type'],
    (bag) => extreme(bag, true),
  ),
});
