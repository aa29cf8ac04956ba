// Operators that may read several relations. Each gives undefined where it does not apply.
import { scalarType } from './data.ts';
import type { Dice } from './dice.ts';
import { COMPARISONS, Expressions } from './expressions.ts';
import {
  type Column,
  columnsOf,
  type Field,
  fieldsIn,
  holdsMap,
  isNumber,
  NUMBERS,
  type Relation,
  type Scalar,
  scalarsOf,
} from './model.ts';
import { filter } from './one-input.ts';
import type { Script } from './script.ts';
import { all, list, type Text, text } from './text.ts';

const MOST_ROWS = 60;

function inputsWith(script: Script, first: Relation, count: number): Relation[] {
  const inputs = [first];
  while (inputs.length < count) inputs.push(script.another(inputs));
  return script.dice.some(inputs, count);
}

/** Keys of the same types for each input, apart from numbers that Pig widens. */
function keysOf(dice: Dice, inputs: readonly Relation[]): { types: Scalar[]; clauses: Text[] } {
  const scopes = inputs.map(({ fields }) => new Expressions(dice, columnsOf(dice, fields)));
  const hasBytes = inputs.every(({ fields }) => fields.some(({ type }) => type === 'bytearray'));
  const wanted = dice.times(1, dice.chance(0.35) ? 2 : 1, () => dice.one(scopes).scalarType());
  const types = [...new Set(wanted.map((type) => (type === 'bytearray' && !hasBytes ? 'int' : type)))];
  const clauses = inputs.map(({ alias }, index) => {
    const keys = types.map((type) => {
      const own = index > 0 && isNumber(type) && dice.chance(0.2) ? 'int' : type;
      return scopes[index].of(own, dice.chance(0.2) ? 1 : 0);
    });
    return keys.length === 1 ? text`${alias} BY ${keys[0]}` : text`${alias} BY (${all(keys)})`;
  });
  return { types, clauses };
}

function sideBySide(dice: Dice, inputs: readonly Relation[], rows: number): Omit<Relation, 'alias'> {
  const hasSchema = inputs.every((input) => input.hasSchema);
  const fields = inputs.flatMap(({ alias, fields: own }) =>
    own.map((field) =>
      field.name && !field.isPrefixed && dice.chance(0.3)
        ? { ...field, name: `${alias}::${field.name}`, isPrefixed: true }
        : { ...field, isPrefixed: true },
    ),
  );
  if (!hasSchema) return { hasSchema, rows, fields: fields.map(() => ({ type: 'bytearray' })) };
  return { hasSchema, rows, fields: fields.map((field) => (field.name === 'group' ? { type: field.type } : field)) };
}

function parallel(dice: Dice): string {
  return dice.chance(0.08) ? ' PARALLEL 2' : '';
}

export function group(script: Script, input: Relation): Relation {
  const { dice } = script;
  const inputs = inputsWith(script, input, dice.one([1, 1, 1, 1, 2, 2, 3]));
  const bags = inputs.map(({ alias, fields }): Field => ({ name: alias, type: { kind: 'bag', fields } }));
  const grouped = (operation: Text, type: Field['type']): Relation =>
    script.define(operation, { fields: [{ name: 'group', type }, ...bags], hasSchema: true, rows: input.rows }, []);
  if (inputs.length === 1 && dice.chance(0.2)) return grouped(`GROUP ${input.alias} ALL`, 'chararray');
  const whole = dice.any(
    columnsOf(dice, input.fields).filter(({ type }) => fieldsIn(type, 'tuple') && !holdsMap(type)),
  );
  if (inputs.length === 1 && whole && dice.chance(0.5)) {
    // Pig turns a null tuple that is a key into a tuple of one null.
    script.statements.push(`${input.alias} = FILTER ${input.alias} BY ${whole.path} IS NOT NULL;\n`);
    return grouped(`GROUP ${input.alias} BY ${whole.path}`, whole.type);
  }
  const { types, clauses } = keysOf(dice, inputs);
  const sides = clauses.map((clause) => (inputs.length > 1 && dice.chance(0.15) ? text`${clause} INNER` : clause));
  return grouped(
    text`${inputs.length > 1 ? 'COGROUP' : 'GROUP'} ${list(sides)}${parallel(dice)}`,
    types.length === 1 ? types[0] : { kind: 'tuple', fields: types.map((type) => ({ type })) },
  );
}

export function join(script: Script, input: Relation): Relation | undefined {
  const { dice } = script;
  if (input.rows > MOST_ROWS) return undefined;
  const inputs = inputsWith(script, input, dice.chance(0.2) ? 3 : 2);
  const { clauses } = keysOf(dice, inputs);
  const canBeOuter = inputs.length === 2 && inputs.every(({ hasSchema }) => hasSchema);
  const side = canBeOuter ? dice.one(['', '', ' LEFT', ' RIGHT OUTER', ' FULL']) : '';
  const using = ['', ' LEFT'].includes(side) && dice.chance(0.12) ? " USING 'replicated'" : parallel(dice);
  const operation = text`JOIN ${list(clauses.with(0, text`${clauses[0]}${side}`), ', ', 2)}${using}`;
  return script.define(operation, sideBySide(dice, inputs, input.rows * inputs.length ** 2), inputs);
}

