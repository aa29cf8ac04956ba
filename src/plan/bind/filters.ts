import type { Span } from '../../diagnostics/span.ts';
import type { Expression, Located, SplitBranch } from '../../syntax/ast.ts';
import { filter } from '../build.ts';
import type { Expr } from '../expr.ts';
import { callBuiltin } from './calls.ts';
import type { Context } from './context.ts';
import { bindCondition, bindExpression } from './expressions.ts';
import { any, compare, isNull, not } from './operations.ts';
import { over, type Relation, type Source } from './relation.ts';
import { scopeOf } from './scope.ts';

/** A FILTER, or one branch of a SPLIT. */
export async function bindFilter(
  { condition, span }: Located & { readonly condition: Expression },
  input: Source,
  context: Context,
): Promise<Relation> {
  return over(input, filter(input.node, await bindCondition(condition, scopeOf(input, context)), span));
}

/** The rows that no branch of a SPLIT takes. Without `all`, a row whose conditions come to null is left out too. */
export async function bindSplitOtherwise(
  branches: readonly SplitBranch[],
  all: boolean,
  input: Source,
  span: Span,
  context: Context,
): Promise<Relation> {
  const conditions: Expr[] = [];
  for (const { condition } of branches) conditions.push(await bindCondition(condition, scopeOf(input, context)));
  const taken = any(conditions);
  return over(input, filter(input.node, all ? any([isNull(taken), not(taken)]) : not(taken), span));
}

export async function bindSample(fraction: Expression, input: Source, span: Span, context: Context): Promise<Relation> {
  const share = await bindExpression(fraction, { context, owner: 'the size of a SAMPLE' });
  const random = await callBuiltin('RANDOM', [], span, context);
  return over(input, filter(input.node, compare('<', random, share, fraction.span), span));
}
