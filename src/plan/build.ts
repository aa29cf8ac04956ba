import type { Span } from '../diagnostics/span.ts';
import { fieldsAgree } from '../values/schema.ts';
import { BOOLEAN, fieldType, OPEN_TUPLE, type Type, tupleTypeOf, unnamedTuple } from '../values/types.ts';
import type { Value } from '../values/value.ts';
import type { Expr } from './expr.ts';
import type { Filter, Node, Project } from './nodes.ts';

export function constant(value: Value, type: Type): Expr {
  return { kind: 'constant', value, type, args: [] };
}

export function column(type: Type, index: number, depth = 0): Expr {
  return { kind: 'column', index, depth, type, args: [] };
}

export function columnsOf(node: Node): Expr[] {
  return node.columns.map((type, index) => column(type, index));
}

/** Gives `expr` itself where the types differ only in names. Giving up a guarantee is a cast. */
export function cast(expr: Expr, type: Type, details: { span?: Span; label?: string } = {}): Expr {
  return identical(expr.type, type) ? expr : { kind: 'cast', type, args: [expr], ...details };
}

export function tuple(exprs: readonly Expr[]): Expr {
  return { kind: 'tuple', type: unnamedTuple(exprs.map((expr) => expr.type)), args: exprs };
}

export function field(expr: Expr, index: number): Expr {
  return { kind: 'field', index, type: fieldType(tupleTypeOf(expr.type), index), args: [expr] };
}

/** Lines of text with one delimiter make a longer line. */
export function concat(exprs: readonly Expr[]): Expr {
  const [first, ...others] = exprs.map((expr) => tupleTypeOf(expr.type));
  const isLine = first?.delimiter !== undefined && others.every((type) => type.delimiter === first.delimiter);
  return { kind: 'concat', type: isLine ? first : OPEN_TUPLE, args: exprs };
}

/** A line of text stays one: padding it adds delimiters. */
export function pad(expr: Expr, width: number): Expr {
  const type = tupleTypeOf(expr.type);
  return { kind: 'pad', width, type: type.fields ? OPEN_TUPLE : type, args: [expr] };
}

/** The result may have no fields, so it is no longer a line of text. */
export function rest(expr: Expr, index: number): Expr {
  return { kind: 'rest', index, type: OPEN_TUPLE, args: [expr] };
}

export function and(exprs: readonly Expr[]): Expr {
  if (exprs.length > 1) return { kind: 'and', type: BOOLEAN, args: exprs };
  return exprs[0] ?? constant(true, BOOLEAN);
}

export function filter(input: Node, condition: Expr, span: Span): Filter {
  return { kind: 'filter', inputs: [input], columns: input.columns, condition, span };
}

export function project(input: Node, exprs: readonly Expr[], span: Span): Project {
  return { kind: 'project', inputs: [input], columns: exprs.map((expr) => expr.type), exprs, span };
}

/** Whether two types are alike in all but names, guarantees included. */
export function identical(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind === 'bytearray' && b.kind === 'bytearray') return a.caster === b.caster;
  if (a.kind === 'map' && b.kind === 'map') return identical(a.value, b.value);
  if (a.kind === 'bag' && b.kind === 'bag') return identical(a.tuple, b.tuple);
  if (a.kind === 'tuple' && b.kind === 'tuple') return a.delimiter === b.delimiter && fieldsAgree(a, b, identical);
  return a.kind === b.kind;
}