/** A condition between two sides of a product, of a kind that can become a hash or a range join. */
function link(dice: Dice, left: readonly Column[], right: readonly Column[]): Text | undefined {
  const isNumeric = ({ type }: Column): boolean => isNumber(type) || type === 'bytearray';
  const first = dice.any(left);
  if (first === undefined) return undefined;
  const partners = right.filter((other) => other.type === first.type || (isNumeric(first) && isNumeric(other)));
  if (partners.length === 0) return undefined;
  const [a, b, c] = [first.path, dice.one(partners).path, dice.one(partners).path];
  const [ordered, numeric] = [first.type === 'boolean' ? 0 : 1, isNumeric(first) ? 1 : 0];
  const below = (): string => dice.one(['<', '<=']);
  const width = dice.one(['1', '2', '3L', '1.5', '0']);
  return dice.weighted<Text>([
    [3, () => dice.some([a, b], 2).join(' == ')],
    [ordered * 3, () => dice.some([a, b], 2).join(` ${dice.one(COMPARISONS)} `)],
    [ordered * 2, () => list([`${b} ${below()} ${a}`, `${a} ${below()} ${c}`], ' AND ')],
    [numeric * 2, () => list([`${a} >= ${b} - ${width}`, `${a} ${below()} ${b} + ${width}`], ' AND ')],
    [numeric, () => `${a} + 1 == ${b}`],
    [numeric, () => `${a} - ${b} ${dice.one(COMPARISONS)} ${width}`],
    // Pig's ABS fails on a null whole number, and takes a null double.
    [numeric, () => `(${a} IS NOT NULL AND ${b} IS NOT NULL AND ABS(${a} - ${b}) ${below()} ${width})`],
    [numeric, () => `ABS((double)${a} - ${b}) ${below()} ${width}`],
  ]);
}

export function cross(script: Script, input: Relation): Relation | undefined {
  const { dice } = script;
  if (input.rows > MOST_ROWS / 2) return undefined;
  const inputs = inputsWith(script, input, input.rows < 10 && dice.chance(0.2) ? 3 : 2);
  const rows = inputs.reduce((product, each) => product * each.rows, 1);
  const aliases = inputs.map(({ alias }) => alias);
  const product = script.define(text`CROSS ${list(aliases, ', ', 2)}`, sideBySide(dice, inputs, rows), inputs);
  const columns = columnsOf(dice, product.fields);
  const scalars = (from: number, to?: number): Column[] =>
    columns.slice(from, to).filter(({ type }) => typeof type === 'string');
  const width = inputs[0].fields.length;
  const links = dice
    .times(1, 2, () => link(dice, scalars(0, width), scalars(width)))
    .filter((each) => each !== undefined);
  if (dice.chance(0.25)) links.push(new Expressions(dice, scalarsOf(dice, product.fields)).condition(1));
  return links.length === 0 ? product : filter(script, product, list(links, ' AND '));
}

export function union(script: Script, input: Relation): Relation {
  const { dice } = script;
  const unite = (keyword: string, other: Relation, fields: readonly Field[], hasSchema: boolean): Relation => {
    const shape = { fields, hasSchema, rows: input.rows + other.rows };
    return script.define(`${keyword} ${input.alias}, ${other.alias}`, shape, [input, other]);
  };
  const renamed = (fields: readonly Field[]): Field[] =>
    fields.map(({ type }) => ({
      name: dice.name('f'),
      type: typeof type === 'string' || type.kind === 'map' ? type : { ...type, fields: renamed(type.fields) },
    }));
  const widened = input.fields.map(({ name, type }) => ({
    name,
    type: isNumber(type) ? dice.one(NUMBERS.slice(NUMBERS.indexOf(type))) : type,
  }));
  const unnamed = (fields: readonly Field[]): Field[] => fields.map(({ type }) => ({ type }));
  const byName = (): Relation | undefined => {
    const isPlain = ({ name, type }: Field): boolean => typeof type === 'string' && name?.startsWith('f') === true;
    if (!widened.every(isPlain) || new Set(widened.map(({ name }) => name)).size < widened.length) return undefined;
    const added = { name: dice.name('f'), type: scalarType(dice) };
    const shared = dice.some(widened, dice.between(1, widened.length));
    const fields = widened.map((field, index) => (shared.includes(field) ? field : input.fields[index]));
    return unite('UNION ONSCHEMA', script.load([added, ...shared], true), [...fields, added], true);
  };
  const untyped = input.fields.map((): Field => ({ type: 'bytearray' }));
  return dice.weighted<Relation>([
    [2, () => unite('UNION', filter(script, input), input.fields, input.hasSchema)],
    [3, () => unite('UNION', script.load(renamed(widened), input.hasSchema), unnamed(widened), input.hasSchema)],
    [3, byName],
    [0.4, () => unite('UNION', script.load(undefined, false), untyped, false)],
  ]);
}
