import { isDeepStrictEqual } from 'node:util';
import { MAP_KEYS } from './data.ts';
import type { Dice } from './dice.ts';
import { CALLS } from './functions.ts';
import { type Column, columnsOf, fieldsIn, isNumber, isScalar, NUMBERS, type Scalar, type Type } from './model.ts';
import { all, list, orSimply, type Text, text } from './text.ts';

const CONSTANTS: Record<Scalar, readonly string[]> = {
  int: ['0', '1', '2', '3', '5', '-1', '100000'],
  long: ['0L', '1L', '2L', '-3L', '4294967296L'],
  float: ['0.5f', '2.0f', '-1.5f'],
  double: ['0.0', '0.5', '1.5', '2.0', '-2.5'],
  chararray: ["'a'", "'b'", "'ab'", "''", "'é'", "'1'", "'2'"],
  bytearray: [],
  boolean: ['true', 'false'],
  biginteger: ['2BI', '10BI'],
  bigdecimal: ['1.5BD', '2.0BD'],
  datetime: ["ToDate('2020-01-01T00:00:00.000Z')"],
};

const CAST_FROM: Record<Scalar, readonly Scalar[]> = {
  int: ['long', 'float', 'double', 'chararray', 'bytearray', 'boolean'],
  long: ['int', 'float', 'double', 'chararray', 'bytearray'],
  float: ['int', 'long', 'double', 'chararray', 'bytearray'],
  double: ['int', 'long', 'float', 'chararray', 'bytearray', 'bigdecimal'],
  chararray: ['int', 'long', 'float', 'double', 'bytearray', 'boolean', 'biginteger', 'bigdecimal'],
  bytearray: [],
  boolean: ['int', 'chararray'],
  biginteger: ['int', 'long'],
  bigdecimal: ['int', 'long'],
  datetime: [],
};

export const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='];
const PATTERNS = ["'a.*'", "'.*b'", "'.*a.*'", "'[0-9]+'", "'.'", "'(?i)b|ü.*'"];

export interface Typed {
  readonly text: Text;
  readonly type: Type;
}

/** Makes expressions over some columns, and over what lies inside their tuples and maps. */
export class Expressions {
  private readonly dice: Dice;
  private readonly columns: readonly Column[];

  constructor(dice: Dice, columns: readonly Column[]) {
    const withParts = (column: Column): Column[] => {
      const { path, type } = column;
      if (isScalar(type) || type.kind === 'bag') return [column];
      if (type.kind === 'map') return [column, { path: `${path}#'${dice.one(MAP_KEYS)}'`, type: type.values }];
      const parts = columnsOf(dice, type.fields).map((part) => ({ ...part, path: `${path}.${part.path}` }));
      return [column, ...parts.flatMap(withParts)];
    };
    this.dice = dice;
    this.columns = columns.flatMap(withParts);
  }

  /** Mostly the type of some column, so that expressions read the data. */
  scalarType(): Scalar {
    const present = this.dice.any(this.columns.map(({ type }) => type).filter(isScalar));
    if (present !== undefined && this.dice.chance(0.7)) return present;
    return this.dice.one(['int', 'long', 'double', 'chararray']);
  }

  scalar(depth: number): Typed {
    const type = this.scalarType();
    return { type, text: this.of(type, depth) };
  }

  /** An expression of exactly this type. A bytearray needs a column of that type. */
  of(type: Scalar, depth: number): Text {
    const { dice } = this;
    const deeper = depth > 0 ? 1 : 0;
    const result = dice.weighted<Text>([
      [6, () => this.column(type)],
      [deeper * 1.5 + 0.3, () => this.cast(type, depth)],
      [deeper * 0.3 + 0.05, () => (type === 'bytearray' ? undefined : this.constant(type))],
      [deeper * 4, () => this.arithmetic(type, depth - 1)],
      [deeper * 1.5, () => this.choice(type, depth - 1)],
      [deeper * 2.5, () => this.call(type, depth - 1)],
      [deeper * 6, () => this.aggregate(type)],
      [deeper * 2, () => (type === 'double' ? this.untypedArithmetic() : undefined)],
      [deeper * 0.5, () => (type === 'long' ? this.size() : undefined)],
    ]);
    const simple = this.column(type);
    return typeof result === 'string' || simple === undefined ? result : orSimply(result, simple);
  }

  condition(depth: number): Text {
    const { dice } = this;
    const deeper = depth > 0 ? 1 : 0;
    const both = (operator: string): Text => {
      const parts = dice.times(2, 3, () => this.condition(depth - 1));
      return text`(${list(parts, ` ${operator} `)})`;
    };
    const test = (accepts: (type: Type) => boolean, write: (path: string) => string): Text | undefined => {
      const column = dice.any(this.columns.filter(({ type }) => accepts(type)));
      return column && write(column.path);
    };
    return dice.weighted<Text>([
      [7, () => this.comparison(depth)],
      [1.5, () => test(Boolean, (path) => `${path} IS ${dice.chance(0.7) ? 'NOT ' : ''}NULL`)],
      [1, () => test(isText, (path) => `${path} MATCHES ${dice.one(PATTERNS)}`)],
      [0.7, () => test(isNumber, (path) => `${path} IN (${dice.some(CONSTANTS.int, 3).join(', ')})`)],
      [0.5, () => test(isBag, (path) => `(${path} IS NULL OR NOT IsEmpty(${path}))`)],
      [0.5, () => test((type) => type === 'boolean', String)],
      [1.5, () => this.containersEqual()],
      [deeper * 2, () => both('AND')],
      [deeper * 3, () => both('OR')],
      [deeper, () => text`NOT (${this.condition(depth - 1)})`],
    ]);
  }

