import { Bag, type PigMap, type Tuple, type Value } from './value.ts';

/** Takes a value that is not null. */
export type Conversion = (value: Value) => Value;

/** A larger bag is converted as it is read, since it may not fit in memory. */
const MAX_COPIED_BAG = 1024;

/** Converts a tuple field by field, at its real width. `extra` takes the fields past the last of `fields`. */
export function eachField(fields: readonly Conversion[], extra: Conversion): Conversion {
  return (tuple) => (tuple as Tuple).map((field, index) => (field === null ? null : (fields[index] ?? extra)(field)));
}

export function eachTuple(convert: Conversion): Conversion {
  function* converted(bag: Bag): Iterator<Tuple> {
    for (const tuple of bag) yield convert(tuple) as Tuple;
  }
  return (value) => {
    const bag = value as Bag;
    if (bag.size > MAX_COPIED_BAG) return new Bag({ [Symbol.iterator]: () => converted(bag) }, bag.size);
    const tuples: Tuple[] = [];
    for (const tuple of bag) tuples.push(convert(tuple) as Tuple);
    return Bag.of(tuples);
  };
}

export function eachMapValue(convert: Conversion): Conversion {
  return (map) => {
    const result = new Map<string, Value>();
    for (const [key, value] of map as PigMap) result.set(key, value === null ? null : convert(value));
    return result;
  };
}

export function unchanged(value: Value): Value {
  return value;
}
