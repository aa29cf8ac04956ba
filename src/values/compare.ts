import type { DateTime } from './datetime.ts';
import type { Decimal } from './decimal.ts';
import { byRunTimeType, typeOfDynamic, untag } from './dynamic.ts';
import { BYTEARRAY, type TupleType, TYPE_CODES, type Type } from './types.ts';
import type { Bag, PigMap, Tuple, Value } from './value.ts';

export type Comparator = (a: Value, b: Value) => number;

/** Pig's total order on a type. Null is lowest, and a smaller tuple, bag or map is below a larger one. */
export function comparator(type: Type): Comparator {
  const compare = presentComparator(type) as Comparator;
  return (a, b) => (a === null ? (b === null ? 0 : -1) : b === null ? 1 : compare(a, b));
}

/** Equality as keys have it: null equals null, and the order inside a bag or a map does not count. */
export function equality(type: Type): (a: Value, b: Value) => boolean {
  switch (type.kind) {
    case 'boolean':
    case 'int':
    case 'long':
    case 'biginteger':
    case 'chararray':
      return (a, b) => a === b;
    case 'float':
    case 'double':
      return Object.is;
    default: {
      const compare = comparator(type);
      return (a, b) => compare(a, b) === 0;
    }
  }
}

function presentComparator(type: Type): (a: never, b: never) => number {
  switch (type.kind) {
    case 'float':
    case 'double':
      return compareDoubles;
    case 'bigdecimal':
      return (a: Decimal, b: Decimal) => a.compare(b);
    case 'datetime':
      return (a: DateTime, b: DateTime) => comparePlain(a.millis, b.millis);
    case 'bytearray':
      return type.caster === 'text' ? compareBytes : dynamicComparator();
    case 'tuple':
      return tupleComparator(type);
    case 'bag':
      return bagComparator(tupleComparator(type.tuple));
    case 'map':
      return mapComparator(comparator(type.value));
    default:
      return comparePlain;
  }
}

function comparePlain<Plain extends number | bigint | string | boolean>(a: Plain, b: Plain): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Java's `Double.compare`: -0.0 is below 0.0, and NaN is greatest and equal to itself. */
export function compareDoubles(a: number, b: number): number {
  if (a < b) return -1;
  if (a > b) return 1;
  if (Object.is(a, b)) return 0;
  return Number.isNaN(a) || (a === b && Object.is(b, -0)) ? 1 : -1;
}

export function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) {
    if (a[index] !== b[index]) return a[index] - b[index];
  }
  return a.length - b.length;
}

function dynamicComparator(): Comparator {
  const comparatorFor = byRunTimeType(comparator);
  return (a, b) =>
    TYPE_CODES[typeOfDynamic(a).kind] - TYPE_CODES[typeOfDynamic(b).kind] || comparatorFor(a)(untag(a), untag(b));
}

function tupleComparator(type: TupleType): (a: Tuple, b: Tuple) => number {
  const fields = (type.fields ?? []).map((field) => comparator(field.type));
  const extra = comparator(BYTEARRAY);
  return (a, b) => {
    let order = a.length - b.length;
    for (let index = 0; order === 0 && index < a.length; index++) {
      order = (index < fields.length ? fields[index] : extra)(a[index], b[index]);
    }
    return order;
  };
}

function bagComparator(compareTuples: (a: Tuple, b: Tuple) => number): (a: Bag, b: Bag) => number {
  return (a, b) => a.size - b.size || compareSorted([...a], [...b], compareTuples);
}

function mapComparator(compareValues: Comparator): (a: PigMap, b: PigMap) => number {
  const compareEntries = (a: [string, Value], b: [string, Value]): number =>
    comparePlain(a[0], b[0]) || compareValues(a[1], b[1]);
  return (a, b) => a.size - b.size || compareSorted([...a], [...b], compareEntries);
}

/** Sorts two lists of one length, and compares them item by item. */
function compareSorted<Item>(a: Item[], b: Item[], compare: (a: Item, b: Item) => number): number {
  a.sort(compare);
  b.sort(compare);
  let order = 0;
  for (let index = 0; order === 0 && index < a.length; index++) order = compare(a[index], b[index]);
  return order;
}
