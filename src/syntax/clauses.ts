import { closest } from '../diagnostics/suggest.ts';
import type { Expression, FunctionSpec, Name, SortKey, StreamChannel, StreamCommand, Text } from './ast.ts';
import { isList } from './brackets.ts';
import type { Cursor } from './cursor.ts';
import { parseItem, parseSum } from './expressions.ts';
import { parseBackticks, parseCount, parseString } from './literals.ts';
import { parseColumn, parseFunctionName } from './operands.ts';

export function parseFunctionSpec(cursor: Cursor): FunctionSpec {
  const first = cursor.peek();
  const name = parseFunctionName(cursor);
  const argument = (): string => parseString(cursor, 'an argument in single quotes', true).value;
  const args = cursor.at('(') ? cursor.enclosed('(', ')', argument) : [];
  return { name, args, span: cursor.since(first) };
}

export function parseUsing(cursor: Cursor): FunctionSpec | undefined {
  return cursor.accept('using') ? parseFunctionSpec(cursor) : undefined;
}

/** The `USING 'method'` of a GROUP or a JOIN. */
export function parseMethod(cursor: Cursor, methods: readonly string[]): Text | undefined {
  if (!cursor.accept('using')) return undefined;
  const { value, span } = parseString(cursor, 'a method in single quotes');
  if (methods.includes(value.toLowerCase())) return { value: value.toLowerCase(), span };
  const near = closest(value, methods);
  const hint = near ? `did you mean '${near}'?` : `the methods are ${methods.join(', ')}`;
  cursor.refuse({ code: 'unknown-method', message: `this operator has no method '${value}'`, hint }, span);
}

export function parsePartitioner(cursor: Cursor): Name | undefined {
  if (!cursor.accept('partition')) return undefined;
  cursor.expect('by');
  return parseFunctionName(cursor);
}

export function parseParallel(cursor: Cursor): number | undefined {
  return cursor.accept('parallel') ? parseCount(cursor) : undefined;
}

/** `BY key` or `BY (key, key)`. */
export function parseKeys(cursor: Cursor, expected?: string): readonly Expression[] {
  cursor.expect('by', expected);
  const key = parseItem(cursor, parseSum);
  return isList(key) ? key.items : [key];
}

export function parseSortKeys(cursor: Cursor): SortKey[] {
  cursor.expect('by');
  return cursor.list(parseSortKey);
}

function parseSortKey(cursor: Cursor): SortKey {
  const first = cursor.peek();
  const enclosed = cursor.accept('(');
  const column = parseItem(cursor, parseColumn) as SortKey['column'];
  const direction = cursor.acceptOne('asc', 'desc');
  if (enclosed) cursor.expect(')', "')', since sort keys are listed without parentheses");
  if (['(', '.', '#', '+', '-', '*', '/'].includes(cursor.peek().key)) {
    cursor.refuse({
      code: 'sort-by-expression',
      message: 'a sort key must be a plain field',
      hint: 'compute the key with FOREACH first; after a JOIN, a field is written alias::field',
    });
  }
  return { column, descending: direction === 'desc', span: cursor.since(first) };
}

export function parsePaths(cursor: Cursor): string[] {
  return cursor.enclosed('(', ')', () => parseString(cursor, 'a path in single quotes').value);
}

/** A command in backticks, and its clauses in any order. */
export function parseStreamCommand(cursor: Cursor): StreamCommand {
  const first = cursor.peek();
  const command = parseBackticks(cursor);
  const clauses: { -readonly [Key in keyof StreamCommand]?: StreamCommand[Key] } = {};
  const seen = new Set<string>();
  for (;;) {
    const token = cursor.peek();
    const clause = cursor.acceptOne('input', 'output', 'ship', 'cache', 'stderr');
    if (!clause)
      return { command, inputs: [], outputs: [], ship: [], cache: [], ...clauses, span: cursor.since(first) };
    if (seen.has(clause)) {
      const message = `this command has two ${clause.toUpperCase()} clauses`;
      cursor.refuse({ code: 'duplicate-clause', message, hint: 'merge them into one' }, cursor.spanOf(token));
    }
    seen.add(clause);
    if (clause === 'stderr') clauses.stderr = parseErrorClause(cursor);
    else if (clause === 'ship' || clause === 'cache') clauses[clause] = parsePaths(cursor);
    else clauses[`${clause}s`] = cursor.enclosed('(', ')', parseChannel);
  }
}

function parseChannel(cursor: Cursor): StreamChannel {
  const first = cursor.peek();
  const name = cursor.acceptOne('stdin', 'stdout') ?? parseString(cursor, 'stdin, stdout or a path in quotes').value;
  return { name, using: parseUsing(cursor), span: cursor.since(first) };
}

function parseErrorClause(cursor: Cursor): StreamCommand['stderr'] {
  cursor.expect('(');
  const directory = cursor.at(')') ? undefined : parseString(cursor, 'a folder in single quotes').value;
  const limit = cursor.accept('limit') ? parseCount(cursor) : undefined;
  cursor.expect(')');
  return { directory, limit };
}
