import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import { canCast, castResult } from '../../values/cast-rules.ts';
import { describeType, isNumeric } from '../../values/schema.ts';
import { BOOLEAN, DOUBLE, type Type } from '../../values/types.ts';
import { commonType } from '../../values/unify.ts';
import { cast, constant } from '../build.ts';
import type { ArithmeticOperator, ComparisonOperator, Expr } from '../expr.ts';
import { earlyType } from './early-types.ts';
import { type Term, termOf } from './relation.ts';

// The typing rules of Pig's operators, over operands that are already bound.

export function isNullConstant(expr: Expr): boolean {
  return expr.kind === 'constant' && expr.value === null;
}

/** A cast that is known to be legal. */
export function convert(term: Term, type: Type, span: Span): Expr {
  return isNullConstant(term.expr) ? constant(null, type) : cast(term.expr, type, { span, label: term.name });
}

export function explicitCast(term: Term, target: Type, span: Span): Term {
  if (!canCast(term.type, target)) {
    throw new PigError('invalid-cast', `cannot cast ${describeType(term.type)} to ${describeType(target)}`, {
      span,
      hint: castHint(term.type, target),
    });
  }
  const type = castResult(term.type, target);
  return { name: term.name, type, expr: convert(term, type, span) };
}

function castHint(from: Type, to: Type): string | undefined {
  if (to.kind === 'datetime') return 'use ToDate';
  if (from.kind === 'datetime') return 'use ToString, ToUnixTime or ToMilliSeconds';
  if (from.kind === 'bag') return 'FLATTEN the bag, or reduce it with a function such as MAX or BagToString';
  return undefined;
}

export function arithmetic(operator: ArithmeticOperator, left: Term, right: Term, span: Span): Term {
  const common = commonType(left.type, right.type);
  const type = common?.kind === 'bytearray' ? DOUBLE : common;
  if (!type || !isNumeric(type)) {
    const joinsText = operator === '+' && [left, right].some((term) => term.type.kind === 'chararray');
    throw mismatch(operator, left, right, span, joinsText ? 'use CONCAT to join text' : undefined);
  }
  if (operator === '%' && !['int', 'long', 'biginteger'].includes(type.kind)) {
    throw mismatch(operator, left, right, span, 'cast both sides to int or long');
  }
  const args = [convert(left, type, span), convert(right, type, span)];
  return { ...termOf({ kind: 'arithmetic', operator, type, args }), early: earlyType(left) };
}

export function negate(operand: Term, span: Span): Term {
  const type = operand.type.kind === 'bytearray' ? DOUBLE : operand.type;
  if (!isNumeric(type)) {
    throw new PigError('type-mismatch', `a minus sign needs a number, not ${describeType(type)}`, { span });
  }
  return { ...termOf({ kind: 'negate', type, args: [convert(operand, type, span)] }), early: earlyType(operand) };
}

export function compare(operator: ComparisonOperator, left: Term, right: Term, span: Span): Expr {
  const type = commonType(left.type, right.type);
  if (!type || type.kind === 'bag') throw mismatch(operator, left, right, span, comparisonHint(left, right));
  if (operator !== '==' && operator !== '!=' && ['boolean', 'tuple', 'map'].includes(type.kind)) {
    throw mismatch(operator, left, right, span, `a ${type.kind} can be compared only with == and !=`);
  }
  return { kind: 'compare', operator, type: BOOLEAN, args: [convert(left, type, span), convert(right, type, span)] };
}

function comparisonHint(left: Term, right: Term): string {
  const isQuoted = right.expr.kind === 'constant' && right.type.kind === 'chararray';
  if (isQuoted && isNumeric(left.type)) return 'a number is written without quotes';
  if (isQuoted && left.type.kind === 'datetime') return "make a datetime of the text with ToDate('...')";
  return 'cast one side to the type of the other';
}

export function any(conditions: readonly Expr[]): Expr {
  return conditions.length === 1 ? conditions[0] : { kind: 'or', type: BOOLEAN, args: conditions };
}

export function not(condition: Expr): Expr {
  return { kind: 'not', type: BOOLEAN, args: [condition] };
}

export function isNull(operand: Expr): Expr {
  return { kind: 'isNull', type: BOOLEAN, args: [operand] };
}

function mismatch(operator: string, left: Term, right: Term, span: Span, hint: string | undefined): PigError {
  const types = `${describeType(left.type)} and ${describeType(right.type)}`;
  const hasBag = left.type.kind === 'bag' || right.type.kind === 'bag';
  return new PigError('type-mismatch', `cannot apply ${operator} to ${types}`, {
    span,
    hint: hasBag ? 'a bag holds many values: FLATTEN it, or reduce it with a function such as MAX' : hint,
  });
}
