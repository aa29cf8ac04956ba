import type { TaskContext } from '../functions/definition.ts';
import { caster } from '../values/cast.ts';
import { toDynamic, typeOfDynamic, untag } from '../values/dynamic.ts';
import { describeType } from '../values/schema.ts';
import { showValue } from '../values/show.ts';
import { BYTEARRAY, type Field, type Schema, type TupleType, type Type, tupleOf } from '../values/types.ts';
import { Bag, type Dynamic, type Tuple } from '../values/value.ts';

type Conform = (value: Dynamic) => Dynamic;

/** Is told of a value that cannot be converted to a type. */
type OnMisfit = (value: Dynamic, type: Type) => void;

/** The field that a function gives, from the schema that it declares. Several fields mean a tuple. */
export function resultField(schema: Schema | undefined): Field {
  if (schema === undefined || schema.length === 0) return { type: BYTEARRAY };
  return schema.length === 1 ? schema[0] : { type: tupleOf(schema) };
}

const misfitMessage = (name: string, type: Type): string =>
  `${name} gave a value that is not ${/^[aeiou]/.test(type.kind) ? 'an' : 'a'} ${describeType(type)}`;

/**
 * Converts a user's result to its declared type, part by part, and reports a part that cannot be, which stays as it is.
 * The result is still `Dynamic`, as `Signature.loose` asks.
 */
export function resultConformer(name: string, declared: Type, context: TaskContext): Conform {
  return conformer(declared, (value, type) =>
    context.report({ kind: 'misfit', message: misfitMessage(name, type) }, () => ({
      text: typeof value === 'string' ? value : showValue(value, BYTEARRAY),
    })),
  );
}

function conformer(type: Type, onMisfit: OnMisfit): Conform {
  if (type.kind === 'bytearray') return (value) => value;
  const convert = presentConformer(type, onMisfit);
  return (value) => (value === null ? null : convert(value));
}

function presentConformer(type: Type, onMisfit: OnMisfit): Conform {
  const misfit = (value: Dynamic): Dynamic => {
    onMisfit(value, type);
    return value;
  };
  if (type.kind === 'tuple') return tupleConformer(type, onMisfit);
  if (type.kind === 'bag') {
    const convert = tupleConformer(type.tuple, onMisfit);
    // Where a language has one kind of list, it cannot say which it means.
    return (value) =>
      Bag.of(Array.from(value instanceof Bag || Array.isArray(value) ? value : [misfit(value)], convert));
  }
  if (type.kind === 'map') {
    const convert = conformer(type.value, onMisfit);
    return (value) =>
      value instanceof Map ? new Map(Array.from(value, ([key, entry]) => [key, convert(entry)])) : misfit(value);
  }
  const [cast, tag] = [caster(BYTEARRAY, type), toDynamic(type)];
  return (value) => {
    const actual = typeOfDynamic(value);
    if (actual.kind === type.kind) return value;
    const converted = cast(value);
    return converted === null || isOutOfRange(untag(value), converted, type) ? misfit(value) : tag(converted);
  };
}

/** A cast would wrap such a number round, or make it the largest that there is. */
function isOutOfRange(value: Dynamic, converted: Dynamic, { kind }: Type): boolean {
  const isNumber = typeof value === 'number' || typeof value === 'bigint';
  return isNumber && (kind === 'int' || kind === 'long') && !(Math.abs(Number(value) - Number(converted)) < 1);
}

/** Any other value stands for a tuple of one field. */
function tupleConformer({ fields = [] }: TupleType, onMisfit: OnMisfit): (value: Dynamic) => Tuple {
  const converters = fields.map(({ type }) => conformer(type, onMisfit));
  const isList = (value: Dynamic): value is Bag =>
    value instanceof Bag && (fields.length !== 1 || fields[0].type.kind !== 'bag');
  // A host has made a tuple of each item of a list, which it took for a bag.
  const unwrap = (item: Dynamic, index: number): Dynamic => {
    const kind = fields[index]?.type.kind;
    if (!Array.isArray(item) || item.length !== 1 || kind === 'tuple') return item;
    return kind === 'bag' && !(item[0] instanceof Bag) ? item : item[0];
  };
  return (value) => {
    const tuple: Tuple = Array.isArray(value) ? value : isList(value) ? Array.from(value, unwrap) : [value];
    return tuple.map((field, index) => (index < converters.length ? converters[index](field) : field));
  };
}
