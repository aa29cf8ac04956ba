// What the generator knows of a relation, so that the next statement is valid.
import type { Dice } from './dice.ts';

export const NUMBERS = ['int', 'long', 'float', 'double'] as const;
export type NumberType = (typeof NUMBERS)[number];
export type Scalar = NumberType | 'chararray' | 'bytearray' | 'boolean' | 'biginteger' | 'bigdecimal' | 'datetime';

export type Type =
  | Scalar
  | { readonly kind: 'tuple' | 'bag'; readonly fields: readonly Field[] }
  | { readonly kind: 'map'; readonly values: Scalar };

export interface Field {
  /** Absent when the field can be reached only by position. */
  readonly name?: string;
  /** Whether a JOIN or a CROSS has put an alias before the name. */
  readonly isPrefixed?: boolean;
  readonly type: Type;
}

export interface Relation {
  readonly alias: string;
  /** With no schema, the positions that are worth reading. */
  readonly fields: readonly Field[];
  readonly hasSchema: boolean;
  /** A generous guess, which keeps products small. */
  readonly rows: number;
  /** Whether the language fixes the order of the rows. */
  readonly isOrdered?: boolean;
}

/** Something that an expression may read. */
export interface Column {
  readonly path: string;
  readonly type: Type;
}

export const isScalar = (type: Type): type is Scalar => typeof type === 'string';
export const isNumber = (type: Type): type is NumberType => NUMBERS.some((each) => each === type);

export function holdsMap(type: Type): boolean {
  return !isScalar(type) && (type.kind === 'map' || type.fields.some((field) => holdsMap(field.type)));
}

export function typeText(type: Type): string {
  if (isScalar(type)) return type;
  if (type.kind === 'map') return type.values === 'bytearray' ? 'map[]' : `map[${type.values}]`;
  const fields = type.fields.map((field) => `${field.name}:${typeText(field.type)}`).join(', ');
  return type.kind === 'tuple' ? `tuple(${fields})` : `bag{(${fields})}`;
}

/** Each field by its name, or now and then by its position. */
export function columnsOf(dice: Dice, fields: readonly Field[]): Column[] {
  return fields.map(({ name, type }, position) => {
    const isNamed =
      name !== undefined &&
      fields.filter((other) => other.name?.split('::').at(-1) === name.split('::').at(-1)).length === 1;
    return { path: isNamed && dice.chance(0.93) ? name : `$${position}`, type };
  });
}

export function scalarsOf(dice: Dice, fields: readonly Field[]): Column[] {
  return columnsOf(dice, fields).filter(({ type }) => isScalar(type));
}

export function fieldsIn(type: Type, kind: 'tuple' | 'bag'): readonly Field[] | undefined {
  return !isScalar(type) && type.kind === kind ? type.fields : undefined;
}
