import { byRunTimeType, untag } from '../../values/dynamic.ts';
import { javaMapOrder, printer } from '../../values/print.ts';
import type { Schema, Type } from '../../values/types.ts';
import { decodeUtf8 } from '../../values/utf8.ts';
import type { PigMap, Value } from '../../values/value.ts';

/** Java's `toString`, which differs from PigStorage's text only for a map that is not inside a tuple. */
export function javaPrinter(type: Type): (value: Value) => string {
  if (type.kind === 'bytearray') {
    const printerFor = byRunTimeType(javaPrinter);
    return (value) => (value instanceof Uint8Array ? decodeUtf8(value) : printerFor(value)(untag(value)));
  }
  if (type.kind !== 'map') return printer(type);
  const print = javaPrinter(type.value);
  const entry = ([key, value]: readonly [string, Value]): string => `${key}=${value === null ? 'null' : print(value)}`;
  return (map) =>
    `{${javaMapOrder(map as PigMap, false)
      .map(entry)
      .join(', ')}}`;
}

/** The names in a header. Pig numbers the fields that have none. */
export function headerNames(schema: Schema): string[] {
  const used = { val: 0, tuple: 0, bag: 0 };
  return schema.map(({ name, type: { kind } }) => {
    const prefix = kind === 'tuple' || kind === 'bag' ? kind : 'val';
    return name ?? `${prefix}_${used[prefix]++}`;
  });
}
