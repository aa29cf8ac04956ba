import type { Dice } from './dice.ts';
import { Expressions, type Typed } from './expressions.ts';
import {
  type Column,
  columnsOf,
  type Field,
  fieldsIn,
  holdsMap,
  isNumber,
  isScalar,
  NUMBERS,
  type Scalar,
  scalarsOf,
  type Type,
} from './model.ts';
import { all, list, orSimply, type Text, text } from './text.ts';

interface Item {
  readonly text: Text;
  readonly fields: readonly Field[];
  /** About how many rows come of one. */
  readonly growth: number;
}

const FOLDED: readonly Scalar[] = ['long', 'long', 'long', 'double', 'double', 'int', 'chararray', 'float'];

function named(dice: Dice, value: Typed): Item {
  const name = dice.name('f');
  return { text: text`${value.text} AS ${name}`, fields: [{ name, type: value.type }], growth: 1 };
}

/** Leaves the name to Pig. */
function unnamed({ text: value, type }: Typed): Item {
  return { text: value, fields: [{ type }], growth: 1 };
}

function retyped(dice: Dice, { text: value, type }: Typed): Item | undefined {
  if (!isNumber(type) && type !== 'bytearray') return undefined;
  const field = { name: dice.name('f'), type: dice.one([...NUMBERS, 'chararray'] as const) };
  return { text: text`${value} AS ${field.name}:${field.type}`, fields: [field], growth: 1 };
}

/**
 * A cast of a whole tuple, bag or map to one with other types inside. Pig casts in place, which changes the value for
 * its other readers too, so a copy is cast.
 */
function recast(dice: Dice, { text: value, type }: Typed): Typed | undefined {
  if (isScalar(type) || (type.kind !== 'map' && !type.fields.every((field) => isScalar(field.type)))) return undefined;
  const other = (from: Type): Scalar => (isNumber(from) || from === 'bytearray' ? dice.one(NUMBERS) : 'chararray');
  if (type.kind === 'map') {
    const values = other(type.values);
    const map = type.values === 'bytearray' ? value : text`TOMAP('a', ${value}#'a', 'b', ${value}#'b')`;
    return { text: text`(map[${values}])${map}`, type: { kind: 'map', values } };
  }
  const fields = type.fields.map((field) => ({ type: other(field.type) }));
  const tuple = `tuple(${fields.map((field) => field.type).join(', ')})`;
  // Pig often loses the loader of bytes in a bag, and then gives null.
  if (type.kind === 'bag' && type.fields.some((field) => field.type === 'bytearray')) return undefined;
  const positions = fields.map((_, index) => `$${index}`);
  const cast =
    type.kind === 'bag'
      ? text`(bag{${tuple}})${value}.(${positions.join(', ')})`
      : text`(${tuple})TOTUPLE(${all(positions.map((position) => text`${value}.${position}`))})`;
  return { text: cast, type: { ...type, fields } };
}

function flattened(dice: Dice, { text: operand, type }: Typed): Item | undefined {
  if (isScalar(type)) return undefined;
  const types: Type[] = type.kind === 'map' ? ['chararray', type.values] : type.fields.map((field) => field.type);
  const growth = type.kind === 'tuple' ? 1 : 3;
  if (dice.chance(0.12))
    return { text: text`FLATTEN(${operand})`, fields: types.map((each) => ({ type: each })), growth };
  const fields = types.map((each) => ({ name: dice.name('f'), type: each }));
  return { text: text`FLATTEN(${operand}) AS (${fields.map(({ name }) => name).join(', ')})`, fields, growth };
}

/** A tuple, bag or map that is built from the row, or cut from one of its bags. */
function container(dice: Dice, columns: readonly Column[], expressions: Expressions): Typed {
  const cut = (): Typed | undefined => {
    const bag = dice.any(columns.filter(({ type }) => fieldsIn(type, 'bag')));
    const kept = dice.some(columnsOf(dice, (bag && fieldsIn(bag.type, 'bag')) ?? []), dice.between(1, 2));
    if (bag === undefined) return undefined;
    const fields = kept.map(({ type }) => ({ type }));
    return { text: `${bag.path}.(${kept.map(({ path }) => path).join(', ')})`, type: { kind: 'bag', fields } };
  };
  const tuple = (): Typed => {
    const parts = dice.times(2, 3, () => expressions.scalar(1));
    // Pig refuses a tuple that repeats a field's name.
    const distinct = parts.filter((part, index) => parts.findIndex((other) => other.type === part.type) === index);
    const fields = distinct.map(({ type }) => ({ type }));
    return { text: text`TOTUPLE(${all(distinct.map((part) => part.text))})`, type: { kind: 'tuple', fields } };
  };
  const bagOf = (call: Text, type: Scalar): Typed => ({ text: call, type: { kind: 'bag', fields: [{ type }] } });
  const type = dice.one(['int', 'chararray'] as const);
  const value = (): Text => expressions.of(type, 1);
  return dice.weighted<Typed>([
    [5, cut],
    [1, tuple],
    [1, () => bagOf(text`TOBAG(${value()}, ${value()})`, type)],
    [1, () => bagOf(text`TOKENIZE(${expressions.of('chararray', 1)})`, 'chararray')],
    [0.5, () => ({ text: text`TOMAP('a', ${value()}, 'b', ${value()})`, type: { kind: 'map', values: type } })],
  ]);
}

