import type { Bag, Tuple } from '../../values/value.ts';

/** How far an index may step back before the bag is read again. */
const WINDOW = 1024;

/**
 * An array that reads its bag as it is used, so that loops, `length` and methods such as `reduce` need no memory. It
 * is filled in only when it is changed, or read out of order.
 */
export function lazyRows(bag: Bag, convert: (tuple: Tuple) => unknown): unknown[] {
  const filled: unknown[] = [];
  const recent: unknown[] = [];
  let isFilled = false;
  let tuples: Iterator<Tuple> | undefined;
  let next = 0;

  function* rows(): Generator<unknown> {
    for (const tuple of bag) yield convert(tuple);
  }
  const fill = (): unknown[] => {
    if (!isFilled) for (const row of rows()) filled.push(row);
    isFilled = true;
    return filled;
  };
  const rowAt = (index: number): unknown => {
    const isBehind = index < next - WINDOW;
    // Only a new pass, after a whole one, is worth reading the bag again for.
    if (isBehind && (next < bag.size || index >= WINDOW)) return fill()[index];
    if (isBehind || tuples === undefined) [tuples, next] = [bag[Symbol.iterator](), 0];
    for (; next <= index; next++) recent[next % WINDOW] = convert(tuples.next().value);
    return recent[index % WINDOW];
  };
  const isUnread = (key: string | symbol): boolean =>
    !isFilled && typeof key === 'string' && /^\d+$/.test(key) && Number(key) < bag.size;

  return new Proxy(filled, {
    get(_, key): unknown {
      if (isUnread(key)) return rowAt(Number(key));
      if (!isFilled && key === 'length') return bag.size;
      return !isFilled && key === Symbol.iterator ? rows : Reflect.get(filled, key);
    },
    has: (_, key) => isUnread(key) || key in filled,
    set: (_, key, value) => Reflect.set(fill(), key, value),
    deleteProperty: (_, key) => Reflect.deleteProperty(fill(), key),
    ownKeys: () => Reflect.ownKeys(fill()),
  });
}
