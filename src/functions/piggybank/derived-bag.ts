import { Bag, type Tuple } from '../../values/value.ts';

/** A larger bag is worked out as it is read, since it may not fit in memory. */
const MAX_KEPT = 10_000;

/** A bag of `size` tuples. `begin` starts a pass, whose function is then called for each row in turn. */
export function derivedBag(size: number, begin: () => (row: number) => Tuple): Bag {
  if (size > MAX_KEPT) return new Bag({ [Symbol.iterator]: () => pass(size, begin()) }, size);
  const tupleAt = begin();
  const tuples: Tuple[] = [];
  for (let row = 0; row < size; row++) tuples.push(tupleAt(row));
  return Bag.of(tuples);
}

function* pass(size: number, tupleAt: (row: number) => Tuple): Iterator<Tuple> {
  for (let row = 0; row < size; row++) yield tupleAt(row);
}

/** Reads a bag by row number, forwards only, and holds one tuple at a time. */
export class BagCursor {
  private readonly tuples: Iterator<Tuple>;
  private row = -1;
  private tuple: Tuple | undefined;

  constructor(bag: Bag) {
    this.tuples = bag[Symbol.iterator]();
  }

  /** The row must be inside the bag. */
  at(row: number): Tuple {
    for (; this.row < row; this.row++) this.tuple = this.tuples.next().value;
    return this.tuple as Tuple;
  }
}
