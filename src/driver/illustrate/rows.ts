import type { Expr } from '../../plan/expr.ts';
import type { Node } from '../../plan/nodes.ts';
import type { Tuple } from '../../values/value.ts';

/** A row of a plan node, with the rows that it came of. */
export interface Row {
  /** One for each of the node's columns. */
  readonly values: Tuple;
  /** For each input of the node, and then for each relation that it reads as a scalar. */
  readonly parents: readonly (readonly Row[])[];
  readonly madeUp: boolean;
}

/** What a node gave. */
export interface Result {
  readonly rows: readonly Row[];
  /** The rows of its input that fail a FILTER or an ASSERT. */
  readonly rejected?: readonly Row[];
  /** Why it could not run. */
  readonly failure?: string;
  /** There were too many rows to keep. */
  readonly cut?: boolean;
}

/** The records of each LOAD. */
export type Inputs = ReadonlyMap<Node, readonly Row[]>;

export type Trace = ReadonlyMap<Node, Result>;

export function derivedRow(values: Tuple, parents: Row['parents']): Row {
  return { values, parents, madeUp: parents.some((rows) => rows.some((row) => row.madeUp)) };
}

export function recordRow(record: Tuple, madeUp: boolean): Row {
  return { values: [record], parents: [], madeUp };
}

export function rowsAt(trace: Trace, node: Node): readonly Row[] {
  return trace.get(node)?.rows ?? [];
}

export function madeUpFirst(rows: readonly Row[]): Row[] {
  return rows.toSorted((a, b) => Number(b.madeUp) - Number(a.madeUp));
}

/** The rows that show what a node is for: of a JOIN or a COGROUP, only those in which all the inputs meet. */
export function tellingRows(trace: Trace, node: Node): readonly Row[] {
  const rows = rowsAt(trace, node);
  if (node.kind !== 'join' && node.kind !== 'group') return rows;
  return rows.filter(({ parents }) => node.inputs.every((_, input) => parents[input].length > 0));
}

/** The function that a call names, without its package. */
export function calledName(expr: Expr): string | undefined {
  return expr.kind === 'call' ? expr.call.name.split('.').at(-1) : undefined;
}

/** The condition of an ASSERT. */
export function assertedBy(node: Node): Expr | undefined {
  if (node.kind !== 'filter') return undefined;
  const { kind, args } = node.condition;
  if (kind === 'or' && calledName(args[1]) === '$assert') return args[0];
  return calledName(node.condition) === 'Assert' ? args[0] : undefined;
}

export function isRandomSample(node: Node): boolean {
  return node.kind === 'filter' && node.condition.kind === 'compare' && calledName(node.condition.args[0]) === 'RANDOM';
}
