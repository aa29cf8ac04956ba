import { type Need, NO_PARTS, partNeed } from '../values/need.ts';
import type { FoldShape } from '../values/signature.ts';
import type { Expr } from './expr.ts';
import { exprsOf, isVolatile } from './expressions.ts';
import { inOrder, scalarsOf } from './graph.ts';
import type { Node } from './nodes.ts';

/** Column pruning: what is not needed is neither parsed nor carried. */
export interface Needs {
  /** The need of a node's rows. */
  of(node: Node): Need;
  /** The need of a cast's result, wherever it stands. */
  ofCast(cast: Expr): Need;
}

export const EVERYTHING: Needs = { of: () => 'all', ofCast: () => 'all' };

type Casts = Map<Expr, Need>;
type Row = Map<number | string, Need>;

/** The row that made a merged need, and so may go on adding to it. */
const makers = new WeakMap<object, object>();

function add<Key>(row: Map<Key, Need>, key: Key, need: Need | undefined): void {
  if (need === undefined) return;
  const known = row.get(key);
  if (known === undefined || need === 'all') row.set(key, need);
  else if (known !== 'all' && known !== need) {
    const merged = makers.get(known) === row ? (known as Row) : new Map(known);
    makers.set(merged, row);
    for (const [part, inner] of need) add(merged, part, inner);
    row.set(key, merged);
  }
}

function foldsNeed(folds: readonly FoldShape[]): Need {
  if (folds.some((fold) => fold.from === 'tuple')) return 'all';
  return folds.every((fold) => fold.from === 'one') ? NO_PARTS : new Map([[0, 'all']]);
}

/** Adds what expressions read to the current row, which is `rows[0]`, and to the rows that enclose it. */
class Reader {
  private readonly rows: readonly Row[];
  private readonly casts: Casts;
  private readonly seen = new Map<Expr, Need>();

  constructor(rows: readonly Row[], casts: Casts) {
    this.casts = casts;
    this.rows = rows;
  }

  readAll(exprs: readonly Expr[]): void {
    for (const expr of exprs) this.read(expr, 'all');
  }

  read(expr: Expr, need: Need | undefined): void {
    if (need === undefined || this.seen.get(expr) === 'all' || this.seen.get(expr) === need) return;
    this.seen.set(expr, need);
    const [first] = expr.args;
    if (expr.kind === 'cast') add(this.casts, expr, need);
    if (expr.kind === 'column') add(this.rows[expr.depth], expr.index, need);
    else if (expr.kind === 'field') this.read(first, new Map([[expr.index, need]]));
    else if (expr.kind === 'lookup') this.read(first, new Map([[expr.key, need]]));
    else if (expr.kind === 'isNull') this.read(first, NO_PARTS);
    else if (expr.kind === 'nested') readChain(expr.rows, new Map([[0, need]]), this.rows, this.casts);
    else if (expr.kind === 'tuple')
      for (const [index, arg] of expr.args.entries()) this.read(arg, partNeed(need, index));
    else if (expr.kind === 'pick') {
      const picked: Row = new Map();
      for (const [index, source] of expr.indexes.entries()) add(picked, source, partNeed(need, index));
      this.read(first, picked);
    } else if (expr.kind === 'call' && expr.signature.convention.kind === 'aggregate') {
      this.read(first, foldsNeed(expr.signature.convention.folds));
    } else this.readAll(expr.args);
  }
}

function readChain(node: Node, need: Need, outer: readonly Row[], casts: Casts): void {
  if (node.kind === 'unnest') new Reader(outer, casts).read(node.bag, partNeed(need, 0) ?? NO_PARTS);
  for (const [index, input] of node.inputs.entries())
    readChain(input, inputNeed(node, index, need, outer, casts), outer, casts);
}

/** The need of an input's columns that pass through a node unchanged. It leaves out what the node itself reads. */
export function carriedNeed(node: Node, input: number, need: Need): Row {
  const offset = node.kind === 'rank' ? 1 : node.kind === 'join' && input === 1 ? node.inputs[0].columns.length : 0;
  const row: Row = new Map();
  for (const index of node.inputs[input].columns.keys()) add(row, index, partNeed(need, offset + index));
  return row;
}

function inputNeed(node: Node, input: number, need: Need, outer: readonly Row[], casts: Casts): Need {
  if (node.kind === 'distinct' || node.kind === 'stream') return 'all';
  const carries = node.kind !== 'project' && node.kind !== 'group' && node.kind !== 'aggregate';
  const row: Row = carries ? carriedNeed(node, input, need) : new Map();
  const reader = new Reader([row, ...outer], casts);
  if (node.kind === 'project') {
    const volatile = isVolatile(node.exprs);
    for (const [index, expr] of node.exprs.entries()) {
      reader.read(expr, volatile && isVolatile([expr]) ? 'all' : partNeed(need, index));
    }
  } else if (node.kind === 'group') {
    reader.readAll([...node.keys[input], ...(node.top?.keys ?? []).map((key) => key.expr)]);
    reader.read(node.tuples[input], partNeed(need, node.keys[input].length + input) ?? NO_PARTS);
  } else if (node.kind === 'aggregate') {
    reader.readAll(node.keys[input]);
    for (const { call, tuple, when } of node.measures.filter((measure) => measure.input === input)) {
      if (call.signature.convention.kind === 'aggregate')
        reader.read(tuple, foldsNeed(call.signature.convention.folds));
      if (when) reader.read(when, 'all');
    }
  } else if (node.kind === 'join') {
    reader.readAll([...node.keys[input], ...(node.ranges ?? []).map((range) => range.exprs[input])]);
  } else if (node.kind === 'expand') add(row, node.column, NO_PARTS);
  else reader.readAll(exprsOf(node));
  return row;
}

export function findNeeds(roots: readonly Node[]): Needs {
  const needs = new Map<Node, Row>();
  const casts: Casts = new Map();
  const require = (node: Node, need: Need): void => {
    const row = needs.get(node) ?? new Map();
    needs.set(node, row);
    for (const index of node.columns.keys()) add(row, index, partNeed(need, index));
  };
  for (const root of roots) require(root, 'all');
  for (const node of inOrder(roots).reverse()) {
    const need = needs.get(node) ?? NO_PARTS;
    for (const [index, input] of node.inputs.entries()) require(input, inputNeed(node, index, need, [], casts));
    for (const scalar of scalarsOf(node)) require(scalar, 'all');
  }
  return { of: (node) => needs.get(node) ?? 'all', ofCast: (cast) => casts.get(cast) ?? 'all' };
}
