import type { Expr } from './expr.ts';
import type { Node, SortKey } from './nodes.ts';

// Walking and rewriting expressions. A `level` counts the nested operator chains between an expression and the root.

export type Column = Extract<Expr, { kind: 'column' }>;

/** A copy of a node with each of its own expressions replaced. */
export function withExprs(node: Node, map: (expr: Expr) => Expr): Node {
  const each = (exprs: readonly Expr[]): Expr[] => exprs.map((expr) => map(expr));
  const sortKey = (key: SortKey): SortKey => ({ ...key, expr: map(key.expr) });
  switch (node.kind) {
    case 'unnest':
      return { ...node, bag: map(node.bag) };
    case 'filter':
      return { ...node, condition: map(node.condition) };
    case 'project':
      return { ...node, exprs: each(node.exprs) };
    case 'apply':
      return {
        ...node,
        calls: node.calls.map(({ call, when }) => ({ call: map(call) as typeof call, when: when && map(when) })),
      };
    case 'group':
      return {
        ...node,
        keys: node.keys.map(each),
        tuples: each(node.tuples),
        top: node.top && { ...node.top, keys: node.top.keys.map(sortKey) },
      };
    case 'aggregate':
      return {
        ...node,
        keys: node.keys.map(each),
        measures: node.measures.map((one) => ({ ...one, tuple: map(one.tuple), when: one.when && map(one.when) })),
      };
    case 'join':
      return {
        ...node,
        keys: node.keys.map(each),
        ranges: node.ranges?.map((range) => ({ ...range, exprs: [map(range.exprs[0]), map(range.exprs[1])] })),
      };
    case 'order':
    case 'rank':
      return { ...node, keys: node.keys.map(sortKey) };
    case 'limit':
      return { ...node, count: map(node.count) };
    default:
      return node;
  }
}

export function exprsOf(node: Node): Expr[] {
  const exprs: Expr[] = [];
  withExprs(node, (expr) => {
    exprs.push(expr);
    return expr;
  });
  return exprs;
}

/** `replace` sees each expression before its parts, and gives undefined to go on into them. Sharing is kept. */
export function exprMapper(replace: (expr: Expr, level: number) => Expr | undefined): (expr: Expr) => Expr {
  const done: Map<Expr, Expr>[] = [];
  const chains = new Map<Node, Node>();
  const mapChain = (node: Node, level: number): Node => {
    const known = chains.get(node);
    if (known !== undefined) return known;
    const inputs = node.inputs.map((input) => mapChain(input, level));
    let changed = inputs.some((input, index) => input !== node.inputs[index]);
    const mapped = withExprs({ ...node, inputs }, (expr) => {
      const result = map(expr, node.kind === 'unnest' ? level : level + 1);
      changed ||= result !== expr;
      return result;
    });
    chains.set(node, changed ? mapped : node);
    return changed ? mapped : node;
  };
  const mapParts = (expr: Expr, level: number): Expr => {
    if (expr.kind === 'nested') {
      const rows = mapChain(expr.rows, level);
      return rows === expr.rows ? expr : { ...expr, rows };
    }
    const args = expr.args.map((arg) => map(arg, level));
    return args.every((arg, index) => arg === expr.args[index]) ? expr : { ...expr, args };
  };
  const map = (expr: Expr, level: number): Expr => {
    done[level] ??= new Map();
    const result = done[level].get(expr) ?? replace(expr, level) ?? mapParts(expr, level);
    done[level].set(expr, result);
    return result;
  };
  return (expr) => map(expr, 0);
}

export function visitExprs(exprs: readonly Expr[], visit: (expr: Expr, level: number) => void): void {
  exprs.forEach(exprMapper((expr, level) => void visit(expr, level)));
}

/** Moves an expression inside this many more nested chains, or out of them if `by` is negative. */
function shiftDepth(root: Expr, by: number): Expr {
  if (by === 0) return root;
  return exprMapper((expr, level) =>
    expr.kind === 'column' && expr.depth >= level ? { ...expr, depth: expr.depth + by } : undefined,
  )(root);
}

/** Replaces each column of the current row. */
export function substitution(replace: (column: Column) => Expr): (expr: Expr) => Expr {
  return exprMapper((expr, level) => {
    if (expr.kind === 'column') return expr.depth === level ? shiftDepth(replace(expr), level) : expr;
    return undefined;
  });
}

export function columnsUsed(exprs: readonly Expr[]): number[] {
  const used = new Set<number>();
  visitExprs(exprs, (expr, level) => {
    if (expr.kind === 'column' && expr.depth === level) used.add(expr.index);
  });
  return [...used];
}

export function contains(exprs: readonly Expr[], wanted: (expr: Expr) => boolean): boolean {
  let found = false;
  visitExprs(exprs, (expr) => {
    found ||= wanted(expr);
  });
  return found;
}

export function isVolatile(exprs: readonly Expr[]): boolean {
  return contains(exprs, (expr) => expr.kind === 'call' && expr.signature.volatile === true);
}

export function conjuncts(condition: Expr): Expr[] {
  return condition.kind === 'and' ? condition.args.flatMap(conjuncts) : [condition];
}
