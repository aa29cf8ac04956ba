import type { Expression, GenerateItem, NestedAssignment, NestedOperator } from './ast.ts';
import { parseSortKeys, parseUsing } from './clauses.ts';
import type { Cursor } from './cursor.ts';
import { asScalar, parseCondition, parseExpression, parseItem, parseSum } from './expressions.ts';
import { isName } from './lexer.ts';
import { parseColumn, parseOperand } from './operands.ts';
import { parseAsClause } from './schemas.ts';

/** What follows a FOREACH's input: GENERATE, or a block that ends in one. */
export function parseForeachBody(cursor: Cursor): { nested: NestedAssignment[]; items: GenerateItem[] } {
  const nested: NestedAssignment[] = [];
  if (!cursor.accept('{')) return { nested, items: parseGenerate(cursor) };
  while (!cursor.at('generate')) {
    if (!cursor.accept(';')) nested.push(parseAssignment(cursor));
  }
  const items = parseGenerate(cursor);
  if (!cursor.at('}')) cursor.semicolon();
  while (cursor.at(';')) cursor.next();
  cursor.expect('}', "'}' after the block's GENERATE");
  return { nested, items };
}

function parseGenerate(cursor: Cursor): GenerateItem[] {
  cursor.expect('generate');
  return cursor.list(parseGenerateItem);
}

function parseGenerateItem(cursor: Cursor): GenerateItem {
  const first = cursor.peek();
  const flatten = cursor.accept('flatten');
  if (flatten) cursor.expect('(');
  const expression = flatten ? parseExpression(cursor) : parseItem(cursor, parseSum);
  if (flatten) cursor.expect(')');
  return { expression, flatten, as: parseAsClause(cursor), span: cursor.since(first) };
}

function parseAssignment(cursor: Cursor): NestedAssignment {
  const first = cursor.peek();
  if (!isName(first) || cursor.peek(1).key !== '=') cursor.unexpected("'name = ...' or GENERATE", ['generate']);
  const alias = cursor.column(cursor.next());
  cursor.next();
  const operator = parseNestedOperator(cursor);
  const span = cursor.since(first);
  cursor.semicolon();
  return { alias, operator, span };
}

function parseNestedOperator(cursor: Cursor): NestedOperator {
  const first = cursor.peek();
  if (['group', 'cogroup', 'join', 'union', 'sample'].includes(first.key) && isName(cursor.peek(1))) {
    cursor.refuse({
      code: 'not-nestable',
      message: `${first.key.toUpperCase()} cannot be used inside a FOREACH block`,
      hint: 'a block allows CROSS, DISTINCT, FILTER, FOREACH, LIMIT and ORDER',
    });
  }
  const kind = cursor.acceptOne('filter', 'order', 'distinct', 'limit', 'cross', 'foreach');
  if (!kind) return { kind: 'expression', expression: parseExpression(cursor), span: cursor.since(first) };
  if (kind === 'cross') return { kind, inputs: cursor.list(parseOperand), span: cursor.since(first) };
  const input = kind === 'limit' ? parseLimitInput(cursor) : parseOperand(cursor);
  switch (kind) {
    case 'filter':
      cursor.expect('by');
      return { kind, input, condition: parseCondition(cursor), span: cursor.since(first) };
    case 'order':
      return { kind, input, keys: parseSortKeys(cursor), using: parseUsing(cursor), span: cursor.since(first) };
    case 'distinct':
      return { kind, input, span: cursor.since(first) };
    case 'limit':
      return { kind, input, count: asScalar(parseSum(cursor)), span: cursor.since(first) };
    case 'foreach':
      return { kind, input, items: parseGenerate(cursor), span: cursor.since(first) };
  }
}

/** `LIMIT bag (n + 1)` is not a call of `bag`. */
function parseLimitInput(cursor: Cursor): Expression {
  return cursor.peek(1).key === '(' && !cursor.at('(') ? parseColumn(cursor) : parseOperand(cursor);
}
