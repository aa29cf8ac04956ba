import type { Type } from '../values/types.ts';
import type { Block } from './code.ts';

/**
 * Where a value lives, while compiling. Every string here is JavaScript that is cheap, has no effects, and binds as
 * tightly as a name.
 */
export type Val = NumberVal | SliceVal | BoxedVal | StructVal | RowsVal | JoinedVal;

/** A value whose code is emitted when it is first asked for. */
export type Thunk = () => Val;
export type Row = readonly Thunk[];

interface Base {
  readonly type: Type;
  readonly isNull: string;
  /** The outermost block that it is known in. Its conversions are emitted there. */
  readonly home?: Block;
}

/** A number or a boolean that is not boxed. A null one is 0 or false. */
export interface NumberVal extends Base {
  readonly form: 'number';
  readonly value: string;
}

/** Bytes in the heap: UTF-8 text, loaded bytes, or a whole line as a tuple. A null one is empty. */
export interface SliceVal extends Base {
  readonly form: 'slice';
  readonly start: string;
  readonly end: string;
  /** When true, loaded bytes are known to be UTF-8. */
  readonly clean?: string;
  /** For a line whose delimiters have been found already. */
  readonly field?: (index: number) => Val;
}

export interface BoxedVal extends Base {
  readonly form: 'boxed';
  readonly value: string;
}

/** A tuple as its separate fields, which are all null if it is. */
export interface StructVal extends Base {
  readonly form: 'struct';
  readonly fields: Row;
}

/** An open tuple as the tuples that it is made of, which is enough to print it. A part may be a line of no fields. */
export interface JoinedVal extends Base {
  readonly form: 'joined';
  readonly parts: readonly { readonly tuple: Val; readonly isEmpty: string }[];
  /** Emits the boxed tuple. */
  readonly box: () => string;
}

/** A bag as a loop over its tuples. */
export interface RowsVal extends Base {
  readonly form: 'rows';
  /** Calls `consume` once, inside the loop. For a null bag, the loop runs once with a null tuple, as FLATTEN needs. */
  readonly each: (consume: (tuple: Val) => void) => void;
  /** Where it is known without a loop. */
  readonly size?: string;
  /** Emits a boxed bag that reads the same tuples without holding them. */
  readonly view?: () => string;
}

const NUMBER_KINDS: readonly Type['kind'][] = ['boolean', 'int', 'long', 'float', 'double'];

/** The form that values of a type take where two ways of making them meet. */
export function usualForm(type: Type): 'number' | 'slice' | 'boxed' {
  if (NUMBER_KINDS.includes(type.kind)) return 'number';
  const isText = type.kind === 'chararray' || (type.kind === 'bytearray' && type.caster === 'text');
  return isText || delimiterOf(type) !== undefined ? 'slice' : 'boxed';
}

export const delimiterOf = (type: Type): number | undefined => (type.kind === 'tuple' ? type.delimiter : undefined);

export const zeroOf = (type: Type): string => (type.kind === 'boolean' ? 'false' : '0');

export function number(type: Type, value: string, isNull = 'false'): NumberVal {
  return { form: 'number', type, value, isNull };
}

export function slice(type: Type, start: string, end: string, isNull = 'false'): SliceVal {
  return { form: 'slice', type, start, end, isNull };
}

export function boxed(type: Type, value: string, isNull = `(${value} === null)`): BoxedVal {
  return { form: 'boxed', type, value, isNull };
}

export function struct(type: Type, fields: Row, isNull = 'false'): StructVal {
  return { form: 'struct', type, fields, isNull };
}

export function nullOf(type: Type): Val {
  const form = usualForm(type);
  if (form === 'boxed') return boxed(type, 'null', 'true');
  return form === 'number' ? number(type, zeroOf(type), 'true') : slice(type, '0', '0', 'true');
}
