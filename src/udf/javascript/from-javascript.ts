import { DateTime } from '../../values/datetime.ts';
import { Decimal } from '../../values/decimal.ts';
import { MAX_LONG, MIN_LONG, toLong } from '../../values/long.ts';
import { BYTEARRAY, type Schema, type TupleType, type Type } from '../../values/types.ts';
import { Bag, type Dynamic, type PigMap, Tagged, type Tuple, type Value } from '../../values/value.ts';
import type { Zone } from '../../values/zone.ts';
import { keysOf } from './keys.ts';
import { Mismatch } from './mismatch.ts';

/** Throws a `Mismatch` for a value that would lose its meaning. */
export type FromJavaScript = (value: unknown) => Value;

const MAX_DEPTH = 100;

function refuse(expected: string, value: unknown): never {
  throw new Mismatch(expected, value);
}

/** Unlike `instanceof`, this holds for values from another context, as under Jest. */
const classOf = (value: unknown): string => Object.prototype.toString.call(value).slice('[object '.length, -1);
export const isRecord = (value: unknown): value is Record<string, unknown> => classOf(value) === 'Object';
export const isList = (value: unknown): value is Iterable<unknown> =>
  typeof value === 'object' && value !== null && Symbol.iterator in value && !ArrayBuffer.isView(value);
const isLong = (value: bigint): boolean => value >= MIN_LONG && value <= MAX_LONG;

/** Makes boxed values of a type. Undefined is null. A time with no offset is in `zone`, or else the default one. */
export function fromJavaScript(type: Type, zone?: Zone): FromJavaScript {
  const convert = present(type, zone);
  return (value) => (value === null || value === undefined ? null : convert(value));
}

function present(type: Type, zone: Zone | undefined): FromJavaScript {
  switch (type.kind) {
    case 'boolean':
      return (value) => (typeof value === 'boolean' ? value : refuse('a boolean', value));
    case 'chararray':
      return (value) => (typeof value === 'string' ? value : refuse('a chararray (a string)', value));
    case 'int':
      return toInt;
    case 'long':
      return toExactLong;
    case 'float':
      return (value) => (typeof value === 'number' ? Math.fround(value) : refuse('a float (a number)', value));
    case 'double':
      return (value) => (typeof value === 'number' ? value : refuse('a double (a number)', value));
    case 'biginteger':
      return toBigInteger;
    case 'bigdecimal':
      return toDecimal;
    case 'datetime':
      return (value) => toDateTime(value, zone);
    case 'bytearray':
      return (value) => toDynamicValue(value, zone, 0);
    case 'tuple':
      return type.fields ? tupleConverter(type.fields, zone) : openTupleConverter(zone);
    case 'bag':
      return bagConverter(type.tuple, zone);
    case 'map': {
      const convert = fromJavaScript(type.value, zone);
      return (value) => toMap(value, convert);
    }
  }
}

function toInt(value: unknown): number {
  const number = typeof value === 'bigint' ? Number(value) : value;
  if (typeof number === 'number' && (number | 0) === number) return number | 0;
  return refuse('an int (a whole number of 32 bits)', value);
}

function toExactLong(value: unknown): Value {
  if (Number.isSafeInteger(value)) return (value as number) + 0;
  if (typeof value === 'bigint' && isLong(value)) return toLong(value);
  return refuse('a long (a safe integer, or a bigint of 64 bits)', value);
}

function toBigInteger(value: unknown): bigint {
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return BigInt(value as bigint | number);
  return refuse('a biginteger (a bigint, or a safe integer)', value);
}

function toDecimal(value: unknown): Decimal {
  const isNumeral = typeof value === 'string' || typeof value === 'number' || typeof value === 'bigint';
  return (
    (isNumeral && Decimal.parse(String(value))) || refuse("a bigdecimal (text such as '1.50', or a number)", value)
  );
}

function toDateTime(value: unknown, zone: Zone | undefined): DateTime {
  const expected = 'a datetime (a Date, or ISO 8601 text)';
  if (typeof value === 'string') return DateTime.parse(value, zone) ?? refuse(expected, value);
  const millis = classOf(value) === 'Date' ? (value as Date).getTime() : Number.NaN;
  return Number.isNaN(millis) ? refuse(expected, value) : new DateTime(millis, zone);
}

