import { PigError } from '../../diagnostics/diagnostic.ts';
import { toDynamic } from '../../values/dynamic.ts';
import { javaMapOrder } from '../../values/map-order.ts';
import { BYTEARRAY, bagOf, CHARARRAY, mapOf, type Type, unnamedTuple } from '../../values/types.ts';
import { Bag, type PigMap, type Value } from '../../values/value.ts';
import type { FunctionTable, Implementation } from '../definition.ts';
import { scalar } from '../overloads.ts';
import { onDynamic } from './arguments.ts';
import { identity, javaText } from './java-objects.ts';
import { bagOfItems, computed } from './results.ts';

const valueType = (map: Type): Type => (map.kind === 'map' ? map.value : BYTEARRAY);
const valuesOf = (map: PigMap): Value[] => javaMapOrder(map).map(([, value]) => value);

function valueSet(type: Type): Implementation {
  const dynamic = toDynamic(valueType(type));
  return (map: PigMap): Bag =>
    bagOfItems([...new Map(valuesOf(map).map((value) => [identity(dynamic(value)), value])).values()]);
}

function inverse(map: PigMap): PigMap {
  const keysByValue = new Map<string, string[]>();
  for (const [key, value] of javaMapOrder(map)) {
    if (value === null) continue;
    const text = javaText(value);
    if (Array.isArray(value) || value instanceof Bag)
      throw new PigError('bad-map-key', `INVERSEMAP cannot make a key of ${text}`, { hint: 'it takes simple values' });
    const keys = keysByValue.get(text) ?? [];
    keys.push(key);
    keysByValue.set(text, keys);
  }
  const inverted = new Map<string, Value>();
  for (const [text, keys] of keysByValue) inverted.set(text, bagOfItems(keys));
  return inverted;
}

export function maps(): FunctionTable {
  const values = computed('{(value)}', (_, [map]) => ({ type: bagOf(unnamedTuple([valueType(map)])) }));
  return {
    KEYSET: scalar('Gives the keys of a map.', {
      takes: { entries: 'map' },
      returns: bagOf(unnamedTuple([CHARARRAY])),
      run: (map: PigMap): Bag => bagOfItems(javaMapOrder(map).map(([key]) => key)),
    }),
    VALUESET: scalar('Gives the distinct values of a map.', {
      takes: { entries: 'map' },
      returns: values,
      create: (_, __, [map]) => valueSet(map),
    }),
    VALUELIST: scalar('Gives all the values of a map.', {
      takes: { entries: 'map' },
      returns: values,
      run: (map: PigMap): Bag => bagOfItems(valuesOf(map)),
    }),
    INVERSEMAP: scalar('Gives a map from each value, as text, to a bag of the keys that have it.', {
      takes: { entries: 'map' },
      returns: mapOf(BYTEARRAY),
      create: onDynamic(inverse),
    }),
  };
}
