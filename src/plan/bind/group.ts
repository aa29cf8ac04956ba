import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { GroupInput, Operator } from '../../syntax/ast.ts';
import { checkCubeSize, UNKNOWN_DIMENSION } from '../../values/cube.ts';
import { BOOLEAN, BYTEARRAY, bagOf, CHARARRAY, INT, type Schema, tupleOf, unnamedTuple } from '../../values/types.ts';
import { withoutGuarantees } from '../../values/unify.ts';
import { Bag } from '../../values/value.ts';
import { and, cast, column, columnsOf, constant, field, filter, project, tuple } from '../build.ts';
import type { Expr } from '../expr.ts';
import type { Group, Node } from '../nodes.ts';
import { callBuiltin } from './calls.ts';
import type { Context } from './context.ts';
import { bindRuns } from './expressions.ts';
import { expand } from './generate.ts';
import { bindKeys, checkDistinctInputs, inputNames, type KeyList, matchKeys, paddedRow } from './keys.ts';
import { isNull, not } from './operations.ts';
import {
  bagRow,
  type Relation,
  relationOf,
  rowType,
  runOf,
  type Source,
  schemaOf,
  type Term,
  termOf,
  termsOf,
  undeclared,
  unpack,
} from './relation.ts';
import { scopeOf } from './scope.ts';

type Of<Kind extends Operator['kind']> = Extract<Operator, { kind: Kind }>;

export async function bindGroup(operator: Of<'group'>, inputs: readonly Source[], context: Context): Promise<Relation> {
  const { span } = operator;
  checkDistinctInputs('COGROUP', inputs, span);
  const all = operator.inputs.every((clause) => clause.keys === 'all');
  const lists: KeyList[] = [];
  for (const [index, clause] of operator.inputs.entries()) {
    lists.push(all ? { terms: [], span } : await groupKeys(clause, inputs[index], context));
  }
  const { node, fields } = group(inputs, lists, operator);
  const filled: Expr[] = [];
  for (const bag of columnsOf(node)
    .slice(fields.length)
    .filter((_, index) => operator.inputs[index].inner)) {
    filled.push(not((await callBuiltin('IsEmpty', [termOf(bag)], span, context)).expr));
  }
  return nameGroups(filled.length > 0 ? filter(node, and(filled), span) : node, fields, inputs, span);
}

async function groupKeys({ keys, span }: GroupInput, input: Source, context: Context): Promise<KeyList> {
  if (keys === 'all') return { terms: [termOf(constant('all', CHARARRAY))], span };
  // ANY allows any grouping at all, so one group will do.
  if (keys === 'any') return { terms: [termOf(constant(0, INT))], span };
  return bindKeys(keys, input, span, context);
}

function group(
  inputs: readonly Relation[],
  lists: readonly KeyList[],
  { parallel, span }: Pick<Group, 'parallel' | 'span'>,
): { node: Group; fields: Schema } {
  const { fields, keys } = matchKeys(lists);
  const tuples = inputs.map((input, index) => {
    const written = lists[index].terms.map((term) => term.expr);
    return paddedRow(input, written) ?? bagRow(input);
  });
  const columns = [...fields.map(({ type }) => type), ...inputs.map((input) => bagOf(rowType(undeclared(input))))];
  return {
    node: { kind: 'group', inputs: inputs.map(({ node }) => node), columns, keys, tuples, parallel, span },
    fields,
  };
}

/** Makes the field `group` of the key columns, and names each bag after its input. */
function nameGroups(node: Node, keyFields: Schema, inputs: readonly Source[], span: Span): Relation {
  const columns = columnsOf(node);
  const keys = columns.slice(0, keyFields.length);
  const bags = columns.slice(keyFields.length);
  const key = keys.length > 1 ? tuple(keys) : (keys[0] ?? constant('all', CHARARRAY));
  const schema = [
    { name: 'group', type: keys.length > 1 ? tupleOf(keyFields) : (keyFields.at(0)?.type ?? key.type) },
    ...inputNames(inputs).map((names, index) => ({ ...names, type: bags[index].type })),
  ];
  return { node: project(node, [key, ...bags], span), schema, packed: false, single: keys.length === 0 };
}

