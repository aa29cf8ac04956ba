import { fieldsAgree, isNumeric } from './schema.ts';
import { BYTEARRAY, fieldType, mapOf, OPEN_TUPLE, TEXT_BYTES, type TupleType, type Type, tupleOf } from './types.ts';

/** Whether a script may write this cast. `caster` covers more, since a `Dynamic` value can be anything. */
export function canCast(from: Type, to: Type): boolean {
  if (from.kind === 'bytearray') return true;
  if (from.kind === 'map' && to.kind === 'map') return canCastInside(from.value, to.value);
  if (from.kind === 'bag' && to.kind === 'bag') return canCast(from.tuple, to.tuple);
  if (from.kind === 'tuple' && to.kind === 'tuple') {
    const { fields } = from;
    if (fields === undefined || to.fields === undefined) return true;
    return (
      to.fields.length <= fields.length && to.fields.every(({ type }, index) => canCastInside(fields[index].type, type))
    );
  }
  return from.kind === to.kind || (isInterchangeable(from) && isInterchangeable(to));
}

/** Inside a tuple or a map, a field may also give up its declared type. */
function canCastInside(from: Type, to: Type): boolean {
  return to.kind === 'bytearray' || canCast(from, to);
}

function isInterchangeable(type: Type): boolean {
  return isNumeric(type) || type.kind === 'boolean' || type.kind === 'chararray';
}

/** The type that a cast really gives: `to`, with exactly the guarantees that the source can keep. */
export function castResult(from: Type, to: Type): Type {
  switch (to.kind) {
    case 'bytearray':
      return untypedPart(from);
    case 'tuple':
      return tupleResult(from, to);
    case 'bag':
      return { ...to, tuple: tupleResult(from.kind === 'bag' ? from.tuple : untypedPart(from), to.tuple) };
    case 'map':
      return mapOf(castResult(from.kind === 'map' ? from.value : untypedPart(from), to.value));
    default:
      return to;
  }
}

function tupleResult(from: Type, to: TupleType): TupleType {
  if (to.fields === undefined) return from.kind === 'tuple' && from.fields === undefined ? from : OPEN_TUPLE;
  const source = (index: number): Type => (from.kind === 'tuple' ? fieldType(from, index) : untypedPart(from));
  return tupleOf(to.fields.map((field, index) => ({ ...field, type: castResult(source(index), field.type) })));
}

/** A piece of text bytes is text bytes. Any other untyped value is `Dynamic`. */
function untypedPart(from: Type): Type {
  return from.kind === 'bytearray' && from.caster === 'text' ? TEXT_BYTES : BYTEARRAY;
}

/** Whether a boxed value of type `from` is already a right boxed value of type `to`. */
export function isIdentityCast(from: Type, to: Type): boolean {
  if (to.kind === 'bytearray') return tellsItsType(from);
  if (from.kind === 'map' && to.kind === 'map') return isIdentityCast(from.value, to.value);
  if (from.kind === 'bag' && to.kind === 'bag') return isIdentityCast(from.tuple, to.tuple);
  if (from.kind === 'tuple' && to.kind === 'tuple') {
    return to.fields === undefined ? tellsItsType(from) : fieldsAgree(from, to, isIdentityCast);
  }
  return from.kind === to.kind;
}

/** Whether the boxed form of a type is also its `Dynamic` form. */
export function tellsItsType(type: Type): boolean {
  switch (type.kind) {
    case 'long':
    case 'float':
    case 'double':
      return false;
    case 'tuple':
      return (type.fields ?? []).every((field) => tellsItsType(field.type));
    case 'bag':
      return tellsItsType(type.tuple);
    case 'map':
      return tellsItsType(type.value);
    default:
      return true;
  }
}