function item(dice: Dice, columns: readonly Column[], expressions: Expressions): Item {
  const column = (among: readonly Column[]): Typed | undefined => {
    const chosen = dice.any(among);
    return chosen && { text: chosen.path, type: chosen.type };
  };
  const plain = column(columns);
  const nested = column(columns.filter(({ type }) => !isScalar(type)));
  const cast = nested && recast(dice, nested);
  const type = dice.one(FOLDED);
  const fold = expressions.aggregate(type);
  return dice.weighted<Item>([
    [4, () => plain && named(dice, plain)],
    [4, () => named(dice, expressions.scalar(dice.between(1, 2)))],
    [8, () => (fold === undefined ? undefined : named(dice, { text: fold, type }))],
    [2, () => nested && flattened(dice, nested)],
    [0.7, () => unnamed(expressions.scalar(1))],
    [0.5, () => plain && retyped(dice, plain)],
    [0.6, () => cast && named(dice, cast)],
    [0.8, () => named(dice, container(dice, columns, expressions))],
    [0.8, () => flattened(dice, container(dice, columns, expressions))],
  ]);
}

/** `scalars` are fields of other relations, each with one row. */
export function generate(dice: Dice, columns: readonly Column[], scalars: readonly Column[]): Item {
  const expressions = new Expressions(dice, [...columns, ...scalars]);
  const items = dice.times(2, 4, () => item(dice, columns, expressions));
  const key = columns.find(({ path }) => path === 'group');
  if (key && dice.chance(0.8)) {
    const value = { text: key.path, type: key.type };
    items.unshift(flattened(dice, value) ?? named(dice, value));
  }
  return {
    text: text`GENERATE ${list(items.map((each) => each.text))}`,
    fields: items.flatMap((each) => each.fields),
    growth: items.reduce((product, each) => product * each.growth, 1),
  };
}

/** Keys that leave no tie between different rows, if the fields allow it. */
export function totalOrder(dice: Dice, fields: readonly Field[]): string | undefined {
  if (!fields.every(({ type }) => isScalar(type))) return undefined;
  return sortKeys(dice, dice.some(columnsOf(dice, fields), fields.length));
}

export function sortKeys(dice: Dice, columns: readonly Column[]): string {
  return columns.map(({ path }) => `${path}${dice.one(['', '', ' DESC'])}`).join(', ');
}

/** Adds nested statements over a bag, and gives the bag that the last of them makes. */
function nestedStep(dice: Dice, bag: Column, outer: readonly Column[], statements: Text[]): Column {
  const fields = fieldsIn(bag.type, 'bag') ?? [];
  const define = (operation: Text, result = fields): Column => {
    const path = dice.name('n');
    statements.push(text`  ${path} = ${operation};\n`);
    return { path, type: { kind: 'bag', fields: result } };
  };
  const inner = (): Expressions => new Expressions(dice, columnsOf(dice, fields));
  const project = (): Column | undefined => {
    const kept = dice.some(scalarsOf(dice, fields), dice.between(1, 2));
    if (kept.length === 0) return undefined;
    const result = kept.map(({ type }) => ({ type }));
    return define(`${bag.path}.(${kept.map(({ path }) => path).join(', ')})`, result);
  };
  const compute = (): Column => {
    const items = dice.times(1, 2, () => named(dice, inner().scalar(1)));
    const result = items.flatMap((each) => each.fields);
    return define(text`FOREACH ${bag.path} GENERATE ${list(items.map((each) => each.text))}`, result);
  };
  const top = (): Column | undefined => {
    const keys = totalOrder(dice, fields);
    if (keys === undefined) return undefined;
    return define(`LIMIT ${define(`ORDER ${bag.path} BY ${keys}`).path} ${dice.between(1, 3)}`);
  };
  const cross = (): Column | undefined => {
    const other = dice.any(outer.filter(({ path, type }) => path !== bag.path && fieldsIn(type, 'bag')));
    const result = [...fields, ...((other && fieldsIn(other.type, 'bag')) ?? [])].map(({ type }) => ({ type }));
    return other && define(`CROSS ${bag.path}, ${other.path}`, result);
  };
  return dice.weighted<Column>([
    [3, () => define(text`FILTER ${bag.path} BY ${inner().condition(1)}`)],
    [3, () => (holdsMap(bag.type) ? undefined : define(`DISTINCT ${bag.path}`))],
    [2, project],
    [1, compute],
    [3, top],
    [0.7, cross],
    [isScalar(fields[0].type) ? 1 : 0, () => define(`ORDER ${bag.path} BY $0${dice.one(['', ' DESC'])}`)],
  ]);
}

/** A FOREACH's block, if there is a bag to work on. */
export function block(dice: Dice, columns: readonly Column[]): Item | undefined {
  const bags = columns.filter(({ type }) => fieldsIn(type, 'bag'));
  if (bags.length === 0) return undefined;
  const statements: Text[] = [];
  const results = dice.times(1, 2, () => {
    let bag = dice.one(bags);
    for (let steps = dice.between(1, 3); steps > 0; steps--) bag = nestedStep(dice, bag, bags, statements);
    return bag;
  });
  const others = columns.filter((column) => !bags.includes(column) || dice.chance(0.3));
  const last = generate(dice, [...others, ...results], []);
  const whole = text`{\n${list(statements, '', 0)}  ${last.text};\n}`;
  return { ...last, text: orSimply(whole, last.text) };
}
