/**
 * How much of a value is ever read: all of it, some fields of a tuple, or some keys of a map. For a bag, it is the need
 * of its tuples. With no parts, only its being null and a bag's size are read.
 */
export type Need = 'all' | ReadonlyMap<number | string, Need>;

export const NO_PARTS: Need = new Map();

/** Undefined for a part that is never read. */
export const partNeed = (need: Need, part: number | string): Need | undefined =>
  need === 'all' ? need : need.get(part);
