import { constant } from '../build.ts';
import type { Expr } from '../expr.ts';
import { exprMapper, isVolatile } from '../expressions.ts';
import { rewrite } from '../graph.ts';
import { findNeeds } from '../needs.ts';
import type { Group, Node, Order } from '../nodes.ts';
import { BagTracer, inline } from './bag-sources.ts';
import { bagsUsed, type GroupReader, groupReaderOf, rebuild } from './group-readers.ts';

/** Each group keeps this many keys in memory. */
const MAX_TOP = 100;

/** Where all that is read of a group's bag is the first rows of a nested ORDER, most others are never exchanged. */
export function keepGroupTops(roots: readonly Node[]): Node[] {
  const needs = findNeeds(roots);
  return rewrite(roots, (node, original) => {
    const reader = node.kind === 'project' ? groupReaderOf(node, needs.of(original)) : undefined;
    const top = reader?.group.inputs.length === 1 && !reader.group.top ? topOf(reader) : undefined;
    return reader && top ? rebuild(reader, { ...reader.group, top }, (expr) => expr, node.span) : node;
  });
}

function topOrderIn(chain: Node): Order | undefined {
  if (chain.kind === 'order' && chain.top !== undefined) return chain;
  return chain.inputs.length === 1 ? topOrderIn(chain.inputs[0]) : undefined;
}

function topOf({ group, conditions, exprs }: GroupReader): Group['top'] {
  const orders = new Set<Order>();
  const withoutTops = exprMapper((expr, level): Expr | undefined => {
    const order = level === 0 && expr.kind === 'nested' ? topOrderIn(expr.rows) : undefined;
    if (order) orders.add(order);
    return order && constant(null, expr.type);
  });
  const all = [...conditions, ...exprs];
  if (isVolatile(all) || bagsUsed(group, all.map(withoutTops)).length > 0 || orders.size !== 1) return undefined;
  const [{ inputs, keys, top = 0 }] = orders;
  const source = new BagTracer(group).ofRows(inputs[0], false);
  const inlined =
    source?.conditions.length === 0
      ? inline(
          keys.map((key) => key.expr),
          source,
        )
      : undefined;
  if (inlined === undefined || top < 1 || top > MAX_TOP) return undefined;
  return { keys: keys.map((key, index) => ({ ...key, expr: inlined[index] })), count: top };
}
