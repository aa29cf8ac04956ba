import { load } from '../../built.ts';
import { Damage } from './cursor.ts';

type Primitive = 'null' | 'boolean' | 'int' | 'long' | 'float' | 'double' | 'bytes' | 'string';

/** What is used of avsc's types. `name` is the full name. */
export type AvroType = { readonly name?: string } & (
  | { readonly typeName: Primitive }
  | { readonly typeName: 'enum'; readonly symbols: readonly string[] }
  | { readonly typeName: 'fixed'; readonly size: number }
  | { readonly typeName: 'array'; readonly itemsType: AvroType }
  | { readonly typeName: 'map'; readonly valuesType: AvroType }
  | { readonly typeName: 'union:wrapped'; readonly types: readonly AvroType[] }
  | AvroRecord
);

export interface AvroRecord {
  readonly typeName: 'record';
  readonly fields: readonly AvroField[];
}

export interface AvroField {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly type: AvroType;
  /** The JSON of the field's default, if it has one. */
  readonly doc?: string;
}

/** avsc refuses defaults that Java's Avro lets pass, such as null for ["int", "null"], so they travel as `doc`. */
function withDefaultAsDoc(key: string, value: unknown): unknown {
  if (key !== 'fields' || !Array.isArray(value)) return value;
  return value.map(({ default: given, ...field }) => ({ ...field, doc: JSON.stringify(given) }));
}

/** The files of one input mostly share a schema. */
let latest: { readonly text: string; readonly type: AvroType } | undefined;

/** Throws a `Damage` for a malformed schema. */
export function parseAvroSchema(text: string): AvroType {
  if (latest?.text === text) return latest.type;
  const { Type } = load<typeof import('avsc')>('avsc');
  try {
    const type = Type.forSchema(JSON.parse(text, withDefaultAsDoc), { wrapUnions: true, omitRecordMethods: true });
    latest = { text, type: type as unknown as AvroType };
    return latest.type;
  } catch (error) {
    throw new Damage(`its schema is malformed: ${(error as Error).message.slice(0, 200)}`);
  }
}

export const branchesOf = (type: AvroType): readonly AvroType[] =>
  type.typeName === 'union:wrapped' ? type.types : [type];

/** The one type of a union with null. Any other type is itself. */
export function withoutNull(type: AvroType): AvroType {
  const present = branchesOf(type).filter(({ typeName }) => typeName !== 'null');
  return present.length === 1 ? present[0] : type;
}

export const shortName = ({ name, typeName }: AvroType): string =>
  name?.slice(name.lastIndexOf('.') + 1) ?? typeName.replace(':wrapped', '');

/** The fields of the tuple that holds a value: a record's own, or else the value alone. */
export function tupleFields(type: AvroType): readonly AvroField[] {
  const inner = withoutNull(type);
  return inner.typeName === 'record' ? inner.fields : [{ name: shortName(inner), type }];
}
