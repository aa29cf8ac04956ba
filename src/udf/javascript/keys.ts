import { describeType } from '../../values/schema.ts';
import type { Schema } from '../../values/types.ts';

const shortName = (name: string): string => name.slice(name.lastIndexOf(':') + 1);

/** The property for each field of a tuple: `x` for `a::x` unless another field shares it, and `$2` with no name. */
export function keysOf(fields: Schema): string[] {
  const uses = new Map<string, number>();
  for (const { name } of fields) {
    if (name === undefined) continue;
    for (const key of new Set([name, shortName(name)])) uses.set(key, (uses.get(key) ?? 0) + 1);
  }
  const taken = new Set(['__proto__']);
  return fields.map(({ name }, index) => {
    const wanted = name !== undefined && uses.get(shortName(name)) === 1 ? shortName(name) : name;
    const key = wanted === undefined || taken.has(wanted) ? `$${index}` : wanted;
    taken.add(key);
    return key;
  });
}

/** Each field's property and type, as a program is told them. */
export function describeFields(fields: Schema): { name: string; type: string }[] {
  return keysOf(fields).map((name, index) => ({ name, type: describeType(fields[index].type) }));
}
