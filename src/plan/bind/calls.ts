import type { Span } from '../../diagnostics/span.ts';
import { sameType } from '../../values/schema.ts';
import type { Argument, Call, FormatUse, Signature } from '../../values/signature.ts';
import { BYTEARRAY, bagOf, type Field, OPEN_TUPLE, type Type, tupleOf } from '../../values/types.ts';
import { cast, tuple } from '../build.ts';
import type { Expr } from '../expr.ts';
import { type Context, located } from './context.ts';
import { earlyResult } from './early-types.ts';
import { convert } from './operations.ts';
import { isOpen, openTuple, type Run, schemaOf, type Term, termOf, termsOf } from './relation.ts';

export async function bindCall(use: FormatUse, runs: readonly Run[], span: Span, context: Context): Promise<Term> {
  if (use.name === 'TOTUPLE' || use.name === 'org.apache.pig.builtin.TOTUPLE') return toTuple(runs, context);
  const open = isOpen(runs);
  const terms = open ? [] : termsOf(runs);
  const call: Call = { ...use, args: terms.map(argumentOf), ...(open && { open }) };
  const signature = await located(span, context.catalog.signature(call));
  const args = open ? [openTuple(runs)] : terms.map((term, index) => argumentAs(term, signature.takes[index], span));
  const callOf = (own: Signature, given: readonly Expr[]): Expr => {
    const type = own.loose ? openType(own.returns.type) : own.returns.type;
    return { kind: 'call', call, signature: own, type, args: given, span };
  };
  const result = callOf(signature, signature.through ? [callOf(signature.through, args)] : args);
  if (signature.loose) return looseResult(result, signature.returns, span);
  return { ...termOf(result, signature.returns.name), early: earlyResult(use.name) };
}

/** All that is certain of a user's result. */
function openType({ kind }: Type): Type {
  return kind === 'tuple' ? OPEN_TUPLE : kind === 'bag' ? bagOf(OPEN_TUPLE) : BYTEARRAY;
}

function looseResult(result: Expr, { name, type }: Field, span: Span): Term {
  const expr = cast(result, type, { span, label: name });
  if (expr === result) return { name, type, expr };
  const fields = type.kind === 'bag' ? type.tuple.fields : undefined;
  return { name, type, expr, held: result, loose: fields?.length ? { bag: result, fields } : undefined };
}

/** Calls a function that a construct of the language stands for, whatever the script has defined. */
export function callBuiltin(name: string, terms: readonly Term[], span: Span, context: Context): Promise<Term> {
  return bindCall({ name, options: [] }, [{ terms }], span, context);
}

function toTuple(runs: readonly Run[], context: Context): Term {
  const terms = termsOf(runs);
  if (isOpen(runs) || terms.length === 0) return termOf(openTuple(runs));
  const firstName = terms.find((term) => term.name !== undefined)?.name;
  return {
    name: `org.apache.pig.builtin.totuple_${firstName === undefined ? '' : `${firstName}_`}${context.serial()}`,
    type: tupleOf(schemaOf(terms)),
    expr: tuple(terms.map((term) => term.expr)),
  };
}

/** An argument that has the wanted type keeps its guarantees. */
function argumentAs(term: Term, wanted: Type | undefined, span: Span): Expr {
  return !wanted || sameType(term.type, wanted) ? term.expr : convert(term, wanted, span);
}

function argumentOf({ name, type, expr }: Term): Argument {
  if (expr.kind !== 'constant') return { name, type };
  const { value } = expr;
  const isInt = typeof value === 'number' && type.kind === 'int';
  const known = value === null || typeof value === 'string' || typeof value === 'boolean' || isInt;
  return known ? { name, type, literal: value } : { name, type };
}