function toItems(values: Iterable<unknown>, convert: FromJavaScript): Value[] {
  const items: Value[] = [];
  try {
    for (const value of values) items.push(convert(value));
  } catch (error) {
    throw Mismatch.within(`[${items.length}]`, error);
  }
  return items;
}

function toMap(value: unknown, convert: FromJavaScript): PigMap {
  const expected = 'a map (an object, or a Map with string keys)';
  if (!isRecord(value) && classOf(value) !== 'Map') refuse(expected, value);
  const map = new Map<string, Value>();
  for (const [key, item] of isRecord(value) ? Object.entries(value) : (value as Map<unknown, unknown>)) {
    if (typeof key !== 'string') refuse(expected, value);
    try {
      map.set(key, convert(item));
    } catch (error) {
      throw Mismatch.within(`#'${key}'`, error);
    }
  }
  return map;
}

function tupleConverter(fields: Schema, zone: Zone | undefined): FromJavaScript {
  const keys = keysOf(fields);
  const converters = fields.map(({ type }) => fromJavaScript(type, zone));
  // A missing field called `constructor` must not be found on the prototype.
  const mustBeOwn = keys.map((key) => key in Object.prototype);
  const expected = `a tuple (an array of length ${keys.length}, or an object with ${keys.join(', ')})`;
  return (value) => {
    const isArray = Array.isArray(value);
    if (isArray ? value.length !== keys.length : typeof value !== 'object') refuse(expected, value);
    const record = value as Record<string, unknown>;
    const tuple = new Array<Value>(keys.length);
    let isRecognised = isArray;
    let index = 0;
    try {
      for (; index < keys.length; index++) {
        const isAbsent = !isArray && mustBeOwn[index] && !Object.hasOwn(record, keys[index]);
        const item = isArray ? value[index] : isAbsent ? undefined : record[keys[index]];
        isRecognised ||= item !== undefined;
        tuple[index] = converters[index](item);
      }
    } catch (error) {
      throw Mismatch.within(`.${keys[index]}`, error);
    }
    // An object with other properties and none of these is a mistake, not a row of nulls.
    if (isRecognised || (isRecord(value) && (Object.keys(value).length === 0 || keys.some((key) => key in value))))
      return tuple;
    return refuse(expected, value);
  };
}

function openTupleConverter(zone: Zone | undefined): FromJavaScript {
  const convert = fromJavaScript(BYTEARRAY, zone);
  return (value) => (Array.isArray(value) ? toItems(value, convert) : refuse('a tuple (an array)', value));
}

/** A plain value in a bag stands for a tuple of one field, so `['a', 'b']` is a `{(word: chararray)}`. */
function bagConverter(tuple: TupleType, zone: Zone | undefined): FromJavaScript {
  const convert = present(tuple, zone);
  const wraps = (tuple.fields?.length ?? 1) === 1;
  const toTuple: FromJavaScript = (item) =>
    convert(wraps && !Array.isArray(item) && !isRecord(item) ? [item] : (item ?? refuse('a tuple', item)));
  return (value) => {
    if (!isList(value)) refuse('a bag (an array of tuples)', value);
    return Bag.of(toItems(value, toTuple) as Tuple[]);
  };
}

/** Where no type is declared, a value takes the one nearest to its own. */
function toDynamicValue(value: unknown, zone: Zone | undefined, depth: number): Dynamic {
  if (value === null || value === undefined) return null;
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'bigint') return isLong(value) ? new Tagged('long', toLong(value)) : value;
  if (typeof value === 'number') {
    if (Object.is(value | 0, value)) return value;
    return new Tagged(Number.isSafeInteger(value) && value !== 0 ? 'long' : 'double', value);
  }
  if (depth > MAX_DEPTH) refuse(`values nested at most ${MAX_DEPTH} deep`, value);
  const inner: FromJavaScript = (item) => toDynamicValue(item, zone, depth + 1);
  switch (classOf(value)) {
    case 'Uint8Array':
      return new Uint8Array(value as Uint8Array);
    case 'Date':
      return toDateTime(value, zone);
    case 'Array':
      return toItems(value as unknown[], inner);
    case 'Map':
    case 'Object':
      return toMap(value, inner);
    default:
      return refuse('a value that Pig can hold', value);
  }
}
