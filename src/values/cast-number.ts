import type { Conversion } from './containers.ts';
import { DateTime } from './datetime.ts';
import { Decimal } from './decimal.ts';
import { doubleText } from './float-text.ts';
import { toLong, truncateToInt, truncateToLong } from './long.ts';
import { parseFloat32 } from './parse-number.ts';
import type { NumericKind, Type } from './types.ts';
import type { Long, Value } from './value.ts';

type Targets<Source> = Readonly<Partial<Record<Type['kind'], (value: Source) => Value>>>;

/** From an int, a long or a biginteger. A narrower type keeps the low bits. */
const FROM_WHOLE: Targets<Long> = {
  boolean: (value) => Number(value) !== 0,
  int: (value) => (typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, value))),
  long: (value) => (typeof value === 'number' ? value : toLong(value)),
  float: (value) => (typeof value === 'number' ? Math.fround(value) : parseFloat32(value.toString())),
  double: (value) => Number(value),
  biginteger: (value) => BigInt(value),
  bigdecimal: (value) => new Decimal(BigInt(value)),
  datetime: (value) => new DateTime(Number(value)),
};

/** From a float or a double. A whole type keeps the nearest value that it has, toward zero. */
const FROM_FLOATING: Targets<number> = {
  boolean: (value) => value !== 0,
  int: truncateToInt,
  long: truncateToLong,
  float: Math.fround,
  double: (value) => value,
  biginteger: (value) => BigInt(truncateToLong(value)),
  bigdecimal: (value) => Decimal.parse(doubleText(value)),
  datetime: (value) => new DateTime(Number(truncateToLong(value))),
};

const FROM_DECIMAL: Targets<Decimal> = {
  boolean: (value) => value.unscaled !== 0n,
  int: (value) => Number(BigInt.asIntN(32, value.toBigInt())),
  long: (value) => toLong(value.toBigInt()),
  float: (value) => parseFloat32(value.toString()),
  double: (value) => value.toNumber(),
  biginteger: (value) => value.toBigInt(),
  datetime: (value) => new DateTime(Number(value.toBigInt())),
};

/** Casts a number to another simple type than chararray. Undefined where there is no such cast. */
export function numberCaster(from: NumericKind, to: Type['kind']): Conversion | undefined {
  const targets =
    from === 'bigdecimal' ? FROM_DECIMAL : from === 'float' || from === 'double' ? FROM_FLOATING : FROM_WHOLE;
  return targets[to] as Conversion | undefined;
}
