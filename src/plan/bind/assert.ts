import type { PigStatement } from '../../syntax/ast.ts';
import { CHARARRAY, tupleOf } from '../../values/types.ts';
import { constant, filter, tuple } from '../build.ts';
import type { Expr } from '../expr.ts';
import { columnsUsed } from '../expressions.ts';
import { callBuiltin } from './calls.ts';
import type { Context } from './context.ts';
import { bindCondition } from './expressions.ts';
import { any } from './operations.ts';
import { type Labelled, over, rowOf, type Source, schemaOf, type Term, termAt, termOf } from './relation.ts';
import { scopeOf } from './scope.ts';

/** The fields that a condition reads, as one tuple. Any others need not be loaded. */
function fieldsRead(condition: Expr, input: Source): Term {
  if (input.packed) return termOf(rowOf(input));
  const terms = columnsUsed([condition]).map((index) => termAt(input, index));
  return { type: tupleOf(schemaOf(terms)), expr: tuple(terms.map((term) => term.expr)) };
}

export async function bindAssert(
  { condition, message = '', span }: Extract<PigStatement, { kind: 'assert' }>,
  input: Source,
  context: Context,
): Promise<Labelled> {
  const holds = await bindCondition(condition, scopeOf(input, context));
  const args = [termOf(holds), termOf(constant(message, CHARARRAY)), fieldsRead(holds, input)];
  const failure = await callBuiltin('$assert', args, span, context);
  return { ...over(input, filter(input.node, any([holds, failure.expr]), span)), label: input.label };
}
