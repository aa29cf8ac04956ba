import { and, column } from '../build.ts';
import type { Expr } from '../expr.ts';
import { exprMapper, isVolatile, substitution } from '../expressions.ts';
import { rewrite } from '../graph.ts';
import { findNeeds } from '../needs.ts';
import type { Aggregate, Group, Measure, Node } from '../nodes.ts';
import { type BagSource, BagTracer } from './bag-sources.ts';
import { bagsUsed, type GroupReader, groupReaderOf, rebuild } from './group-readers.ts';

type Feed = Pick<BagSource, 'origin' | 'rows' | 'keys'>;

/** A GROUP whose bags only go into aggregate functions builds no bags, and merges rows before they are exchanged. */
export function fuseAggregates(roots: readonly Node[]): Node[] {
  const needs = findNeeds(roots);
  return rewrite(roots, (node, original) => {
    const reader = node.kind === 'project' ? groupReaderOf(node, needs.of(original)) : undefined;
    return (reader && fuse(reader, node)) ?? node;
  });
}

function fuse(reader: GroupReader, { span }: Node): Node | undefined {
  const { group } = reader;
  // Every input is read even if no measure needs it, because its keys make groups.
  const feeds: Feed[] = group.inputs.map((rows, origin) => ({ origin, rows, keys: group.keys[origin] }));
  const measures: Measure[] = [];
  const collect = measureCollector(group, feeds, measures);
  if (bagsUsed(group, [...reader.conditions, ...reader.exprs].map(collect)).length > 0) return undefined;

  const keyCount = group.keys[0].length;
  const aggregate: Aggregate = {
    kind: 'aggregate',
    inputs: feeds.map((feed) => feed.rows),
    columns: [...group.columns.slice(0, keyCount), ...measures.map((measure) => measure.call.type)],
    keys: feeds.map((feed) => feed.keys),
    origins: feeds.map((feed) => feed.origin),
    measures,
    parallel: group.parallel,
    span: group.span,
  };
  const renumber = substitution(({ type, index }) =>
    column(type, index < keyCount ? index : index - group.inputs.length),
  );
  return rebuild(reader, withoutSpareInputs(aggregate), (expr) => renumber(collect(expr)), span);
}

/** Replaces each aggregate of a bag with a column after the group's own. */
function measureCollector(group: Group, feeds: Feed[], measures: Measure[]): (expr: Expr) => Expr {
  const tracer = new BagTracer(group);
  return exprMapper((expr, level) => {
    if (level > 0 || expr.kind !== 'call' || expr.signature.convention.kind !== 'aggregate') return undefined;
    const inAnyOrder = expr.signature.convention.folds.every((fold) => fold.from !== 'tuple');
    const source = isVolatile([expr]) ? undefined : tracer.ofBag(expr.args[0], inAnyOrder);
    if (source === undefined) return undefined;
    const known = feeds.findIndex((feed) => feed.origin === source.origin && feed.rows === source.rows);
    const when = source.conditions.length > 0 ? and(source.conditions) : undefined;
    measures.push({ call: expr, input: known < 0 ? feeds.push(source) - 1 : known, tuple: source.columns[0], when });
    return column(expr.type, group.columns.length + measures.length - 1);
  });
}

/** An input with no measure is not needed for its keys if a DISTINCT of all its rows brings them too. */
function withoutSpareInputs(node: Aggregate): Aggregate {
  const { inputs, keys, origins, measures } = node;
  const isCovered = (index: number): boolean =>
    inputs.some(
      (other, at) =>
        origins[at] === origins[index] && other.kind === 'distinct' && other.inputs[0].inputs[0] === inputs[index],
    );
  const kept = [...inputs.keys()].filter((index) => measures.some(({ input }) => input === index) || !isCovered(index));
  return {
    ...node,
    inputs: kept.map((index) => inputs[index]),
    keys: kept.map((index) => keys[index]),
    origins: kept.map((index) => origins[index]),
    measures: measures.map((measure) => ({ ...measure, input: kept.indexOf(measure.input) })),
  };
}
