// Operators that read one relation. Each gives undefined where it does not apply.
import { Expressions } from './expressions.ts';
import { block, generate, sortKeys, totalOrder } from './foreach.ts';
import { columnsOf, type Field, holdsMap, isScalar, type Relation, scalarsOf } from './model.ts';
import type { Script } from './script.ts';
import { type Text, text } from './text.ts';

function condition({ dice, scalars }: Script, input: Relation): Text {
  return new Expressions(dice, [...columnsOf(dice, input.fields), ...scalars]).condition(dice.between(0, 2));
}

export function filter(script: Script, input: Relation, by: Text = condition(script, input)): Relation {
  return script.define(text`FILTER ${input.alias} BY ${by}`, { ...input, isOrdered: false }, [input]);
}

export function foreach(script: Script, input: Relation): Relation {
  const { dice } = script;
  const columns = columnsOf(dice, input.fields);
  const body = (dice.chance(0.45) && block(dice, columns)) || generate(dice, columns, script.scalars);
  const shape = { fields: body.fields, hasSchema: true, rows: input.rows * body.growth };
  return script.define(text`FOREACH ${input.alias} ${body.text}`, shape, [input]);
}

/** Keeps a range of fields, or all of them, beside one that is computed. */
export function extend(script: Script, input: Relation): Relation | undefined {
  const { dice } = script;
  if (!input.hasSchema) return undefined;
  const columns = columnsOf(dice, input.fields);
  const from = dice.below(columns.length);
  const to = dice.between(from, columns.length - 1);
  const [range, kept] = dice.one([
    ['*', input.fields],
    [`${columns[from].path} ..`, input.fields.slice(from)],
    [`.. ${columns[to].path}`, input.fields.slice(0, to + 1)],
    [`${columns[from].path} .. ${columns[to].path}`, input.fields.slice(from, to + 1)],
  ] as const);
  const [added, name] = [new Expressions(dice, columns).scalar(2), dice.name('f')];
  const shape = { fields: [{ name, type: added.type }, ...kept], hasSchema: true, rows: input.rows };
  return script.define(text`FOREACH ${input.alias} GENERATE ${added.text} AS ${name}, ${range}`, shape, [input]);
}

export function distinct(script: Script, input: Relation): Relation | undefined {
  if (input.fields.some(({ type }) => holdsMap(type))) return undefined;
  return script.define(`DISTINCT ${input.alias}`, { ...input, isOrdered: false }, [input]);
}

/** Keeps a few scalar fields, so that sorting by all of them leaves no tie. */
function narrow(script: Script, input: Relation): Relation | undefined {
  const { dice } = script;
  if (input.hasSchema && input.fields.length <= 5 && input.fields.every(({ type }) => isScalar(type))) return input;
  const kept = dice.some(scalarsOf(dice, input.fields), dice.between(1, 3));
  if (kept.length === 0) return undefined;
  const fields = kept.map(({ type }) => ({ name: dice.name('f'), type }));
  const items = kept.map(({ path }, index) => `${path} AS ${fields[index].name}`).join(', ');
  return script.define(`FOREACH ${input.alias} GENERATE ${items}`, { fields, hasSchema: true, rows: input.rows }, []);
}

export function order(script: Script, input: Relation): Relation | undefined {
  const { dice } = script;
  const source = narrow(script, input);
  if (source === undefined) return undefined;
  const shape = { ...source, isOrdered: true };
  const keys = dice.chance(0.1) ? dice.one(['*', '* DESC']) : totalOrder(dice, source.fields);
  const sorted = script.define(`ORDER ${source.alias} BY ${keys}`, shape, []);
  if (dice.chance(0.4)) return sorted;
  return script.define(`LIMIT ${sorted.alias} ${dice.between(1, 8)}`, { ...shape, rows: Math.min(8, input.rows) }, []);
}

export function rank(script: Script, input: Relation): Relation | undefined {
  const { dice } = script;
  const keys = dice.some(scalarsOf(dice, input.fields), dice.between(1, 2));
  if (keys.length === 0 || !input.hasSchema) return undefined;
  const by = input.isOrdered && dice.chance(0.5) ? '' : ` BY ${sortKeys(dice, keys)}${dice.one(['', ' DENSE'])}`;
  const fields: Field[] = [{ name: `rank_${input.alias}`, type: 'long' }, ...input.fields];
  return script.define(`RANK ${input.alias}${by}`, { fields, hasSchema: true, rows: input.rows }, []);
}

export function split(script: Script, input: Relation): Relation {
  const { dice } = script;
  const parts = dice.times(2, 3, () => ({ ...input, isOrdered: false, alias: dice.name('r') }));
  const branches = parts.map(({ alias }, index) =>
    index === parts.length - 1 && dice.chance(0.5)
      ? `${alias} OTHERWISE`
      : text`${alias} IF ${condition(script, input)}`,
  );
  script.statements.push(
    text`SPLIT ${input.alias} INTO ${branches.reduce((left, right) => text`${left}, ${right}`)};\n`,
  );
  script.relations.push(...parts);
  return dice.one(parts);
}

export function cube(script: Script, input: Relation): Relation | undefined {
  const { dice } = script;
  const isNamedOnce = ({ name }: Field): boolean => input.fields.filter((other) => other.name === name).length === 1;
  if (!input.fields.every((field) => field.name !== undefined && field.name !== 'group' && isNamedOnce(field))) return;
  // A null dimension becomes the text 'unknown', which only a chararray can hold.
  const keys = dice.some(
    input.fields.filter(({ type }) => type === 'chararray'),
    dice.between(1, 2),
  );
  if (keys.length === 0) return undefined;
  const rest = input.fields.filter((field) => !keys.includes(field));
  const fields: Field[] = [
    { name: 'group', type: keys.length === 1 ? 'chararray' : { kind: 'tuple', fields: keys } },
    { name: 'cube', type: { kind: 'bag', fields: [...keys, ...rest] } },
  ];
  const by = `${dice.one(['CUBE', 'ROLLUP'])}(${keys.map(({ name }) => name).join(', ')})`;
  return script.define(`CUBE ${input.alias} BY ${by}`, { fields, hasSchema: true, rows: input.rows * 3 }, []);
}

/** Makes a one-row summary, and reads it as a scalar in a statement over the same input. */
export function withScalar(script: Script, input: Relation): Relation | undefined {
  const { dice } = script;
  const type = dice.one(['long', 'double', 'int', 'chararray'] as const);
  const bag = { path: input.alias, type: { kind: 'bag', fields: input.fields } } as const;
  const fold = new Expressions(dice, [bag]).aggregate(type);
  if (fold === undefined) return undefined;
  const [whole, summary, name] = [dice.name('r'), dice.name('r'), dice.name('f')];
  script.statements.push(
    `${whole} = GROUP ${input.alias} ALL;\n`,
    text`${summary} = FOREACH ${whole} GENERATE ${fold} AS ${name};\n`,
  );
  script.scalars.push({ path: `${summary}.${name}`, type });
  return dice.chance(0.5) ? filter(script, input) : foreach(script, input);
}
