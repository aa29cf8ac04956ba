import { and, column, constant, field, filter, project, tuple } from '../build.ts';
import type { Expr } from '../expr.ts';
import { columnsUsed, exprMapper, exprsOf, isVolatile, substitution } from '../expressions.ts';
import { rewrite } from '../graph.ts';
import { isExactKey } from '../key-types.ts';
import { fieldNeed, findNeeds, type Need } from '../needs.ts';
import type { Aggregate, Group, Measure, Node, Project } from '../nodes.ts';

/** How many filters and projections may lie between a GROUP and its aggregates. */
const REACH = 16;

/** A GROUP whose bags only go into aggregate functions builds no bags, and merges rows before they are exchanged. */
export function fuseAggregates(roots: readonly Node[]): Node[] {
  const needs = findNeeds(roots);
  return rewrite(roots, (node, original) => (node.kind === 'project' && fuse(node, needs(original))) || node);
}

function fuse(top: Project, need: Need): Node | undefined {
  const chain: Node[] = [];
  let [group] = top.inputs;
  for (; (group.kind === 'filter' || group.kind === 'project') && chain.length < REACH; [group] = group.inputs) {
    chain.push(group);
  }
  if (group.kind !== 'group' || isVolatile([...chain, group].flatMap(exprsOf))) return undefined;

  const live = top.exprs.map((expr, index) => (fieldNeed(need, index) ? expr : constant(null, expr.type)));
  let exprs = live;
  for (const node of chain) {
    if (node.kind === 'filter') exprs = [node.condition, ...exprs];
    if (node.kind === 'project') exprs = exprs.map(substitution(({ index }) => node.exprs[index]));
  }

  const keyCount = group.keys[0].length;
  const measures: Measure[] = [];
  const fused = exprs.map(measureCollector(group, measures));
  const bags = columnsUsed(fused).filter((index) => index >= keyCount && index < group.columns.length);
  if (bags.length > 0) return undefined;

  const aggregate: Aggregate = {
    kind: 'aggregate',
    inputs: group.inputs,
    columns: [...group.columns.slice(0, keyCount), ...measures.map((measure) => measure.call.type)],
    keys: group.keys,
    measures,
    parallel: group.parallel,
    span: group.span,
  };
  const bagCount = group.inputs.length;
  const renumbered = fused.map(
    substitution(({ type, index }) => column(type, index < keyCount ? index : index - bagCount)),
  );
  const conditions = renumbered.splice(0, renumbered.length - live.length);
  return project(
    conditions.length > 0 ? filter(aggregate, and(conditions), top.span) : aggregate,
    renumbered,
    top.span,
  );
}

/** Replaces each aggregate of a bag with a column after the group's own. */
function measureCollector(group: Group, measures: Measure[]): (expr: Expr) => Expr {
  return exprMapper((expr, level) => {
    if (level > 0 || expr.kind !== 'call' || expr.signature.convention.kind !== 'aggregate') return undefined;
    const source = isVolatile([expr]) ? undefined : sourceOfBag(expr.args[0], group);
    if (source === undefined) return undefined;
    const when = source.conditions.length > 0 ? and(source.conditions) : undefined;
    measures.push({ call: expr, input: source.input, tuple: source.columns[0], when });
    return column(expr.type, group.columns.length + measures.length - 1);
  });
}

/** Rows inside a nested block, told in terms of the rows that go into the group. */
interface Source {
  readonly input: number;
  readonly columns: readonly Expr[];
  readonly conditions: readonly Expr[];
}

function fieldOf(source: Expr, index: number): Expr {
  return (source.kind === 'tuple' && source.args[index]) || field(source, index);
}

function sourceOfBag(bag: Expr, group: Group): Source | undefined {
  if (bag.kind === 'nested') return sourceOfRows(bag.rows, group);
  if (bag.kind === 'column') {
    const input = bag.index - group.keys[0].length;
    return input < 0 ? undefined : { input, columns: [group.tuples[input]], conditions: [] };
  }
  if (bag.type.kind !== 'bag' || (bag.kind !== 'pick' && bag.kind !== 'cast')) return undefined;
  const source = sourceOfBag(bag.args[0], group);
  if (source === undefined) return undefined;
  const [whole] = source.columns;
  if (bag.kind === 'pick') return { ...source, columns: [tuple(bag.indexes.map((index) => fieldOf(whole, index)))] };
  const isPlainCast = whole.kind === 'tuple' && whole.args.length === bag.type.tuple.fields?.length;
  return isPlainCast ? { ...source, columns: [{ ...bag, type: bag.type.tuple, args: [whole] }] } : undefined;
}

function sourceOfRows(node: Node, group: Group): Source | undefined {
  if (node.kind === 'unnest') return sourceOfBag(node.bag, group);
  if (node.kind !== 'filter' && node.kind !== 'project') return undefined;
  const source = sourceOfRows(node.inputs[0], group);
  if (source === undefined) return undefined;
  let fits = true;
  const inline = exprMapper((expr) => {
    fits &&= expr.kind !== 'nested';
    if (expr.kind !== 'column') return expr.kind === 'nested' ? expr : undefined;
    if (expr.depth === 0) return source.columns[expr.index];
    // Of the enclosing row, only a key is known to each row that goes in.
    fits &&= isExactKey(expr.type);
    return group.keys[source.input][expr.index] ?? expr;
  });
  const exprs = exprsOf(node).map(inline);
  if (!fits) return undefined;
  return node.kind === 'filter'
    ? { ...source, conditions: [...source.conditions, ...exprs] }
    : { ...source, columns: exprs };
}
