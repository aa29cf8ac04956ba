import type { Field, NumericKind, Schema, TupleType, Type } from './types.ts';

const NUMERIC_WIDTH: Readonly<Record<NumericKind, number>> = {
  int: 0,
  long: 1,
  float: 2,
  double: 3,
  biginteger: 4,
  bigdecimal: 5,
};

export function isNumeric(type: Type): boolean {
  return type.kind in NUMERIC_WIDTH;
}

/** The type that two numeric operands are both cast to. */
export function widerNumeric(a: Type, b: Type): Type {
  return NUMERIC_WIDTH[b.kind as NumericKind] > NUMERIC_WIDTH[a.kind as NumericKind] ? b : a;
}

/** Whether two types are alike, whatever their field names and guarantees. */
export function sameType(a: Type, b: Type): boolean {
  if (a.kind === 'map' && b.kind === 'map') return sameType(a.value, b.value);
  if (a.kind === 'bag' && b.kind === 'bag') return sameType(a.tuple, b.tuple);
  if (a.kind === 'tuple' && b.kind === 'tuple') return fieldsAgree(a, b, sameType);
  return a.kind === b.kind;
}

/** Whether two tuples are both open, or have one width and fields that `agree` in pairs. */
export function fieldsAgree(a: TupleType, b: TupleType, agree: (a: Type, b: Type) => boolean): boolean {
  const { fields } = b;
  if (a.fields === undefined || fields === undefined) return a.fields === fields;
  return a.fields.length === fields.length && a.fields.every((field, index) => agree(field.type, fields[index].type));
}

/** A relation's schema as DESCRIBE prints it after the alias: `{a: int,b: (x: long)}`. */
export function describeSchema(schema: Schema): string {
  return `{${describeFields(schema)}}`;
}

export function describeType(type: Type): string {
  switch (type.kind) {
    case 'tuple':
      return `(${describeFields(type.fields ?? [])})`;
    case 'bag':
      return type.bare ? '{}' : `{${describeField({ name: type.tupleName, type: type.tuple })}}`;
    case 'map':
      return type.value.kind === 'bytearray' ? 'map[]' : `map[${describeType(type.value)}]`;
    default:
      return type.kind;
  }
}

function describeFields(schema: Schema): string {
  return schema.map(describeField).join(',');
}

function describeField({ name, type }: Field): string {
  return name === undefined ? describeType(type) : `${name}: ${describeType(type)}`;
}
