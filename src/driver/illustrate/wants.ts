import { identical } from '../../plan/build.ts';
import type { ComparisonOperator } from '../../plan/expr.ts';
import { caster } from '../../values/cast.ts';
import { comparator } from '../../values/compare.ts';
import { DateTime } from '../../values/datetime.ts';
import { printer } from '../../values/print.ts';
import {
  BIGINTEGER,
  BYTEARRAY,
  CHARARRAY,
  DOUBLE,
  fieldType,
  INT,
  TEXT_BYTES,
  type Type,
  tupleTypeOf,
} from '../../values/types.ts';
import { Bag, type PigMap, type Tuple, type Value } from '../../values/value.ts';

/** What is asked of one value, with some values that may do. */
export interface Want {
  readonly type: Type;
  readonly candidates: readonly Value[];
  accepts(value: Value): boolean;
}

/** The way into a value: positions in tuples and keys of maps. A bag stands for one of its tuples. */
export type Path = readonly (number | string)[];

/** Each operation on the way back to a LOAD multiplies them. */
const MAX_CANDIDATES = 40;
const DAY = 86_400_000;
const SIGNS: Readonly<Record<ComparisonOperator, readonly number[]>> = {
  '==': [0],
  '!=': [-1, 1],
  '<': [-1],
  '<=': [-1, 0],
  '>': [1],
  '>=': [0, 1],
};

/** The results of a comparator for which a comparison has the given truth. */
export function signsFor(operator: ComparisonOperator, truth: boolean): number[] {
  return [-1, 0, 1].filter((sign) => SIGNS[operator].includes(sign) === truth);
}

/** A cast, or the text that a loader would have read for the value. */
export function converted(value: Value, from: Type, to: Type): Value {
  if (value === null) return null;
  if (to.kind !== 'bytearray' || !to.caster || value instanceof Uint8Array) return caster(from, to)(value);
  const text = printer(from)(value);
  return text === '' ? null : Buffer.from(text);
}

/** A plain value of a type. Each `serial` gives another, where the type has enough. */
export function exampleOf(type: Type, serial = 1, name = 'text'): Value {
  switch (type.kind) {
    case 'chararray':
      return `${name}${serial}`;
    case 'bytearray':
      return Buffer.from(String(serial));
    case 'boolean':
      return serial % 2 === 1;
    case 'datetime':
      return new DateTime(Date.UTC(2020, 0, serial));
    case 'tuple':
      return (type.fields ?? [{ type: BYTEARRAY }]).map((field) => exampleOf(field.type, serial, field.name));
    case 'bag':
      return Bag.of([exampleOf(type.tuple, serial) as Tuple]);
    case 'map':
      return new Map([['key', exampleOf(type.value, serial)]]);
    default:
      return converted(serial, INT, type);
  }
}

/** Values on both sides of one, the plainest first. */
export function neighbours(value: Value, type: Type): Value[] {
  const moved = (by: number): Value => converted((converted(value, type, DOUBLE) as number) + by, DOUBLE, type);
  switch (type.kind) {
    case 'int':
    case 'long':
    case 'biginteger':
      return [1n, -1n, 2n, -2n].map((by) =>
        converted((converted(value, type, BIGINTEGER) as bigint) + by, BIGINTEGER, type),
      );
    case 'float':
    case 'double':
    case 'bigdecimal':
      return [1, 1 / 2, 1 / 16, 1 / 1024, 2 ** 20].flatMap((by) => [moved(by), moved(-by)]);
    case 'datetime': {
      const { millis, zone } = value as DateTime;
      return [DAY, -DAY, 1, -1].map((by) => new DateTime(millis + by, zone));
    }
    case 'chararray':
    case 'bytearray': {
      const text = printer(type)(value);
      const target = type.kind === 'bytearray' ? TEXT_BYTES : type;
      return [`${text}1`, text.slice(0, -1) || '0', '!'].map((near) => converted(near, CHARARRAY, target));
    }
    default:
      return [exampleOf(type, 1), exampleOf(type, 2)];
  }
}

export function comparedTo(other: Value, type: Type, signs: readonly number[]): Want {
  const compare = comparator(type);
  return {
    type,
    candidates: [other, ...neighbours(other, type)],
    accepts: (value) => value !== null && signs.includes(Math.sign(compare(value, other)) || 0),
  };
}

export function equalTo(other: Value, type: Type): Want {
  return { ...comparedTo(other, type, [0]), candidates: [other] };
}

export function nullness(isNull: boolean, type: Type): Want {
  return { type, candidates: [isNull ? null : exampleOf(type)], accepts: (value) => (value === null) === isNull };
}

export function noneOf(taken: readonly Value[], type: Type): Want {
  const compare = comparator(type);
  const highest = taken.reduce((high, value) => (compare(value, high) > 0 ? value : high), null);
  return {
    type,
    candidates: highest === null ? [exampleOf(type)] : neighbours(highest, type),
    accepts: (value) => value !== null && taken.every((other) => compare(value, other) !== 0),
  };
}

/** What is wanted of a function's argument. `back` guesses arguments for a result. Null gives null. */
export function before(want: Want, type: Type, forth: (value: Value) => Value, back: (value: Value) => Value[]): Want {
  const guesses = new Set(want.candidates.flatMap((value) => (value === null ? [null] : back(value))));
  return {
    type,
    candidates: [...guesses].slice(0, MAX_CANDIDATES),
    accepts: (value) => want.accepts(value === null ? null : forth(value)),
  };
}

/** What is wanted of a value that is then cast. */
export function beforeCast(want: Want, type: Type): Want {
  if (identical(want.type, type)) return want;
  return before(want, type, caster(type, want.type), (value) => [converted(value, want.type, type)]);
}

export function typeAt(type: Type, path: Path): Type {
  return path.reduce((outer: Type, part) => {
    if (typeof part === 'number') return fieldType(tupleTypeOf(outer), part);
    return outer.kind === 'map' ? outer.value : BYTEARRAY;
  }, type);
}

export function partAt(value: Value, path: Path): Value {
  return path.reduce((outer: Value, part) => {
    const [holder] = outer instanceof Bag ? outer : [outer];
    if (typeof part === 'string') return holder instanceof Map ? (holder.get(part) ?? null) : null;
    return Array.isArray(holder) ? (holder[part] ?? null) : null;
  }, value);
}

/** A copy of a value with one part replaced, and whatever leads to that part added. */
export function withPart(value: Value, type: Type, path: Path, part: Value): Value {
  if (path.length === 0) return part;
  if (type.kind === 'bag') {
    const [first = null, ...others] = value instanceof Bag ? value : [];
    return Bag.of([withPart(first, type.tuple, path, part) as Tuple, ...others]);
  }
  const [head, ...tail] = path;
  const inner = withPart(partAt(value, [head]), typeAt(type, [head]), tail, part);
  if (typeof head === 'string') return new Map(value instanceof Map ? (value as PigMap) : []).set(head, inner);
  const fields: Tuple = Array.isArray(value) ? value : [];
  const length = Math.max(fields.length, head + 1, tupleTypeOf(type).fields?.length ?? 0);
  return Array.from({ length }, (_, index) => (index === head ? inner : (fields[index] ?? null)));
}