  /** A function of a bag that gives this type. */
  aggregate(type: Scalar): Text | undefined {
    const calls = this.columns.flatMap(({ path, type: bagType }) => {
      const fields = fieldsIn(bagType, 'bag');
      if (fields === undefined) return [];
      const counts = type === 'long' ? ['COUNT', 'COUNT_STAR', 'SIZE'].map((name) => `${name}(${path})`) : [];
      const folds = columnsOf(this.dice, fields).flatMap((item) =>
        foldsGiving(type, item.type).map((name) => `${name}(${path}.${item.path})`),
      );
      return [...counts, ...folds];
    });
    return this.dice.any(calls);
  }

  private column(type: Scalar): string | undefined {
    return this.dice.any(this.columns.filter((column) => column.type === type))?.path;
  }

  private constant(type: Scalar): string {
    return this.dice.one(CONSTANTS[type]);
  }

  /** Something that the type can meet in an operator without changing the result's type. */
  private partner(type: Scalar, depth: number): Text {
    if (type === 'bytearray') return this.of(type, 0);
    const narrower = isNumber(type) ? this.dice.one(NUMBERS.slice(0, NUMBERS.indexOf(type) + 1)) : type;
    return this.dice.weighted<Text>([
      [3, () => this.constant(narrower)],
      [3, () => this.of(narrower, depth)],
      [1, () => (isNumber(type) || type === 'chararray' ? this.column('bytearray') : undefined)],
    ]);
  }

  private cast(type: Scalar, depth: number): Text | undefined {
    const from = this.dice.any(CAST_FROM[type].filter((each) => this.column(each) !== undefined));
    return from && text`(${type})${this.of(from, depth - 1)}`;
  }

  private arithmetic(type: Scalar, depth: number): Text | undefined {
    const { dice } = this;
    const isBig = type === 'biginteger' || type === 'bigdecimal';
    if (!isNumber(type) && !isBig) return undefined;
    const left = this.of(type, depth);
    const isWhole = type === 'int' || type === 'long';
    if (isWhole && dice.chance(0.15)) return orSimply(text`(${left} % ${dice.one(['2', '3', '-2'])})`, left);
    if (dice.chance(0.08)) return orSimply(text`(-(${left}))`, left);
    const operator = dice.one(isBig ? ['+', '-', '*'] : ['+', '-', '*', '/']);
    const operands = dice.some([left, this.partner(type, depth)], 2);
    return orSimply(text`(${all(operands, ` ${operator} `)})`, left);
  }

  private untypedArithmetic(): Text | undefined {
    const [left, right] = [this.column('bytearray'), this.column('bytearray')];
    return left && `(${left} ${this.dice.one(['+', '-', '*', '/'])} ${right})`;
  }

  private size(): Text | undefined {
    const column = this.dice.any(this.columns);
    return column && `SIZE(${column.path})`;
  }

  private containersEqual(): Text | undefined {
    const comparable = this.columns.filter(({ type }) => !isScalar(type) && type.kind !== 'bag');
    const left = this.dice.any(comparable);
    const right = this.dice.any(comparable.filter(({ type }) => left && isDeepStrictEqual(type, left.type)));
    return left && right && `${left.path} ${this.dice.one(['==', '!='])} ${right.path}`;
  }

  private choice(type: Scalar, depth: number): Text {
    const { dice } = this;
    const [first, other] = [this.of(type, depth), this.partner(type, depth)];
    const whole = dice.weighted<Text>([
      [3, () => text`(${this.condition(depth)} ? ${first} : ${dice.chance(0.15) ? 'null' : other})`],
      [1, () => text`(CASE WHEN ${this.condition(depth)} THEN ${first} ELSE ${this.of(type, 0)} END)`],
      [1, () => text`(CASE ${this.of('int', 0)} WHEN 1 THEN ${first} WHEN 2 THEN ${this.of(type, 0)} END)`],
    ]);
    return orSimply(whole, first);
  }

  private call(type: Scalar, depth: number): Text | undefined {
    const usable = (CALLS[type] ?? []).filter((call) => !call.includes('datetime') || this.column('datetime'));
    const call = this.dice.any(usable);
    if (call === undefined) return undefined;
    const [name, ...parameters] = call;
    const args = parameters.map((each) => (typeof each === 'string' ? this.of(each, depth) : this.dice.one(each)));
    return text`${name}(${all(args)})`;
  }

  private comparison(depth: number): Text {
    const type = this.scalarType();
    const operator = this.dice.one(type === 'boolean' ? ['==', '!='] : COMPARISONS);
    return all(this.dice.some([this.of(type, depth), this.partner(type, depth - 1)], 2), ` ${operator} `);
  }
}

const isText = (type: Type): boolean => type === 'chararray' || type === 'bytearray';
const isBag = (type: Type): boolean => fieldsIn(type, 'bag') !== undefined;

function foldsGiving(result: Scalar, item: Type): string[] {
  const sum = item === 'int' || item === 'long' ? 'long' : 'double';
  const isOrdered = isNumber(item) || item === 'chararray' || item === 'datetime';
  return [
    ...(isOrdered && item === result ? ['MIN', 'MAX'] : []),
    ...(isNumber(item) && sum === result ? ['SUM', 'SUM'] : []),
    ...(isNumber(item) && result === 'double' ? ['AVG'] : []),
    ...(item === 'bytearray' && result === 'double' ? ['SUM', 'MIN', 'MAX', 'AVG'] : []),
    ...(item === result && (item === 'biginteger' || item === 'bigdecimal') ? ['SUM', 'MAX'] : []),
    ...(isScalar(item) && result === 'long' ? ['COUNT'] : []),
  ];
}
