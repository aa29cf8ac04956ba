import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { Collection, Expression } from '../../syntax/ast.ts';
import { describeType } from '../../values/schema.ts';
import { BOOLEAN, BYTEARRAY, CHARARRAY } from '../../values/types.ts';
import { and, constant } from '../build.ts';
import type { Expr } from '../expr.ts';
import { explainCall } from './call-hints.ts';
import { bindCall, callBuiltin } from './calls.ts';
import { conditional } from './conditional.ts';
import { bindLookup, bindProjection, bindScalar } from './dereference.ts';
import { bindEach } from './each.ts';
import { bindLiteral, constantCollection } from './literals.ts';
import { any, arithmetic, compare, explicitCast, isNull, isNullConstant, negate, not } from './operations.ts';
import { type Run, type Term, termOf, termsOf } from './relation.ts';
import { bindColumn, bindRange, type Scope } from './scope.ts';

type Of<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

const BUILDERS = { tuple: 'TOTUPLE', bag: 'TOBAG', map: 'TOMAP' };

export async function bindExpression(node: Expression, scope: Scope): Promise<Term> {
  // Starting afresh at each level keeps the stack flat, however deep the expression is.
  await undefined;
  const { context } = scope;
  const { span } = node;
  const bind = (operand: Expression): Promise<Term> => bindExpression(operand, scope);
  switch (node.kind) {
    case 'null':
    case 'boolean':
    case 'string':
    case 'number':
      return termOf(bindLiteral(node));
    case 'name':
      return scope.local?.(node.name, scope) ?? bindColumn(node, scope);
    case 'position':
      return bindColumn(node, scope);
    case 'star':
    case 'range':
      throw new PigError('invalid-range', 'one value is needed here, not several fields', { span });
    case 'tuple':
    case 'bag':
    case 'map':
      return bindCollection(node, scope);
    case 'arithmetic':
      return arithmetic(node.operator, await bind(node.left), await bind(node.right), span);
    case 'negate':
      return negate(await bind(node.operand), span);
    case 'compare':
      return bindComparison(node, scope);
    case 'matches':
      return callBuiltin(
        '$matches',
        [await bindText(node.operand, scope), await bindText(node.pattern, scope)],
        span,
        context,
      );
    case 'and':
      return termOf(and(await bindLogicalOperands(node.operands, scope)));
    case 'or':
      return termOf(any(await bindLogicalOperands(node.operands, scope)));
    case 'not':
      return termOf(not(await bindCondition(node.operand, scope)));
    case 'isNull':
      return termOf(isNull((await bind(node.operand)).expr));
    case 'in': {
      const operand = await bind(node.operand);
      const tests: Expr[] = [];
      for (const candidate of node.candidates)
        tests.push(compare('==', operand, await bind(candidate), candidate.span));
      return termOf(any(tests));
    }
    case 'conditional': {
      const condition = await bindCondition(node.condition, scope);
      return conditional(condition, await bind(node.whenTrue), await bind(node.whenFalse), span);
    }
    case 'case':
      return bindCase(node, scope);
    case 'cast':
      return explicitCast(await bind(node.operand), node.type, span);
    case 'call':
      return bindWrittenCall(node, scope);
    case 'invoke':
      return bindInvoke(node, scope);
    case 'project':
      return bindDot(node, scope);
    case 'lookup':
      return bindLookup(await bind(node.operand), node.key, span);
  }
}

/** An expression in a place where `*` and ranges may stand. */
export async function bindRun(node: Expression, scope: Scope): Promise<Run> {
  if (node.kind === 'star' || node.kind === 'range') return bindRange(node, scope);
  return { terms: [await bindExpression(node, scope)] };
}

export function bindRuns(nodes: readonly Expression[], scope: Scope): Promise<Run[]> {
  return bindEach(nodes, (node) => bindRun(node, scope));
}

export async function bindCondition(node: Expression, scope: Scope): Promise<Expr> {
  return requireBoolean(await bindExpression(node, scope), node.span);
}

/** AND and OR take the constant null, which no other place for a condition does. */
function bindLogicalOperands(nodes: readonly Expression[], scope: Scope): Promise<Expr[]> {
  return bindEach(nodes, async (node) => {
    const term = await bindExpression(node, scope);
    return isNullConstant(term.expr) ? constant(null, BOOLEAN) : requireBoolean(term, node.span);
  });
}

