import type { FoldShape } from '../values/signature.ts';
import type { Expr } from './expr.ts';
import { exprsOf, isVolatile } from './expressions.ts';
import { inOrder, scalarsOf } from './graph.ts';
import type { Node } from './nodes.ts';

/**
 * How much of a value is ever read: all of it, or some fields. For a bag, they are the fields of its tuples. With no
 * fields, only its being null and a bag's size are read. This is column pruning: what is not needed is not carried.
 */
export type Need = 'all' | ReadonlyMap<number, Need>;

/** For each node, the need of its rows. */
export type Needs = (node: Node) => Need;

type Row = Map<number, Need>;

export const NO_FIELDS: Need = new Map();

/** Undefined for a field that is never read. */
export const fieldNeed = (need: Need, index: number): Need | undefined => (need === 'all' ? need : need.get(index));

function add(row: Row, index: number, need: Need | undefined): void {
  if (need === undefined) return;
  const known = row.get(index);
  if (known === undefined || need === 'all') row.set(index, need);
  else if (known !== 'all' && known !== need) {
    const merged = new Map(known);
    for (const [field, inner] of need) add(merged, field, inner);
    row.set(index, merged);
  }
}

function foldsNeed(folds: readonly FoldShape[]): Need {
  if (folds.some((fold) => fold.from === 'tuple')) return 'all';
  return folds.every((fold) => fold.from === 'one') ? NO_FIELDS : new Map([[0, 'all']]);
}

/** Adds what expressions read to the current row, which is `rows[0]`, and to the rows that enclose it. */
class Reader {
  private readonly rows: readonly Row[];
  private readonly seen = new Map<Expr, Need>();

  constructor(rows: readonly Row[]) {
    this.rows = rows;
  }

  readAll(exprs: readonly Expr[]): void {
    for (const expr of exprs) this.read(expr, 'all');
  }

  read(expr: Expr, need: Need | undefined): void {
    if (need === undefined || this.seen.get(expr) === 'all' || this.seen.get(expr) === need) return;
    this.seen.set(expr, need);
    const [first] = expr.args;
    if (expr.kind === 'column') add(this.rows[expr.depth], expr.index, need);
    else if (expr.kind === 'field') this.read(first, new Map([[expr.index, need]]));
    else if (expr.kind === 'isNull') this.read(first, NO_FIELDS);
    else if (expr.kind === 'nested') readChain(expr.rows, new Map([[0, need]]), this.rows);
    else if (expr.kind === 'tuple')
      for (const [index, arg] of expr.args.entries()) this.read(arg, fieldNeed(need, index));
    else if (expr.kind === 'pick') {
      const picked: Row = new Map();
      for (const [index, source] of expr.indexes.entries()) add(picked, source, fieldNeed(need, index));
      this.read(first, picked);
    } else if (expr.kind === 'call' && expr.signature.convention.kind === 'aggregate') {
      this.read(first, foldsNeed(expr.signature.convention.folds));
    } else this.readAll(expr.args);
  }
}

function readChain(node: Node, need: Need, outer: readonly Row[]): void {
  if (node.kind === 'unnest') new Reader(outer).read(node.bag, fieldNeed(need, 0) ?? NO_FIELDS);
  for (const [index, input] of node.inputs.entries()) readChain(input, inputNeed(node, index, need, outer), outer);
}

/** The need of an input's columns that pass through a node unchanged. It leaves out what the node itself reads. */
export function carriedNeed(node: Node, input: number, need: Need): Row {
  const offset = node.kind === 'rank' ? 1 : node.kind === 'join' && input === 1 ? node.inputs[0].columns.length : 0;
  const row: Row = new Map();
  for (const index of node.inputs[input].columns.keys()) add(row, index, fieldNeed(need, offset + index));
  return row;
}

function inputNeed(node: Node, input: number, need: Need, outer: readonly Row[]): Need {
  if (node.kind === 'distinct') return 'all';
  const carries = node.kind !== 'project' && node.kind !== 'group' && node.kind !== 'aggregate';
  const row: Row = carries ? carriedNeed(node, input, need) : new Map();
  const reader = new Reader([row, ...outer]);
  if (node.kind === 'project') {
    const volatile = isVolatile(node.exprs);
    for (const [index, expr] of node.exprs.entries()) {
      reader.read(expr, volatile && isVolatile([expr]) ? 'all' : fieldNeed(need, index));
    }
  } else if (node.kind === 'group') {
    reader.readAll([...node.keys[input], ...(node.top?.keys ?? []).map((key) => key.expr)]);
    reader.read(node.tuples[input], fieldNeed(need, node.keys[input].length + input) ?? NO_FIELDS);
  } else if (node.kind === 'aggregate') {
    reader.readAll(node.keys[input]);
    for (const { call, tuple, when } of node.measures.filter((measure) => measure.input === input)) {
      if (call.signature.convention.kind === 'aggregate')
        reader.read(tuple, foldsNeed(call.signature.convention.folds));
      if (when) reader.read(when, 'all');
    }
  } else if (node.kind === 'join') {
    reader.readAll([...node.keys[input], ...(node.ranges ?? []).map((range) => range.exprs[input])]);
  } else if (node.kind === 'expand') add(row, node.column, NO_FIELDS);
  else reader.readAll(exprsOf(node));
  return row;
}

export function findNeeds(roots: readonly Node[]): Needs {
  const needs = new Map<Node, Row>();
  const require = (node: Node, need: Need): void => {
    const row = needs.get(node) ?? new Map();
    needs.set(node, row);
    for (const index of node.columns.keys()) add(row, index, fieldNeed(need, index));
  };
  for (const root of roots) require(root, 'all');
  for (const node of inOrder(roots).reverse()) {
    const need = needs.get(node) ?? NO_FIELDS;
    for (const [index, input] of node.inputs.entries()) require(input, inputNeed(node, index, need, []));
    for (const scalar of scalarsOf(node)) require(scalar, 'all');
  }
  return (node) => needs.get(node) ?? 'all';
}
