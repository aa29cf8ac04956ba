import type { Expression } from './ast.ts';
import type { Cursor } from './cursor.ts';
import { asScalar, parseExpression, parseItem, parseSum } from './expressions.ts';
import { parseString } from './literals.ts';

/** Expressions that had parentheses of their own, which the tree does not show. */
const grouped = new WeakSet<Expression>();

/** Whether an expression is a list in one pair of parentheses, as the keys after BY may be. */
export function isList(expression: Expression): expression is Expression & { items: readonly Expression[] } {
  return expression.kind === 'tuple' && expression.items.length > 0 && !grouped.has(expression);
}

/** A tuple, a conditional, or an expression in parentheses. */
export function parseParenthesised(cursor: Cursor): Expression {
  const first = cursor.next();
  const items = cursor.at(')') ? [] : cursor.list(parseItem);
  const only = items.length === 1 ? items[0] : undefined;
  if (only && !isSeveral(only) && cursor.accept('?')) {
    const whenTrue = parseExpression(cursor);
    cursor.expect(':');
    const whenFalse = parseExpression(cursor);
    cursor.expect(')', cursor.at('?') ? "')', since each conditional needs its own parentheses" : undefined);
    return { kind: 'conditional', condition: asScalar(only), whenTrue, whenFalse, span: cursor.since(first) };
  }
  cursor.expect(')');
  const constant = items.every(isLiteral);
  if (!only || constant || isSeveral(only)) return { kind: 'tuple', items, constant, span: cursor.since(first) };
  grouped.add(only);
  return only;
}

export function parseBag(cursor: Cursor): Expression {
  const first = cursor.peek();
  const items = cursor.enclosed('{', '}', parseItem);
  const constant = items.every((item) => item.kind === 'tuple' && item.constant);
  return { kind: 'bag', items, constant, span: cursor.since(first) };
}

/** `['k'#1]`, or `[key, value]`. */
export function parseMap(cursor: Cursor): Expression {
  const first = cursor.peek();
  const hasEntries = cursor.peek(1).kind === 'string' && cursor.peek(2).key === '#';
  const items = hasEntries ? cursor.enclosed('[', ']', parseEntry).flat() : cursor.enclosed('[', ']', parseItem);
  const constant = items.every((item) => hasEntries && (item.kind === 'number' || isLiteral(item)));
  return { kind: 'map', items, constant, span: cursor.since(first) };
}

function parseEntry(cursor: Cursor): Expression[] {
  const key = parseString(cursor, 'a key in single quotes');
  cursor.expect('#');
  return [{ kind: 'string', ...key }, cursor.nested(parseSum)];
}

function isSeveral({ kind }: Expression): boolean {
  return kind === 'star' || kind === 'range';
}

function isLiteral(item: Expression): boolean {
  if (item.kind === 'number') return !item.text.startsWith('-');
  return 'constant' in item ? item.constant : item.kind === 'string' || item.kind === 'boolean' || item.kind === 'null';
}