async function bindWrittenCall(node: Of<'call'>, scope: Scope): Promise<Term> {
  const { context } = scope;
  const warningCount = context.warnings.length;
  let args: Run[] | undefined;
  try {
    const runs = await bindRuns(node.args, scope);
    args = runs;
    return await context.imported(context.resolve(node.function.name), (use) =>
      bindCall(use, runs, node.span, context),
    );
  } catch (error) {
    const better = error instanceof PigError && (await explainCall(error, node, args, scope));
    if (!better) throw error;
    // A doubt about the arguments would point to another fix.
    context.warnings.splice(warningCount);
    throw better;
  }
}

/** The catalog knows the function that calls a Java method by a name that no script can write. */
async function bindInvoke({ target, method, args, span }: Of<'invoke'>, scope: Scope): Promise<Term> {
  const runs = await bindRuns(target ? [target, ...args] : args, scope);
  return bindCall({ name: 'INVOKE()', options: [method.name, String(!target)] }, runs, span, scope.context);
}

async function bindComparison({ operator, left, right, span }: Of<'compare'>, scope: Scope): Promise<Term> {
  const [first, second] = await bindEach([left, right], (side) => bindExpression(side, scope));
  if ((operator === '==' || operator === '!=') && (left.kind === 'null' || right.kind === 'null')) {
    scope.context.warnings.push({
      severity: 'warning',
      code: 'null-comparison',
      message: 'a comparison with null is never true',
      span,
      hint: `write x ${operator === '==' ? 'IS NULL' : 'IS NOT NULL'}`,
    });
  }
  return termOf(compare(operator, first, second, span));
}

function requireBoolean({ type, expr }: Term, span: Span): Expr {
  if (type.kind === 'boolean') return expr;
  throw new PigError('type-mismatch', `a condition must be boolean, and this is ${describeType(type)}`, {
    span,
    hint: type.kind === 'bytearray' ? 'cast it with (boolean), or compare it with a value' : 'compare it with a value',
  });
}

async function bindText(node: Expression, scope: Scope): Promise<Term> {
  const term = await bindExpression(node, scope);
  if (term.type.kind === 'chararray' || term.type.kind === 'bytearray') return explicitCast(term, CHARARRAY, node.span);
  throw new PigError('type-mismatch', `MATCHES needs a chararray, and this is ${describeType(term.type)}`, {
    span: node.span,
    hint: 'cast it with (chararray)',
  });
}

async function bindCollection(node: Collection, scope: Scope): Promise<Term> {
  const runs = await bindRuns(node.items, scope);
  if (!node.constant) return bindCall({ name: BUILDERS[node.kind], options: [] }, runs, node.span, scope.context);
  const items = termsOf(runs).map((term) => term.expr);
  return termOf(constantCollection(node.kind, items));
}

async function bindCase(node: Of<'case'>, scope: Scope): Promise<Term> {
  const subject = node.subject && (await bindExpression(node.subject, scope));
  const branches: [Expr, Term][] = [];
  for (const { when, result } of node.branches) {
    const condition = subject
      ? compare('==', subject, await bindExpression(when, scope), when.span)
      : await bindCondition(when, scope);
    branches.push([condition, await bindExpression(result, scope)]);
  }
  const last = node.otherwise ? await bindExpression(node.otherwise, scope) : termOf(constant(null, BYTEARRAY));
  // With a subject, Pig tries the last WHEN first.
  if (subject) branches.reverse();
  return branches.reduceRight((others, [condition, result]) => conditional(condition, result, others, node.span), last);
}

async function bindDot({ operand, columns, span }: Of<'project'>, scope: Scope): Promise<Term> {
  const { context, row } = scope;
  if (operand.kind === 'name') {
    const local = scope.local?.(operand.name, scope);
    if (local) return bindProjection(await local, columns, span, context);
    const isField = row?.schema && context.names.matches(row.schema, operand.name).length > 0;
    if (!isField) return bindScalar(operand, columns, span, scope);
  }
  return bindProjection(await bindExpression(operand, scope), columns, span, context);
}
