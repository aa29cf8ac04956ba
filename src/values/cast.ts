import { numberCaster } from './cast-number.ts';
import { isIdentityCast } from './cast-rules.ts';
import { type Conversion, eachField, eachMapValue, eachTuple, unchanged } from './containers.ts';
import type { DateTime } from './datetime.ts';
import { byRunTimeType, toDynamic, untag } from './dynamic.ts';
import { textParser } from './parse-nested.ts';
import { CHARARRAY_PARSERS } from './parse-scalar.ts';
import { printer } from './print.ts';
import { fieldType, type SimpleType, type TupleType, type Type } from './types.ts';
import type { Tuple, Value } from './value.ts';

/** Converts a boxed value that is not null. The result is null where the value has no form in the other type. */
export function caster(from: Type, to: Type): (value: Value) => Value {
  if (isIdentityCast(from, to)) return unchanged;
  if (to.kind === 'bytearray') return toDynamic(from);
  switch (from.kind) {
    case 'bytearray':
      return from.caster === 'text' ? bytesCaster(to) : dynamicCaster(to);
    case 'tuple':
      return to.kind === 'tuple' ? tupleCaster(from, to) : impossible;
    case 'bag':
      return to.kind === 'bag' ? eachTuple(fieldsCaster(from.tuple, to.tuple)) : impossible;
    case 'map':
      return to.kind === 'map' ? eachMapValue(caster(from.value, to.value)) : impossible;
    default:
      return to.kind === 'tuple' || to.kind === 'bag' || to.kind === 'map' ? impossible : simpleCaster(from, to);
  }
}

function impossible(): null {
  return null;
}

function bytesCaster(to: Type): Conversion {
  const parse = textParser(to);
  return (bytes) => parse(bytes as Uint8Array, 0, (bytes as Uint8Array).length);
}

function dynamicCaster(to: Type): Conversion {
  const casterFor = byRunTimeType((type) => (type.kind === 'bytearray' ? bytesCaster(to) : caster(type, to)));
  return (value) => casterFor(value)(untag(value));
}

/** A tuple of another width than its new type becomes null. Inside a bag it is kept. */
function tupleCaster(from: TupleType, to: TupleType): Conversion {
  const convert = fieldsCaster(from, to);
  const width = to.fields?.length;
  return width === undefined ? convert : (tuple) => ((tuple as Tuple).length === width ? convert(tuple) : null);
}

function fieldsCaster(from: TupleType, to: TupleType): Conversion {
  const length = Math.max(from.fields?.length ?? 0, to.fields?.length ?? 0);
  const fields = Array.from({ length }, (_, index) => caster(fieldType(from, index), fieldType(to, index)));
  return eachField(fields, unchanged);
}

function simpleCaster(from: SimpleType, to: SimpleType): Conversion {
  if (to.kind === 'chararray') return printer(from);
  if (from.kind === 'chararray') return CHARARRAY_PARSERS[to.kind] as Conversion;
  if (from.kind !== 'boolean' && from.kind !== 'datetime') return numberCaster(from.kind, to.kind) ?? impossible;
  const fromLong = numberCaster('long', to.kind) ?? impossible;
  return from.kind === 'boolean' ? (value) => fromLong(value ? 1 : 0) : (value) => fromLong((value as DateTime).millis);
}
