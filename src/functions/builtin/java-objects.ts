import { typeOfDynamic } from '../../values/dynamic.ts';
import { javaMapOrder } from '../../values/map-order.ts';
import { printer } from '../../values/print.ts';
import { BYTEARRAY } from '../../values/types.ts';
import { Bag, type Dynamic } from '../../values/value.ts';

let print: ((value: Dynamic) => string) | undefined;

/** Java's `String.valueOf`, which differs from Pig's own printing for null and for a map. */
export function javaText(value: Dynamic): string {
  if (value === null || typeof value !== 'object') return String(value);
  if (value instanceof Map) {
    const entries = javaMapOrder(value).map(([key, item]) => `${key}=${javaText(item)}`);
    return `{${entries.join(', ')}}`;
  }
  print ??= printer(BYTEARRAY);
  return print(value);
}

/** A text that two values share only if they are equal and of the same type. */
export function identity(value: Dynamic): string {
  // With its length in front, a text needs no escapes.
  if (typeof value === 'string') return `${value.length}"${value}`;
  if (typeof value === 'number') return `${value}`;
  if (Array.isArray(value)) {
    let fields = '(';
    for (const field of value) fields += `${identity(field)},`;
    return `${fields})`;
  }
  if (value instanceof Bag) return `{${Array.from(value, identity).sort()}}`;
  if (value instanceof Map) return `[${Array.from(value, identity).sort()}]`;
  if (value instanceof Uint8Array) return `<${value.join(' ')}>`;
  return `${typeOfDynamic(value).kind} ${javaText(value)}`;
}

/** The first of each set of equal items, by their identities. */
export function distinctItems<Item extends Dynamic>(items: Iterable<Item>): Map<string, Item> {
  const distinct = new Map<string, Item>();
  for (const item of items) {
    const key = identity(item);
    if (!distinct.has(key)) distinct.set(key, item);
  }
  return distinct;
}
