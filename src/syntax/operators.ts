import type { CubeClause, GroupInput, Input, JoinInput, Operator, OperatorBody, Store } from './ast.ts';
import {
  parseKeys,
  parseMethod,
  parseParallel,
  parsePartitioner,
  parsePaths,
  parseSortKeys,
  parseStreamCommand,
  parseUsing,
} from './clauses.ts';
import type { Cursor } from './cursor.ts';
import { asScalar, parseCondition, parseItem, parseSum } from './expressions.ts';
import { parseForeachBody } from './foreach.ts';
import { isName } from './lexer.ts';
import { parseBackticks, parseString } from './literals.ts';
import { parseAsClause } from './schemas.ts';

const GROUP_METHODS = ['collected', 'merge', 'regular'];
const JOIN_METHODS = ['replicated', 'repl', 'skewed', 'merge', 'merge-sparse', 'bloom', 'hash', 'default'];

/** Each rule starts after its keyword. */
const OPERATORS = new Map<string, (cursor: Cursor) => OperatorBody>([
  ['load', parseLoad],
  ['foreach', (cursor) => ({ kind: 'foreach', input: parseInput(cursor), ...parseForeachBody(cursor) })],
  ['filter', parseFilter],
  ['group', parseGroup],
  ['cogroup', parseGroup],
  ['join', parseJoin],
  ['cross', (cursor) => ({ kind: 'cross', inputs: cursor.list(parseInput), partitioner: parsePartitioner(cursor) })],
  [
    'order',
    (cursor) => ({ kind: 'order', input: parseInput(cursor), keys: parseSortKeys(cursor), using: parseUsing(cursor) }),
  ],
  ['distinct', (cursor) => ({ kind: 'distinct', input: parseInput(cursor), partitioner: parsePartitioner(cursor) })],
  ['limit', (cursor) => ({ kind: 'limit', input: parseInput(cursor), count: asScalar(parseSum(cursor)) })],
  ['sample', (cursor) => ({ kind: 'sample', input: parseInput(cursor), fraction: asScalar(parseSum(cursor)) })],
  ['union', (cursor) => ({ kind: 'union', onSchema: cursor.accept('onschema'), inputs: cursor.list(parseInput) })],
  ['rank', parseRank],
  ['cube', parseCube],
  ['stream', parseStream],
  ['mapreduce', parseNative],
  ['native', parseNative],
]);

export const operatorKeywords = (): string[] => [...OPERATORS.keys()];

export function atOperator(cursor: Cursor): boolean {
  return OPERATORS.has(cursor.peek().key);
}

/** An operator, perhaps in parentheses, or another name for a relation. */
export function parseOperator(cursor: Cursor): Operator {
  const first = cursor.peek();
  if (cursor.accept('(')) {
    const operator = cursor.nested(parseOperator);
    cursor.expect(')');
    return { ...operator, parallel: parseParallel(cursor) ?? operator.parallel };
  }
  if (cursor.at('@') || (isName(first) && endsReference(cursor))) {
    return { kind: 'reference', input: parseInput(cursor), span: cursor.since(first) };
  }
  const rule = OPERATORS.get(first.key) ?? cursor.unexpected('an operator such as LOAD or FOREACH', operatorKeywords());
  cursor.next();
  return { ...rule(cursor), parallel: parseParallel(cursor), span: cursor.since(first) };
}

function endsReference(cursor: Cursor): boolean {
  const after = cursor.peek(1);
  return after.key === ';' || after.key === ')' || after.kind === 'end';
}

export function parseInput(cursor: Cursor): Input {
  const first = cursor.peek();
  if (cursor.accept('@')) return { kind: 'previous', span: cursor.since(first) };
  if (!cursor.at('(')) return { kind: 'alias', ...cursor.alias(cursor.takeName("a relation's alias")) };
  cursor.next();
  const operator = cursor.nested(parseOperator);
  cursor.expect(')');
  return operator.kind === 'reference' ? operator.input : { kind: 'inline', operator, span: cursor.since(first) };
}

export function parseStore(cursor: Cursor): Store {
  const first = cursor.peek();
  cursor.expect('store');
  const input = parseInput(cursor);
  cursor.expect('into');
  const path = parseString(cursor, 'a path in single quotes');
  const using = parseUsing(cursor);
  parseParallel(cursor);
  return { kind: 'store', input, path, using, span: cursor.since(first) };
}

