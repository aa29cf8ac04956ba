import type { TaskContext } from '../../functions/definition.ts';
import { BYTEARRAY, type Field, type TupleType, type Type } from '../../values/types.ts';
import { Bag, type Dynamic, Tagged, type Tuple } from '../../values/value.ts';
import { resultConformer } from '../results.ts';
import { fromJavaScript, isList, isRecord } from './from-javascript.ts';
import { keysOf } from './keys.ts';
import type { Style } from './to-javascript.ts';

/** How a module is given values. */
export const MODULE_STYLE: Style = { bytes: 'text-if-valid', lazyAbove: 250_000 };

type Shape = (value: unknown) => Dynamic;

/** Reads arrays and objects as the containers that a type has. Anything else takes the type nearest to its own. */
function shaper(type: Type): Shape {
  const nearest = fromJavaScript(BYTEARRAY);
  if (type.kind === 'tuple') {
    const toTuple = tupleShaper(type);
    return (value) => (value === null || value === undefined ? null : toTuple(value));
  }
  if (type.kind === 'bag') {
    const toTuple = tupleShaper(type.tuple);
    return (value) => (isList(value) ? Bag.of(Array.from(value, toTuple)) : nearest(value));
  }
  if (type.kind !== 'map') return nearest;
  const shape = shaper(type.value);
  return (value) => {
    const entries = value instanceof Map ? [...value] : isRecord(value) ? Object.entries(value) : undefined;
    return entries ? new Map(entries.map(([key, entry]) => [String(key), shape(entry)])) : nearest(value);
  };
}

/** An object gives its properties by the fields' names, or else in order. A plain value is the first field. */
export function tupleShaper({ fields = [] }: TupleType): (value: unknown) => Tuple {
  const keys = keysOf(fields);
  const shapes = fields.map(({ type }) => shaper(type));
  const nearest = shaper(BYTEARRAY);
  const isNamed = fields.some(({ name }) => name !== undefined);
  const isBag = fields.length === 1 && fields[0].type.kind === 'bag';
  const property = (record: Record<string, unknown>, key: string): unknown =>
    key in Object.prototype && !Object.hasOwn(record, key) ? null : record[key];
  return (value) => {
    if (isNamed && isRecord(value)) return keys.map((key, index) => shapes[index](property(value, key)));
    const items: unknown[] = Array.isArray(value) && !isBag ? value : isRecord(value) ? Object.values(value) : [value];
    const tuple: Dynamic[] = [];
    for (let index = 0; index < Math.max(items.length, shapes.length); index++) {
      tuple.push((shapes[index] ?? nearest)(items[index]));
    }
    return tuple;
  };
}

/** As in Pig, a result that is not a tuple may come inside an object, under its field's name. */
function unwrapped(result: unknown, { name, type }: Field): unknown {
  if (name === undefined || type.kind === 'tuple' || !isRecord(result) || !Object.hasOwn(result, name)) return result;
  const isWrapper = type.kind !== 'map' || (Object.keys(result).length === 1 && isRecord(result[name]));
  return isWrapper ? result[name] : result;
}

/** Converts a function's results as `Signature.loose` asks. The usual results take a way that V8 can inline. */
export function resultConverter(name: string, returns: Field, context: TaskContext): Shape {
  const shape = shaper(returns.type);
  const conform = resultConformer(name, returns.type, context);
  const general: Shape = (result) => conform(shape(unwrapped(result, returns)));
  switch (returns.type.kind) {
    case 'double':
      return (result) => (typeof result === 'number' ? new Tagged('double', result) : general(result));
    case 'float':
      return (result) => (typeof result === 'number' ? new Tagged('float', Math.fround(result)) : general(result));
    case 'long':
      return (result) => (Number.isSafeInteger(result) ? new Tagged('long', (result as number) + 0) : general(result));
    case 'int':
      return (result) => (typeof result === 'number' && (result | 0) === result ? result | 0 : general(result));
    case 'chararray':
      return (result) => (typeof result === 'string' ? result : general(result));
    case 'boolean':
      return (result) => (typeof result === 'boolean' ? result : general(result));
    default:
      return general;
  }
}
