import { parseSchema } from '../values/schema-parser.ts';
import { BYTEARRAY, bagOf, type Field, mapOf, type Schema, type Type, tupleTypeOf } from '../values/types.ts';
import type { Dynamic, Tuple } from '../values/value.ts';

// A field travels as (name, kind, inner fields), since Pig has names that its schema text cannot hold.

function innerFields(type: Type): Schema | undefined {
  if (type.kind === 'tuple') return type.fields;
  if (type.kind === 'bag') return type.bare ? undefined : [{ name: type.tupleName, type: type.tuple }];
  return type.kind === 'map' && type.value.kind !== 'bytearray' ? [{ type: type.value }] : undefined;
}

export function schemaToWire(schema: Schema | undefined): Tuple | null {
  return schema?.map(({ name, type }) => [name ?? null, type.kind, schemaToWire(innerFields(type))]) ?? null;
}

function typeFromWire(kind: Type['kind'], inner: Schema | undefined): Type {
  if (kind === 'tuple') return { kind, fields: inner };
  if (kind === 'map') return mapOf(inner?.[0]?.type ?? BYTEARRAY);
  if (kind !== 'bag') return { kind };
  if (inner === undefined || inner.length === 0) return { ...bagOf({ kind: 'tuple' }), bare: true };
  const isWrapped = inner.length === 1 && inner[0].type.kind === 'tuple';
  return isWrapped ? bagOf(tupleTypeOf(inner[0].type), inner[0].name) : bagOf({ kind: 'tuple', fields: inner });
}

/** A host may also give a schema as text. */
export function schemaFromWire(schema: Dynamic | undefined): Schema | undefined {
  if (typeof schema === 'string') return parseSchema(schema);
  return (schema as readonly Tuple[] | null | undefined)?.map(
    ([name, kind, inner]): Field => ({
      name: (name as string | null) ?? undefined,
      type: typeFromWire(kind as Type['kind'], schemaFromWire(inner)),
    }),
  );
}
