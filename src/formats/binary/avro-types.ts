import { PigError } from '../../diagnostics/diagnostic.ts';
import {
  BOOLEAN,
  BYTEARRAY,
  bagOf,
  CHARARRAY,
  DOUBLE,
  FLOAT,
  INT,
  LONG,
  mapOf,
  OPEN_TUPLE,
  type Schema,
  TEXT_BYTES,
  type TupleType,
  type Type,
  tupleOf,
} from '../../values/types.ts';
import type { AvroOptions } from './avro-options.ts';
import { type AvroType, shortName, tupleFields, withoutNull } from './avro-schema.ts';

/** A named record can be used many times, so a short schema can stand for a huge one. */
const MAX_TYPES = 100_000;

export const SIMPLE_TYPES = {
  null: BYTEARRAY,
  'union:wrapped': BYTEARRAY,
  boolean: BOOLEAN,
  int: INT,
  long: LONG,
  float: FLOAT,
  double: DOUBLE,
  string: CHARARRAY,
  enum: CHARARRAY,
  bytes: TEXT_BYTES,
  fixed: TEXT_BYTES,
} as const;

/** The Pig type of the rows of an Avro schema. */
export function rowTypeOf(schema: AvroType, { piggybank, recursive }: AvroOptions): TupleType {
  const enclosing = new Set<AvroType>();
  let count = 0;

  function tupleType(type: AvroType): TupleType {
    if (enclosing.has(type)) {
      if (recursive) return OPEN_TUPLE;
      throw new PigError('avro-schema', `the Avro record ${type.name} contains itself`, {
        hint: "load it with AvroStorage('', '-r')",
      });
    }
    if (type.typeName === 'record') enclosing.add(type);
    const fields = tupleFields(type).map(({ name, type }) => ({ name, type: pigType(withoutNull(type)) }));
    enclosing.delete(type);
    return tupleOf(fields);
  }

  function bagType(item: AvroType): Type {
    const tuple = tupleType(item);
    if (item.typeName === 'record') return bagOf(tuple, piggybank ? 'ARRAY_ELEM' : shortName(item));
    if (!piggybank && (item.typeName === 'array' || item.typeName === 'map')) return bagOf(tuple, item.typeName);
    const fields = (tuple.fields ?? []).map(({ type }) => ({ name: piggybank ? 'ARRAY_ELEM' : undefined, type }));
    return bagOf(tupleOf(fields), piggybank ? 'PIG_WRAPPER' : undefined);
  }

  function pigType(type: AvroType): Type {
    if (++count > MAX_TYPES) throw new PigError('avro-schema', `the Avro schema has more than ${MAX_TYPES} fields`);
    if (type.typeName === 'record') return tupleType(type);
    if (type.typeName === 'array') return bagType(withoutNull(type.itemsType));
    if (type.typeName !== 'map') return SIMPLE_TYPES[type.typeName];
    return mapOf(piggybank ? BYTEARRAY : pigType(withoutNull(type.valuesType)));
  }

  return tupleType(withoutNull(schema));
}

const AVRO_NAMES: Partial<Record<Type['kind'], string>> = { chararray: 'string', bytearray: 'bytes', datetime: 'long' };

function cannotStore(what: string, hint: string): PigError {
  return new PigError('avro-schema', `AvroStorage cannot store ${what}`, { hint });
}

/** The text of the Avro schema for rows of a Pig schema. */
export function avroSchemaFor(schema: Schema | undefined, options: AvroOptions): string {
  const { piggybank, nullable, doubleColons, namespace } = options;
  const taken = new Set<string>();

  function checkedName(name: string): string {
    const plain = piggybank ? name.replace(/^.*::/, '') : doubleColons ? name.replaceAll('::', '__') : name;
    if (/^[A-Za-z_]\w*$/.test(plain)) return plain;
    throw cannotStore(`the name '${name}'`, "rename it with AS, or use AvroStorage('', '-d') to turn :: into __");
  }

  function record(fields: Schema | undefined, wanted: string): object {
    if (fields === undefined) throw cannotStore(`${wanted}, whose fields are unknown`, 'declare its fields with AS');
    let name = piggybank ? `TUPLE_${taken.size}` : wanted;
    for (let number = 1; taken.has(name); number++) name = `${wanted}_${number}`;
    taken.add(name);
    const names = fields.map((field, index) => checkedName(field.name ?? `${piggybank ? 'FIELD' : name}_${index}`));
    if (new Set(names).size < names.length)
      throw cannotStore(`two fields of one name (${names.join(', ')})`, 'rename them with AS');
    return {
      type: 'record',
      name,
      namespace: taken.size === 1 ? namespace : namespace && '',
      fields: fields.map(({ type }, index) => ({ name: names[index], type: orNull(type, names[index]) })),
    };
  }

  const orNull = (type: Type, name: string): unknown =>
    nullable ? ['null', present(type, name)] : present(type, name);

  function present(type: Type, name: string): unknown {
    switch (type.kind) {
      case 'tuple':
        return record(type.fields, name);
      case 'bag':
        return { type: 'array', items: piggybank ? orNull(type.tuple, name) : present(type.tuple, name) };
      case 'map':
        return { type: 'map', values: orNull(type.value, name) };
      case 'biginteger':
      case 'bigdecimal':
        throw cannotStore(`the ${type.kind} ${name}`, 'cast it to chararray or double');
      default:
        return AVRO_NAMES[type.kind] ?? type.kind;
    }
  }

  return JSON.stringify(record(schema, checkedName(options.recordName)));
}
