import type { ArithmeticOperator, ComparisonOperator, Expression } from './ast.ts';
import type { Cursor } from './cursor.ts';
import type { Token } from './lexer.ts';
import { parseNumber } from './literals.ts';
import { atColumn, parseColumn, parseOperand, parseRange } from './operands.ts';
import { atCast, parseType } from './schemas.ts';

const COMPARISONS = new Map<string, ComparisonOperator>([
  ...(['==', '!=', '<', '<=', '>', '>='] as const).map((symbol) => [symbol, symbol] as const),
  ['eq', '=='],
  ['neq', '!='],
  ['lt', '<'],
  ['lte', '<='],
  ['gt', '>'],
  ['gte', '>='],
]);

/** `(1)` is a tuple, except where a tuple makes no sense. */
export function asScalar(expression: Expression): Expression {
  const only = expression.kind === 'tuple' && expression.constant && expression.items.length === 1;
  return only && expression.items[0] ? asScalar(expression.items[0]) : expression;
}

/** An expression of any kind, with comparisons and logic. */
export function parseExpression(cursor: Cursor): Expression {
  return cursor.nested(parseOr);
}

export function parseCondition(cursor: Cursor): Expression {
  return asScalar(parseExpression(cursor));
}

/** What `rule` parses, or `*`, or a range of columns. */
export function parseItem(cursor: Cursor, rule: (cursor: Cursor) => Expression = parseExpression): Expression {
  if (cursor.at('*')) return { kind: 'star', span: cursor.spanOf(cursor.next()) };
  if (cursor.at('..')) return parseRange(cursor, cursor.peek());
  if (atColumn(cursor) && cursor.peek(1).key === '..') return parseRange(cursor, cursor.peek(), parseColumn(cursor));
  return rule(cursor);
}

/** An expression with no comparison or logic outside parentheses. */
export function parseSum(cursor: Cursor): Expression {
  const step = arithmeticStep(cursor, ['+', '-'], parseProduct);
  return cursor.chain(cursor.startChain(), parseProduct(cursor), step);
}

// Each level of precedence takes one frame for its first operand, so that the deepest nesting fits on the stack.

function parseOr(cursor: Cursor): Expression {
  return parseLogic(cursor, cursor.peek(), parseAnd(cursor), 'or');
}

function parseAnd(cursor: Cursor): Expression {
  return parseLogic(cursor, cursor.peek(), parseNot(cursor), 'and');
}

function parseLogic(cursor: Cursor, first: Token, left: Expression, kind: 'and' | 'or'): Expression {
  if (!cursor.at(kind)) return left;
  const operands = [left];
  while (cursor.accept(kind)) operands.push(kind === 'or' ? parseAnd(cursor) : parseNot(cursor));
  return { kind, operands: operands.map(asScalar), span: cursor.since(first) };
}

function parseNot(cursor: Cursor): Expression {
  const first = cursor.peek();
  if (!cursor.accept('not')) return parseComparison(cursor);
  return { kind: 'not', operand: asScalar(cursor.nested(parseNot)), span: cursor.since(first) };
}

function parseComparison(cursor: Cursor): Expression {
  const first = cursor.peek();
  const operand = parseSum(cursor);
  const operator = COMPARISONS.get(cursor.peek().key);
  if (operator) {
    cursor.next();
    return { kind: 'compare', operator, left: operand, right: parseSum(cursor), span: cursor.since(first) };
  }
  if (cursor.accept('matches')) {
    return { kind: 'matches', operand, pattern: asScalar(parseSum(cursor)), span: cursor.since(first) };
  }
  if (cursor.accept('in')) {
    if (cursor.at('(', ')')) cursor.unexpected('at least one value in parentheses');
    return { kind: 'in', operand, candidates: cursor.enclosed('(', ')', parseExpression), span: cursor.since(first) };
  }
  if (cursor.accept('is')) {
    const negated = cursor.accept('not');
    cursor.expect('null');
    const test: Expression = { kind: 'isNull', operand, span: cursor.since(first) };
    return negated ? { kind: 'not', operand: test, span: test.span } : test;
  }
  if (cursor.at('=')) {
    cursor.refuse({ code: 'single-equals', message: "'=' assigns, and does not compare", hint: "write '=='" });
  }
  if (cursor.at('not', 'in') || cursor.at('not', 'matches')) {
    const hint = `write NOT (x ${cursor.peek(1).key.toUpperCase()} ...)`;
    cursor.refuse({ code: 'sql-syntax', message: 'NOT goes before the whole condition', hint });
  }
  return operand;
}

function parseProduct(cursor: Cursor): Expression {
  const step = arithmeticStep(cursor, ['*', '/', '%'], parseUnary);
  return cursor.chain(cursor.startChain(), parseUnary(cursor), step);
}

function arithmeticStep(
  cursor: Cursor,
  operators: readonly ArithmeticOperator[],
  rule: (cursor: Cursor) => Expression,
): (left: Expression) => Expression | undefined {
  const first = cursor.peek();
  return (left) => {
    const operator = cursor.acceptOne(...operators);
    if (!operator) return undefined;
    const right = asScalar(rule(cursor));
    return { kind: 'arithmetic', operator, left: asScalar(left), right, span: cursor.since(first) };
  };
}

function parseUnary(cursor: Cursor): Expression {
  const first = cursor.peek();
  if (cursor.at('-') && cursor.peek(1).kind === 'number') return parseNumber(cursor);
  if (cursor.accept('-')) {
    return { kind: 'negate', operand: asScalar(cursor.nested(parseUnary)), span: cursor.since(first) };
  }
  if (!atCast(cursor)) return parseOperand(cursor);
  cursor.next();
  const type = parseType(cursor, 'cast');
  cursor.expect(')');
  const operand = cursor.nested(parseUnary);
  return {
    kind: 'cast',
    type,
    operand: type.kind === 'tuple' ? operand : asScalar(operand),
    span: cursor.since(first),
  };
}
