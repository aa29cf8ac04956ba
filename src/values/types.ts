/** Pig's types. They are plain data, so they travel to other threads inside a stage. */
export type Type = SimpleType | BytearrayType | TupleType | BagType | MapType;

export type NumericKind = 'int' | 'long' | 'float' | 'double' | 'biginteger' | 'bigdecimal';

export interface SimpleType {
  readonly kind: NumericKind | 'boolean' | 'chararray' | 'datetime';
}

/** Pig's "type unknown". With no caster, the value may be of any type at run time, and carries it (see `Dynamic`). */
export interface BytearrayType {
  readonly kind: 'bytearray';
  /** Guarantees real bytes from a loader, and names how they are cast. Forgetting it costs only speed. */
  readonly caster?: 'text';
}

export interface TupleType {
  readonly kind: 'tuple';
  /** Absent for an open tuple, whose width is unknown and whose fields are all `Dynamic`. */
  readonly fields?: Schema;
  /**
   * Guarantees that an open tuple is one line of text cut at this byte: it has at least one field, and each is null
   * or non-empty bytes. Generated code can then keep it as the line. Forgetting it costs only speed.
   */
  readonly delimiter?: number;
}

export interface BagType {
  readonly kind: 'bag';
  readonly tuple: TupleType;
  /** The `r` of `{r: (x: int)}`. Only DESCRIBE shows it. */
  readonly tupleName?: string;
  /** DESCRIBE prints `{}` where Pig has no inner schema at all, and `{()}` where it has an open tuple. */
  readonly bare?: boolean;
}

export interface MapType {
  readonly kind: 'map';
  /** `map[]` has bytearray values. */
  readonly value: Type;
}

export interface Field {
  readonly name?: string;
  readonly type: Type;
}

export type Schema = readonly Field[];

export const BOOLEAN: SimpleType = { kind: 'boolean' };
export const INT: SimpleType = { kind: 'int' };
export const LONG: SimpleType = { kind: 'long' };
export const FLOAT: SimpleType = { kind: 'float' };
export const DOUBLE: SimpleType = { kind: 'double' };
export const BIGINTEGER: SimpleType = { kind: 'biginteger' };
export const BIGDECIMAL: SimpleType = { kind: 'bigdecimal' };
export const CHARARRAY: SimpleType = { kind: 'chararray' };
export const DATETIME: SimpleType = { kind: 'datetime' };
export const BYTEARRAY: BytearrayType = { kind: 'bytearray' };
export const TEXT_BYTES: BytearrayType = { kind: 'bytearray', caster: 'text' };
export const OPEN_TUPLE: TupleType = { kind: 'tuple' };

export const tupleOf = (fields: Schema): TupleType => ({ kind: 'tuple', fields });
export const unnamedTuple = (types: readonly Type[]): TupleType => tupleOf(types.map((type) => ({ type })));
export const bagOf = (tuple: TupleType, tupleName?: string): BagType => ({ kind: 'bag', tuple, tupleName });
export const mapOf = (value: Type): MapType => ({ kind: 'map', value });

/** The type at a position of a tuple, which may lie past its declared fields. */
export function fieldType(tuple: TupleType, index: number): Type {
  return tuple.fields?.[index]?.type ?? (tuple.delimiter === undefined ? BYTEARRAY : TEXT_BYTES);
}

/** Pig's codes for its types, as its files hold them. `Dynamic` values of unlike types sort by them. */
export const TYPE_CODES: Readonly<Record<Type['kind'], number>> = {
  boolean: 5,
  int: 10,
  long: 15,
  float: 20,
  double: 25,
  datetime: 30,
  bytearray: 50,
  chararray: 55,
  biginteger: 65,
  bigdecimal: 70,
  map: 100,
  tuple: 110,
  bag: 120,
};

/** A tuple's own type, or that of a bag's tuples. */
export const tupleTypeOf = (type: Type): TupleType =>
  type.kind === 'bag' ? type.tuple : type.kind === 'tuple' ? type : OPEN_TUPLE;
