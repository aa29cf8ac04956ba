import type { Expr } from './expr.ts';
import { exprMapper, exprsOf, visitExprs, withExprs } from './expressions.ts';
import type { Load, Node, Output } from './nodes.ts';

const knownScalars = new WeakMap<Node, readonly Node[]>();

/** The relations that a node's expressions read as scalars. */
export function scalarsOf(node: Node): readonly Node[] {
  let scalars = knownScalars.get(node);
  if (scalars === undefined) {
    const found = new Set<Node>();
    visitExprs(exprsOf(node), (expr) => {
      if (expr.kind === 'scalar') found.add(expr.rows);
    });
    scalars = [...found];
    knownScalars.set(node, scalars);
  }
  return scalars;
}

export const dependenciesOf = (node: Node): Node[] => [...node.inputs, ...scalarsOf(node)];

/** Every node that the roots need, each after all that it needs. It does not recurse, since plans can be long. */
export function inOrder(roots: readonly Node[], next: (node: Node) => readonly Node[] = dependenciesOf): Node[] {
  const ordered: Node[] = [];
  const seen = new Set<Node>();
  const stack = roots.map((node) => ({ node, entered: false })).reverse();
  for (let top = stack.pop(); top !== undefined; top = stack.pop()) {
    if (top.entered) ordered.push(top.node);
    if (seen.has(top.node)) continue;
    seen.add(top.node);
    stack.push({ node: top.node, entered: true });
    for (const node of next(top.node).toReversed()) stack.push({ node, entered: false });
  }
  return ordered;
}

export function loadsOf(outputs: readonly Pick<Output, 'rows'>[]): Load[] {
  return inOrder(outputs.map((output) => output.rows)).filter((node) => node.kind === 'load');
}

/** How many roots, inputs and scalars each node is. */
export function countUses(roots: readonly Node[]): Map<Node, number> {
  const uses = new Map<Node, number>();
  for (const node of [...roots, ...inOrder(roots).flatMap(dependenciesOf)]) uses.set(node, (uses.get(node) ?? 0) + 1);
  return uses;
}

/** Rebuilds a plan from its sources up. `replace` is given each node over its new inputs, and the node as it was. */
export function rewrite(roots: readonly Node[], replace: (node: Node, original: Node) => Node): Node[] {
  const rewritten = new Map<Node, Node>();
  const latest = (node: Node): Node => rewritten.get(node) ?? node;
  const relink = (expr: Expr): Expr | undefined =>
    expr.kind === 'scalar' ? { ...expr, rows: latest(expr.rows) } : undefined;
  for (const original of inOrder(roots)) {
    let node = original;
    if (scalarsOf(node).some((rows) => latest(rows) !== rows)) node = withExprs(node, exprMapper(relink));
    if (node.inputs.some((input) => latest(input) !== input)) node = { ...node, inputs: node.inputs.map(latest) };
    rewritten.set(original, replace(node, original));
  }
  return roots.map(latest);
}

const STREAMING: readonly Node['kind'][] = ['filter', 'project', 'expand', 'apply', 'stream', 'union'];

/** Whether a node handles rows as they come, within the stage of its input. */
export function isStreaming({ kind }: Node): boolean {
  return STREAMING.includes(kind);
}

export function sortsAllRows(node: Node): boolean {
  return (node.kind === 'order' && node.top === undefined) || (node.kind === 'rank' && node.keys.length > 0);
}