/** Repeats each row for every combination of its dimensions, moves those to the front, and groups by them. */
export async function bindCube(operator: Of<'cube'>, source: Source, context: Context): Promise<Relation> {
  const { span } = operator;
  const input = unpack(source, span);
  const clauses = await cubeDimensions(operator, input, context);
  const taken = new Set(clauses.flat().map(({ expr }) => expr.kind === 'column' && expr.index));
  const others = runOf(input).terms.filter((_, index) => !taken.has(index));
  const given = clauses.flat();
  const ladders = operator.clauses.flatMap(({ kind, span: place }, index) => {
    if (kind === 'rollup') return [clauses[index].length];
    checkCubeSize(clauses[index].length, place);
    // A cube is a rollup of each of its dimensions.
    return clauses[index].map(() => 1);
  });
  const exprs = [...given.map(orUnknown), ...others.map((term) => term.expr), ...ladders.map(rollupSteps)];
  const firstLadder = exprs.length - ladders.length;
  let node: Node = project(input.node, exprs, span);
  for (const index of ladders.keys()) node = expand(node, firstLadder + index, span);
  const columns = columnsOf(node);
  const kept = ladders.flatMap((length, index) =>
    Array.from({ length }, (_, at): Expr => {
      const args = [constant(at, INT), field(columns[firstLadder + index], 0)];
      return { kind: 'compare', operator: '<', type: BOOLEAN, args };
    }),
  );
  const dimensions = given.map(({ name, type: declared }, index) => {
    const type = withoutGuarantees(declared);
    const held = either(kept[index], columns[index], constant(null, columns[index].type));
    return { name, type, expr: cast(held, type), held };
  });
  const rows = relationOf(
    node,
    [...dimensions, ...others.map((term, at) => ({ ...term, expr: columns[given.length + at], held: undefined }))],
    span,
  );
  const terms = dimensions.map(({ held }, index) => termOf(column(held.type, index)));
  const grouped = group([rows], [{ terms, span }], operator);
  return nameGroups(grouped.node, schemaOf(dimensions), [{ ...rows, label: 'cube', alias: 'cube' }], span);
}

/** A null dimension of any type becomes the text 'unknown', which keeps its rows apart from the totals. */
function orUnknown(term: Term): Expr {
  const type = term.type.kind === 'chararray' ? CHARARRAY : BYTEARRAY;
  const value = cast(term.expr, type);
  return either(isNull(value), constant(UNKNOWN_DIMENSION, type), value);
}

function either(condition: Expr, whenTrue: Expr, whenFalse: Expr): Expr {
  return { kind: 'if', type: whenTrue.type, args: [condition, whenTrue, whenFalse] };
}

/** A bag of how many dimensions each row of a rollup keeps, from all down to none. */
function rollupSteps(length: number): Expr {
  const steps = Array.from({ length: length + 1 }, (_, dropped) => [length - dropped]);
  return constant(Bag.of(steps), bagOf(unnamedTuple([INT])));
}

async function cubeDimensions(operator: Of<'cube'>, input: Source, context: Context): Promise<Term[][]> {
  if (!input.schema) {
    throw new PigError('schema-needed', `CUBE needs a schema for ${input.alias}`, {
      span: operator.input.span,
      hint: 'name its fields with AS',
    });
  }
  const seen = new Set<number>();
  const clauses: Term[][] = [];
  for (const { dimensions, span } of operator.clauses) {
    const terms = termsOf(await bindRuns(dimensions, scopeOf(input, context)));
    for (const { name, expr } of terms) {
      if (expr.kind !== 'column') continue;
      if (seen.has(expr.index)) {
        throw new PigError('duplicate-field', `${name ?? `$${expr.index}`} is a dimension twice`, { span });
      }
      seen.add(expr.index);
    }
    clauses.push(terms);
  }
  return clauses;
}
