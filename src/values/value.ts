import type { DateTime } from './datetime.ts';
import type { Decimal } from './decimal.ts';

/**
 * A boxed value. Its static type says how to read it:
 *
 *     int, float, double   number             biginteger   bigint      tuple   Value[]
 *     long                 Long               bigdecimal   Decimal     bag     Bag
 *     boolean              boolean            datetime     DateTime    map     Map<string, Value>
 *     chararray            string             bytearray    Dynamic
 *
 * Values are never changed once made. A tuple may be shorter or longer than its type; extra fields are `Dynamic`.
 */
export type Value =
  null | boolean | number | bigint | string | Uint8Array | Decimal | DateTime | Tagged | Tuple | Bag | PigMap;

/**
 * A value that tells its own type, as do all the values inside it. Bytes are a `Uint8Array`, a plain number is an int,
 * a plain bigint is a biginteger, and the other numbers are `Tagged`.
 */
export type Dynamic = Value;

/** A number while it is a safe integer (never -0), a bigint beyond. */
export type Long = number | bigint;

export type Tuple = readonly Value[];
export type PigMap = ReadonlyMap<string, Value>;

export class Tagged {
  readonly kind: 'long' | 'float' | 'double';
  readonly value: Long;

  constructor(kind: Tagged['kind'], value: Long) {
    this.kind = kind;
    this.value = value;
  }
}

/** Tuples that can be read any number of times. They need not be in memory, so iterate where you can. */
export class Bag implements Iterable<Tuple> {
  readonly size: number;
  private readonly tuples: Iterable<Tuple>;

  constructor(tuples: Iterable<Tuple>, size: number) {
    this.tuples = tuples;
    this.size = size;
  }

  static of(tuples: readonly Tuple[]): Bag {
    return new Bag(tuples, tuples.length);
  }

  [Symbol.iterator](): Iterator<Tuple> {
    return this.tuples[Symbol.iterator]();
  }
}