function parseLoad(cursor: Cursor): OperatorBody {
  const path = parseString(cursor, 'a path in single quotes');
  const body: OperatorBody = { kind: 'load', path, using: parseUsing(cursor), as: parseAsClause(cursor) };
  if (body.as && cursor.at('using')) {
    cursor.refuse({ code: 'syntax', message: 'USING must come before AS', hint: "write LOAD 'path' USING ... AS ..." });
  }
  return body;
}

function parseFilter(cursor: Cursor): OperatorBody {
  const input = parseInput(cursor);
  cursor.expect('by');
  return { kind: 'filter', input, condition: parseCondition(cursor) };
}

function parseGroup(cursor: Cursor): OperatorBody {
  const inputs = cursor.list(parseGroupInput);
  return { kind: 'group', inputs, using: parseMethod(cursor, GROUP_METHODS), partitioner: parsePartitioner(cursor) };
}

function parseGroupInput(cursor: Cursor): GroupInput {
  const first = cursor.peek();
  const input = parseInput(cursor);
  if (cursor.at('by', 'all')) {
    cursor.refuse({ code: 'syntax', message: 'GROUP ALL takes no BY', hint: 'write GROUP relation ALL' });
  }
  const keys = cursor.acceptOne('all', 'any') ?? parseKeys(cursor, 'BY or ALL');
  return { input, keys, inner: cursor.acceptOne('inner', 'outer') === 'inner', span: cursor.since(first) };
}

function parseJoin(cursor: Cursor): OperatorBody {
  const left = parseJoinInput(cursor);
  const outer = cursor.acceptOne('left', 'right', 'full');
  if (outer) cursor.accept('outer');
  cursor.expect(',', "',' and another relation to join");
  const inputs = [left, ...cursor.list(parseJoinInput)];
  if (['left', 'right', 'full'].includes(cursor.peek().key) || (outer && inputs.length > 2)) {
    const message = 'an outer join takes two relations, with LEFT, RIGHT or FULL after the first';
    const hint = 'write JOIN a BY key LEFT OUTER, b BY key';
    cursor.refuse({ code: 'bad-outer-join', message, hint }, inputs.at(-1)?.span);
  }
  const using = parseMethod(cursor, JOIN_METHODS);
  return { kind: 'join', inputs, outer, using, partitioner: parsePartitioner(cursor) };
}

function parseJoinInput(cursor: Cursor): JoinInput {
  const first = cursor.peek();
  return { input: parseInput(cursor), keys: parseKeys(cursor), span: cursor.since(first) };
}

function parseRank(cursor: Cursor): OperatorBody {
  const input = parseInput(cursor);
  const keys = cursor.at('by') ? parseSortKeys(cursor) : [];
  return { kind: 'rank', input, keys, dense: keys.length > 0 && cursor.accept('dense') };
}

function parseCube(cursor: Cursor): OperatorBody {
  const input = parseInput(cursor);
  cursor.expect('by');
  return { kind: 'cube', input, clauses: cursor.list(parseCubeClause) };
}

function parseCubeClause(cursor: Cursor): CubeClause {
  const first = cursor.peek();
  const kind = cursor.acceptOne('cube', 'rollup') ?? cursor.unexpected('CUBE or ROLLUP', ['cube', 'rollup']);
  cursor.expect('(');
  const dimensions = cursor.list(parseItem);
  cursor.expect(')');
  return { kind, dimensions, span: cursor.since(first) };
}

function parseStream(cursor: Cursor): OperatorBody {
  const input = parseInput(cursor);
  cursor.expect('through');
  const inPlace = cursor.peek().kind === 'command';
  const through = inPlace ? parseStreamCommand(cursor) : cursor.name('a command in backticks, or its name');
  return { kind: 'stream', input, through, as: parseAsClause(cursor) };
}

function parseNative(cursor: Cursor): OperatorBody {
  const jar = parseString(cursor, "a jar's path in single quotes");
  if (cursor.at('(')) parsePaths(cursor);
  const store = parseStore(cursor);
  if (!cursor.at('load')) cursor.unexpected('LOAD');
  const load = parseOperator(cursor);
  const args = cursor.peek().kind === 'command' ? parseBackticks(cursor) : undefined;
  return { kind: 'native', jar, store, load, args };
}
