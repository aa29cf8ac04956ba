import { tellsItsType } from './cast-rules.ts';
import { eachField, eachMapValue, eachTuple, unchanged } from './containers.ts';
import { DateTime } from './datetime.ts';
import { Decimal } from './decimal.ts';
import {
  BIGDECIMAL,
  BIGINTEGER,
  BOOLEAN,
  BYTEARRAY,
  CHARARRAY,
  DATETIME,
  DOUBLE,
  FLOAT,
  INT,
  LONG,
  OPEN_TUPLE,
  TEXT_BYTES,
  type Type,
} from './types.ts';
import { Bag, type Dynamic, type Long, Tagged, type Value } from './value.ts';

const OPEN_BAG: Type = { kind: 'bag', tuple: OPEN_TUPLE };
const OPEN_MAP: Type = { kind: 'map', value: BYTEARRAY };

/** The type that a value tells. Bytes are `TEXT_BYTES`, null is `BYTEARRAY`, and containers hold `Dynamic` values. */
export function typeOfDynamic(value: Dynamic): Type {
  switch (typeof value) {
    case 'string':
      return CHARARRAY;
    case 'number':
      return INT;
    case 'boolean':
      return BOOLEAN;
    case 'bigint':
      return BIGINTEGER;
  }
  if (value instanceof Uint8Array) return TEXT_BYTES;
  if (value instanceof Tagged) return value.kind === 'long' ? LONG : value.kind === 'float' ? FLOAT : DOUBLE;
  if (Array.isArray(value)) return OPEN_TUPLE;
  if (value instanceof Bag) return OPEN_BAG;
  if (value instanceof Decimal) return BIGDECIMAL;
  if (value instanceof DateTime) return DATETIME;
  return value === null ? BYTEARRAY : OPEN_MAP;
}

/** The boxed value that goes with the type from `typeOfDynamic`. */
export function untag(value: Dynamic): Value {
  return value instanceof Tagged ? value.value : value;
}

/** Makes values of a type tell it. Null stays null. */
export function toDynamic(type: Type): (value: Value) => Dynamic {
  if (tellsItsType(type)) return unchanged;
  const tag = tagger(type);
  return (value) => (value === null ? null : tag(value));
}

function tagger(type: Type): (value: Value) => Dynamic {
  switch (type.kind) {
    case 'tuple':
      return eachField(
        (type.fields ?? []).map((field) => toDynamic(field.type)),
        unchanged,
      );
    case 'bag':
      return eachTuple(toDynamic(type.tuple));
    case 'map':
      return eachMapValue(toDynamic(type.value));
    default: {
      const kind = type.kind as Tagged['kind'];
      return (value) => new Tagged(kind, value as Long);
    }
  }
}

/** Finds a function for a value's run-time type, making each one on first need. */
export function byRunTimeType<Made>(make: (type: Type) => Made): (value: Dynamic) => Made {
  const made = new Map<Type, Made>();
  return (value) => {
    const type = typeOfDynamic(value);
    let found = made.get(type);
    if (found === undefined) {
      found = make(type);
      made.set(type, found);
    }
    return found;
  };
}
