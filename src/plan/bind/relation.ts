import type { Span } from '../../diagnostics/span.ts';
import { OPEN_TUPLE, type Schema, type TupleType } from '../../values/types.ts';
import { cast, column, columnsOf, concat, field, project, tuple } from '../build.ts';
import type { Expr } from '../expr.ts';
import type { Node } from '../nodes.ts';
import type { EarlyTyped } from './early-types.ts';

/** A plan node with the names that a script can use on it. */
export interface Relation {
  readonly node: Node;
  /** A column may hold another type than its field has: see `Term.held`. */
  readonly schema?: readonly EarlyTyped[];
  /**
   * The node's only column holds the whole row, as a tuple. This is so wherever there is no schema, where the schema
   * is only declared, and inside a nested block. Otherwise the node has one column for each field.
   */
  readonly packed: boolean;
  /**
   * An operator cuts or pads a row to its declared width, so that each field has a column. Pig passes the row on as
   * it is. This is that result, for a STORE or a DUMP of the relation itself.
   */
  readonly uncut?: Relation;
  /** Known to have at most one row, and so safe to read as a scalar. */
  readonly single?: boolean;
  /** The schemas of the aliases in the block of the FOREACH that made it. */
  readonly nested?: ReadonlyMap<string, Schema | undefined>;
}

export interface Labelled extends Relation {
  /** The alias that it was first given, after which Pig names the fields made from it. */
  readonly label: string;
}

/** A relation as an operator's input. */
export interface Source extends Labelled {
  /** The alias that the operator reads it by. */
  readonly alias: string;
}

/** An expression with what DESCRIBE shows of it. `type` differs from `expr.type` at most in its names. */
export interface Term extends EarlyTyped {
  readonly expr: Expr;
  /** The value before its cast to `type`, where Pig has no such cast. A field that is only passed on stays so. */
  readonly held?: Expr;
  /**
   * Pig lets a conditional choose between bags of unlike tuples, and casts neither. FLATTEN then takes this bag of open
   * tuples, whose fields are only declared.
   */
  readonly loose?: { readonly bag: Expr; readonly fields: Schema };
}

/** Some fields in a row: a known list, then perhaps an open tuple with all the others. */
export interface Run {
  readonly terms: readonly Term[];
  readonly tail?: Expr;
}

export function termOf(expr: Expr, name?: string): Term {
  return { name, type: expr.type, expr };
}

export function schemaOf(terms: readonly EarlyTyped[]): EarlyTyped[] {
  return terms.map(({ name, type, early }) => (early ? { name, type, early } : { name, type }));
}

export function termAt(relation: Relation, index: number): Term {
  const { node, schema, packed } = relation;
  const expr = packed ? field(column(node.columns[0], 0), index) : column(node.columns[index], index);
  const declared = schema?.[index];
  if (!declared) return termOf(expr);
  const { name, type, early } = declared;
  const typed = cast(expr, type);
  return { name, type, early, expr: typed, held: packed || typed === expr ? undefined : expr };
}

/** Every field of a relation. */
export function runOf(relation: Relation): Run {
  const { schema } = relation;
  return schema ? { terms: schema.map((_, index) => termAt(relation, index)) } : { terms: [], tail: rowOf(relation) };
}

/** The row as one tuple, at its real width. */
export function rowOf({ node, packed }: Relation): Expr {
  return packed ? column(node.columns[0], 0) : tuple(columnsOf(node));
}

/** The row as it is put in a bag. */
export function bagRow(relation: Relation): Expr {
  return relation.packed ? rowOf(relation) : tuple(runOf(relation).terms.map((term) => term.expr));
}

/** The type of the relation's rows when they are put in a bag, with its names. */
export function rowType(relation: Relation): TupleType {
  if (relation.schema) return { kind: 'tuple', fields: relation.schema };
  const [type] = relation.node.columns;
  return type.kind === 'tuple' ? type : OPEN_TUPLE;
}

/** Gives each field of a declared schema a column of its own. */
export function unpack<R extends Relation>(relation: R, span: Span): R {
  if (!relation.packed || !relation.schema) return relation;
  const exprs = runOf(relation).terms.map((term) => term.expr);
  return { ...relation, node: project(relation.node, exprs, span), packed: false };
}

/** Whether the schema is only declared, so that a row may have more fields or fewer. */
export function isDeclared({ packed, schema, node }: Relation): boolean {
  const [row] = node.columns;
  return packed && schema !== undefined && row.kind === 'tuple' && !row.fields;
}

/** Each row as it is, with no names. */
export function undeclared<R extends Relation>(relation: R): R {
  return isDeclared(relation) ? { ...relation, schema: undefined } : relation;
}

/** The same rows and names over another node. */
export function over(relation: Relation, node: Node): Relation {
  return { node, schema: relation.schema, packed: relation.packed, single: relation.single };
}

export function relationOf(input: Node, terms: readonly Term[], span: Span): Relation {
  const exprs = terms.map((term) => term.held ?? term.expr);
  return { node: project(input, exprs, span), schema: schemaOf(terms), packed: false };
}

/** One open tuple with the fields of all the runs. */
export function openTuple(runs: readonly Run[]): Expr {
  const parts: Expr[] = [];
  let waiting: Expr[] = [];
  for (const { terms, tail } of runs) {
    for (const term of terms) waiting.push(term.expr);
    if (!tail) continue;
    if (waiting.length > 0) parts.push(tuple(waiting));
    parts.push(tail);
    waiting = [];
  }
  return concat(waiting.length > 0 ? [...parts, tuple(waiting)] : parts);
}

export function isOpen(runs: readonly Run[]): boolean {
  return runs.some((run) => run.tail);
}

export function termsOf(runs: readonly Run[]): Term[] {
  return runs.flatMap((run) => run.terms);
}
