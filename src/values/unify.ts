import { canCast, castResult } from './cast-rules.ts';
import { isNumeric, sameType, widerNumeric } from './schema.ts';
import { BYTEARRAY, type Field, mapOf, OPEN_TUPLE, type TupleType, type Type, tupleOf } from './types.ts';

// How the types of two values that meet become one. Names come from the first that has them.

/**
 * For operands, keys and UNION. A bytearray takes the other type and numbers widen. Tuples, bags and maps that differ
 * inside lose their inner schema, so each value keeps its own type.
 */
export function commonType(left: Type, right: Type): Type | undefined {
  if (sameType(left, right)) return branchType(withNamesOf(left, right), right);
  if (left.kind === 'bytearray') return branchType(right, castResult(left, right));
  if (right.kind === 'bytearray') return branchType(left, castResult(right, left));
  if (isNumeric(left) && isNumeric(right)) return widerNumeric(left, right);
  if (left.kind !== right.kind) return undefined;
  if (left.kind === 'map') return mapOf(BYTEARRAY);
  return left.kind === 'bag' ? { kind: 'bag', tuple: OPEN_TUPLE } : OPEN_TUPLE;
}

/** Names the inner fields that have no name after those of a type with the same shape. */
function withNamesOf(type: Type, other: Type): Type {
  if (type.kind === 'bag' && other.kind === 'bag') {
    return { ...type, tuple: withNamesOf(type.tuple, other.tuple) as TupleType };
  }
  if (type.kind !== 'tuple' || other.kind !== 'tuple' || !other.fields) return type;
  const others = other.fields;
  const fields = type.fields?.map((field, index) => ({
    name: field.name ?? others[index].name,
    type: withNamesOf(field.type, others[index].type),
  }));
  return { ...type, fields };
}

/**
 * For the insides of the two branches of a conditional, where Pig goes by the first. It keeps only the guarantees that
 * hold for both, and widens where the first could not hold the second. Tuples of unlike widths have no such type.
 */
export function branchType(left: Type, right: Type): Type | undefined {
  switch (left.kind) {
    case 'bytearray':
      return right.kind === 'bytearray' && right.caster === left.caster ? left : BYTEARRAY;
    case 'tuple':
      return branchTuple(left, right.kind === 'tuple' ? right : OPEN_TUPLE);
    case 'bag': {
      const tuple = branchTuple(left.tuple, right.kind === 'bag' ? right.tuple : OPEN_TUPLE);
      return tuple && { ...left, tuple };
    }
    case 'map':
      return mapOf(branchType(left.value, right.kind === 'map' ? right.value : BYTEARRAY) ?? BYTEARRAY);
    default:
      if (right.kind === left.kind || right.kind === 'bytearray') return left;
      return isNumeric(left) && isNumeric(right) ? widerNumeric(left, right) : BYTEARRAY;
  }
}

function branchTuple(left: TupleType, right: TupleType): TupleType | undefined {
  if (!left.fields) return !right.fields && right.delimiter === left.delimiter ? left : OPEN_TUPLE;
  if (right.fields && right.fields.length !== left.fields.length) return undefined;
  return mapFields(left.fields, ({ name, type }, index) => {
    const merged = branchType(type, right.fields?.[index].type ?? BYTEARRAY);
    return merged && { name, type: merged };
  });
}

/** The type of a value after an AS clause, in which whatever is left out stays as it was. */
export function declaredType(actual: Type, declared: Type): Type | undefined {
  if (declared.kind === 'bytearray') return actual;
  if (actual.kind === 'bytearray') return castResult(actual, declared);
  if (declared.kind === 'tuple' && actual.kind === 'tuple') return declaredTuple(actual, declared);
  if (declared.kind === 'bag' && actual.kind === 'bag') {
    const tuple = declaredTuple(actual.tuple, declared.tuple);
    return tuple && { kind: 'bag', tuple, tupleName: declared.tupleName ?? actual.tupleName };
  }
  if (declared.kind === 'map' && actual.kind === 'map') {
    const value = declaredType(actual.value, declared.value);
    return value && mapOf(value);
  }
  return canCast(actual, declared) ? declared : undefined;
}

function declaredTuple(actual: TupleType, declared: TupleType): TupleType | undefined {
  const { fields } = actual;
  if (!declared.fields) return actual;
  if (!fields) return castResult(actual, declared) as TupleType;
  if (fields.length !== declared.fields.length) return undefined;
  return mapFields(declared.fields, ({ name, type }, index) => {
    const merged = declaredType(fields[index].type, type);
    return merged && { name: name ?? fields[index].name, type: merged };
  });
}

function mapFields(
  fields: readonly Field[],
  change: (field: Field, index: number) => Field | undefined,
): TupleType | undefined {
  const changed = fields.map(change);
  return changed.every((field) => field !== undefined) ? tupleOf(changed) : undefined;
}

/** The type as a script could write it. */
export function withoutGuarantees(type: Type): Type {
  return branchType(type, BYTEARRAY) ?? type;
}
