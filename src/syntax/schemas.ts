import { closest } from '../diagnostics/suggest.ts';
import { BYTEARRAY, bagOf, mapOf, OPEN_TUPLE, type TupleType, type Type, tupleOf } from '../values/types.ts';
import type { DeclaredField } from './ast.ts';
import type { Cursor } from './cursor.ts';
import { isName } from './lexer.ts';

const SIMPLE_KINDS = [
  'boolean',
  'int',
  'long',
  'float',
  'double',
  'biginteger',
  'bigdecimal',
  'chararray',
  'bytearray',
  'datetime',
] as const;
const TYPE_WORDS: readonly string[] = [...SIMPLE_KINDS, 'tuple', 'bag', 'map'];

const FOREIGN_TYPES = new Map([
  ['string', 'chararray'],
  ['varchar', 'chararray'],
  ['char', 'chararray'],
  ['text', 'chararray'],
  ['integer', 'int'],
  ['bigint', 'long'],
  ['bool', 'boolean'],
  ['decimal', 'bigdecimal'],
  ['date', 'datetime'],
  ['timestamp', 'datetime'],
]);

/** In a schema, fields with no name get one. In a cast they do not. */
type Use = 'schema' | 'cast';

/** The fields after AS, if that comes next. */
export function parseAsClause(cursor: Cursor): DeclaredField[] | undefined {
  if (!cursor.accept('as')) return undefined;
  return cursor.at('(') ? parseFields(cursor) : [parseField(cursor, new Map())];
}

export function atCast(cursor: Cursor): boolean {
  if (!cursor.at('(')) return false;
  const { key } = cursor.peek(1);
  if (key === '[') return TYPE_WORDS.includes(cursor.peek(2).key) || atOpenMapCast(cursor);
  return TYPE_WORDS.includes(key) && [')', '(', '{', '['].includes(cursor.peek(2).key);
}

/** `([])` is a cast before an operand, and otherwise a tuple that holds an empty map. */
function atOpenMapCast(cursor: Cursor): boolean {
  return cursor.at('(', '[', ']', ')') && (isName(cursor.peek(4)) || cursor.peek(4).kind === 'position');
}

export function parseType(cursor: Cursor, use: Use): Type {
  const kind = cursor.acceptOne(...SIMPLE_KINDS);
  if (kind) return { kind };
  if (cursor.at('tuple') || cursor.at('(')) return parseTupleType(cursor, use);
  if (cursor.accept('bag') || cursor.at('{')) return parseBagType(cursor, use);
  if (!cursor.accept('map') && !cursor.at('[')) refuseType(cursor);
  cursor.expect('[');
  const value = cursor.at(']') ? BYTEARRAY : cursor.nested(() => parseType(cursor, use));
  cursor.expect(']');
  return mapOf(value);
}

function parseFields(cursor: Cursor): DeclaredField[] {
  const unnamed = new Map<string, number>();
  const fields = cursor.enclosed('(', ')', () => parseField(cursor, unnamed));
  const names = new Set<string>();
  for (const { name, span } of fields) {
    if (names.has(name)) {
      const message = `the schema has two fields named '${name}'`;
      cursor.refuse({ code: 'duplicate-field', message, hint: 'rename one of them' }, span);
    }
    names.add(name);
  }
  return fields;
}

/** `unnamed` counts the made-up names in this list, by prefix. */
function parseField(cursor: Cursor, unnamed: Map<string, number>): DeclaredField {
  const first = cursor.peek();
  if (atLabel(cursor) || isName(first) || first.key === 'group') {
    const name = cursor.next().text;
    cursor.mask?.declareField(name);
    const typed = cursor.accept(':');
    return { name, type: typed ? parseType(cursor, 'schema') : BYTEARRAY, typed, span: cursor.since(first) };
  }
  if (![...TYPE_WORDS, '(', '{', '['].includes(first.key)) cursor.unexpected('a field name');
  const type = parseType(cursor, 'schema');
  const prefix = type.kind === 'tuple' || type.kind === 'bag' || type.kind === 'map' ? type.kind : 'val';
  const count = unnamed.get(prefix) ?? 0;
  unnamed.set(prefix, count + 1);
  return { name: `${prefix}_${count}`, type, typed: true, span: cursor.since(first) };
}

/** Before a colon, even a keyword is a name. */
function atLabel(cursor: Cursor): boolean {
  return cursor.peek().kind === 'word' && cursor.peek(1).key === ':';
}

function parseLabel(cursor: Cursor): string | undefined {
  if (!atLabel(cursor)) return undefined;
  const { text } = cursor.next();
  cursor.next();
  return text;
}

function parseTupleType(cursor: Cursor, use: Use): TupleType {
  cursor.accept('tuple');
  const fields = cursor.nested(() =>
    use === 'schema'
      ? parseFields(cursor).map(({ name, type }) => ({ name, type }))
      : cursor.enclosed('(', ')', () => ({ name: parseLabel(cursor), type: parseType(cursor, use) })),
  );
  return fields.length === 0 ? OPEN_TUPLE : tupleOf(fields);
}

function parseBagType(cursor: Cursor, use: Use): Type {
  cursor.expect('{');
  const label = parseLabel(cursor);
  if (!cursor.at('}') && !cursor.at('(') && !cursor.at('tuple')) cursor.unexpected('a tuple, as in {(a:int)}');
  const tuple = cursor.at('}') ? OPEN_TUPLE : parseTupleType(cursor, use);
  cursor.expect('}');
  return bagOf(tuple, label?.toLowerCase() === 'null' ? undefined : label);
}

function refuseType(cursor: Cursor): never {
  const { kind, key, text } = cursor.peek();
  if (kind !== 'word') cursor.unexpected('a type');
  const near = FOREIGN_TYPES.get(key) ?? closest(key, TYPE_WORDS);
  const hint = near ? `did you mean '${near}'?` : `the types are ${TYPE_WORDS.join(', ')}`;
  cursor.refuse({ code: 'unknown-type', message: `there is no type '${text}'`, hint });
}
