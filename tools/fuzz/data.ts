// Untidy input files. Values come from small pools, so that keys meet.
import type { Dice } from './dice.ts';
import { type Field, isScalar, type Scalar, type Type } from './model.ts';
import { list, orSimply, type Text, text } from './text.ts';

export const MAP_KEYS = ['a', 'b', 'é'];

const WHOLE = ['0', '1', '1', '2', '2', '3', '4', '5', '-1', '-3', '10'];
/** Exact in binary, so that a sum does not depend on its order. */
const FRACTIONS = ['0.5', '1.0', '1.5', '2', '2.0', '3', '-0.25', '-2.5', '0.0', '10.75'];
const WORDS = ['a', 'b', 'ab', 'B', 'a b', 'b a b', 'abc', 'é', 'Ünï', '日本', '1', '2', '10'];

const USUAL: Record<Scalar, readonly string[]> = {
  int: WHOLE,
  long: WHOLE,
  float: FRACTIONS,
  double: FRACTIONS,
  chararray: WORDS,
  bytearray: [...WHOLE, '1.5', '2.0'],
  boolean: ['true', 'false', 'TRUE'],
  biginteger: [...WHOLE, '123456789012345678901234567890'],
  bigdecimal: ['1', '1.5', '2.25', '-3', '0.001', '12345678901234567890.5'],
  datetime: ['2020-01-01T00:00:00.000Z', '2020-02-29T23:59:59.999Z', '1969-12-31T12:00:00Z', '2021-07-04'],
};

const MALFORMED = ['x', ' 1', '2 ', '1.9', '+3', '007', '1e1', '-', '3L', '2f', ' '];
const ODD: Partial<Record<Scalar, readonly string[]>> = {
  int: [...MALFORMED, '2147483647', '-2147483648', '2147483648', '65536'],
  long: [...MALFORMED, '9223372036854775807', '-9223372036854775808', '9007199254740993', '4294967296'],
  float: ['x', ' 1', '-0.0', '1e3', '2f', '.5', 'NaN', 'Infinity'],
  double: ['x', ' 1', '-0.0', '1e3', '2d', '.5', 'NaN', '-Infinity', '1e10'],
  chararray: [' a', 'b ', ' ', 'null', 'a"b', 'ß', 'a😀', 'abcdefghijklmnopqrstuvwxyz', 'abcdefghijklmnopqrstuvwxyZ'],
  bytearray: [...WORDS, '01', ' 2'],
  boolean: ['1', 'no', ' true'],
};

export function scalarType(dice: Dice): Scalar {
  if (dice.chance(0.06)) return dice.one(['biginteger', 'bigdecimal', 'datetime']);
  if (dice.chance(0.15)) return dice.one(['float', 'boolean']);
  return dice.one(['int', 'int', 'int', 'long', 'double', 'chararray', 'chararray', 'bytearray']);
}

export function fieldsOf(dice: Dice, low: number, high: number, depth: number): Field[] {
  const type = (): Type => {
    if (depth === 0 || dice.chance(0.82)) return scalarType(dice);
    const kind = dice.one(['tuple', 'bag', 'bag', 'map'] as const);
    if (kind === 'map') return { kind, values: dice.one(['bytearray', 'int', 'chararray']) };
    return { kind, fields: fieldsOf(dice, 1, 3, depth - 1) };
  };
  return dice.times(low, high, () => ({ name: dice.name('f'), type: type() }));
}

function value(dice: Dice, type: Type): string {
  if (dice.chance(0.1)) return '';
  if (isScalar(type)) return dice.one(dice.chance(0.1) ? (ODD[type] ?? USUAL[type]) : USUAL[type]);
  if (type.kind === 'map') {
    return `[${dice.some(MAP_KEYS, dice.below(4)).map((key) => `${key}#${value(dice, type.values)}`)}]`;
  }
  const tuple = (): string => `(${type.fields.map((field) => value(dice, field.type))})`;
  return type.kind === 'tuple' ? tuple() : `{${dice.times(0, 3, tuple)}}`;
}

export function lines(dice: Dice, fields: readonly Field[], count: number): Text {
  const line = (): Text => {
    const values = fields.map(({ type }) => orSimply(value(dice, type), ''));
    const ragged = dice.chance(0.5) ? values.slice(0, dice.below(values.length)) : [...values, 'extra'];
    return text`${list(dice.chance(0.08) ? ragged : values, '\t')}\n`;
  };
  const rows: Text[] = [];
  while (rows.length < count) rows.push((dice.chance(0.12) && dice.any(rows)) || line());
  return list(rows, '', 0);
}
