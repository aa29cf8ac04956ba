import type { CaseBranch, Column, Expression, Name, Range } from './ast.ts';
import { parseBag, parseMap, parseParenthesised } from './brackets.ts';
import type { Cursor } from './cursor.ts';
import { parseCondition, parseExpression, parseItem } from './expressions.ts';
import { isName, type Token } from './lexer.ts';
import { MAX_NESTING } from './limits.ts';
import { parseNumber, parseString } from './literals.ts';

/** Keywords that a parenthesis may follow without making a call. */
const NOT_FUNCTIONS = new Set(['and', 'as', 'by', 'case', 'distinct', 'flatten', 'generate', 'not', 'or']);

/** A column, a literal, a call or brackets, with any `.field` and `#'key'` after it. */
export function parseOperand(cursor: Cursor): Expression {
  const first = cursor.peek();
  return cursor.chain(cursor.startChain(), parsePrimary(cursor), (operand): Expression | undefined => {
    if (cursor.accept('#')) {
      const key = cursor.accept('null') ? null : parseString(cursor, 'a key in single quotes').value;
      return { kind: 'lookup', operand, key, span: cursor.since(first) };
    }
    if (!cursor.accept('.')) return undefined;
    if (cursor.at('(', ')')) cursor.unexpected('at least one field in parentheses');
    const columns = cursor.at('(') ? cursor.enclosed('(', ')', parseColumn) : [parseColumn(cursor)];
    return { kind: 'project', operand, columns, span: cursor.since(first) };
  });
}

export function atColumn(cursor: Cursor): boolean {
  const token = cursor.peek();
  return token.kind === 'position' || token.key === 'group' || isName(token);
}

export function parseColumn(cursor: Cursor): Column {
  if (!atColumn(cursor)) cursor.unexpected('a field name or a position such as $0');
  const token = cursor.next();
  const span = cursor.spanOf(token);
  if (token.key === 'group') return { kind: 'name', name: 'group', span };
  if (token.kind === 'word') return { kind: 'name', ...cursor.column(token) };
  const index = Number(token.text.slice(1));
  if (index >= 2 ** 31) {
    cursor.refuse({ code: 'number-too-large', message: 'no row is this wide', hint: 'positions start at $0' }, span);
  }
  return { kind: 'position', index, span };
}

/** From the two dots on. */
export function parseRange(cursor: Cursor, first: Token, from?: Column): Range {
  cursor.expect('..');
  const to = !from || atColumn(cursor) ? parseColumn(cursor) : undefined;
  return { kind: 'range', from, to, span: cursor.since(first) };
}

/** A Java class or a function in a namespace. Any of its words may be a keyword. */
export function parseFunctionName(cursor: Cursor): Name {
  const first = cursor.take('word', 'a function');
  let name = first.text;
  while (cursor.at('.') || cursor.at('$')) name += cursor.next().text + cursor.take('word', 'a name').text;
  return { name, span: cursor.since(first) };
}

function parsePrimary(cursor: Cursor): Expression {
  const first = cursor.peek();
  if (first.kind === 'number') return parseNumber(cursor);
  if (first.kind === 'string') return { kind: 'string', ...parseString(cursor) };
  switch (first.key) {
    case '(':
      return parseParenthesised(cursor);
    case '{':
      return parseBag(cursor);
    case '[':
      return parseMap(cursor);
    case 'case':
      return parseCase(cursor);
    case 'null':
      return { kind: 'null', span: cursor.spanOf(cursor.next()) };
    case 'true':
    case 'false':
      return { kind: 'boolean', value: first.key === 'true', span: cursor.spanOf(cursor.next()) };
    case 'flatten':
      return cursor.refuse({
        code: 'misplaced-flatten',
        message: 'FLATTEN must be a whole item of GENERATE',
        hint: 'flatten in one FOREACH, and use the fields in the next',
      });
  }
  if (atCall(cursor)) return parseCall(cursor);
  return atColumn(cursor) ? parseColumn(cursor) : cursor.unexpected('an expression');
}

/** Only the parenthesis at its end tells `a.b.c(` from a projection. */
function atCall(cursor: Cursor): boolean {
  for (let distance = 0; distance < MAX_NESTING && cursor.peek(distance).kind === 'word'; distance += 2) {
    const { key } = cursor.peek(distance + 1);
    if (key === '(') return distance > 0 || !NOT_FUNCTIONS.has(cursor.peek().key);
    if (key !== '.' && key !== '$') break;
  }
  return false;
}

function parseCall(cursor: Cursor): Expression {
  const first = cursor.peek();
  const name = parseFunctionName(cursor);
  const args = cursor.enclosed('(', ')', parseItem);
  if (name.name.toLowerCase() !== 'invoke' || args.length > 1 || !atCall(cursor)) {
    return { kind: 'call', function: name, args, span: cursor.since(first) };
  }
  const method = parseFunctionName(cursor);
  const methodArgs = cursor.enclosed('(', ')', parseItem);
  return { kind: 'invoke', target: args[0], method, args: methodArgs, span: cursor.since(first) };
}

function parseCase(cursor: Cursor): Expression {
  const first = cursor.next();
  const subject = cursor.at('when') ? undefined : parseExpression(cursor);
  const branches: CaseBranch[] = [];
  cursor.expect('when');
  do {
    const when = subject ? parseExpression(cursor) : parseCondition(cursor);
    cursor.expect('then');
    branches.push({ when, result: parseExpression(cursor) });
  } while (cursor.accept('when'));
  const otherwise = cursor.accept('else') ? parseExpression(cursor) : undefined;
  cursor.expect('end', otherwise ? 'END' : 'WHEN, ELSE or END');
  return { kind: 'case', subject, branches, otherwise, span: cursor.since(first) };
}
