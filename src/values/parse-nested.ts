import { type Need, NO_PARTS, partNeed } from './need.ts';
import { copyBytes, type SliceParser, scalarParser } from './parse-scalar.ts';
import {
  CLOSE_BRACE,
  CLOSE_BRACKET,
  CLOSE_PAREN,
  COMMA,
  Cursor,
  END,
  HASH,
  OPEN_BRACE,
  OPEN_BRACKET,
  OPEN_PAREN,
} from './text-cursor.ts';
import type { BagType, MapType, Schema, TupleType, Type } from './types.ts';
import { decodeUtf8 } from './utf8.ts';
import { Bag, type Tuple, type Value } from './value.ts';

// Pig's reader of tuples, bags and maps is led by the type: it skips to the next mark that the type calls for, and
// knows no quoting. So the depth of calls here is the depth of the type, whatever the text holds.

/** Gives undefined for malformed text, which makes the whole field null. */
type Reader = (cursor: Cursor) => Value | undefined;

/** Reads a loader's text as a value of any type. Fields that are not needed are null, and such entries are left out. */
export function textParser(type: Type, need: Need = 'all', cursorOver: typeof Cursor.over = Cursor.over): SliceParser {
  if (!isNested(type)) return scalarParser(type.kind);
  const read = nestedReader(type, need);
  return (bytes, start, end) => read(cursorOver(bytes, start, end)) ?? null;
}

function isNested(type: Type): type is TupleType | BagType | MapType {
  return type.kind === 'tuple' || type.kind === 'bag' || type.kind === 'map';
}

function nestedReader(type: TupleType | BagType | MapType, need: Need): Reader {
  if (type.kind === 'tuple') return tupleReader(type, need);
  return type.kind === 'bag' ? bagReader(type, need) : mapReader(type, need);
}

function tupleReader({ fields }: TupleType, need: Need): Reader {
  const readFields = fields === undefined || fields.length === 0 ? readOpenFields : fieldsReader(fields, need);
  return (cursor) => {
    const mark = cursor.skipPast(OPEN_PAREN, CLOSE_BRACE);
    if (mark !== CLOSE_BRACE) return mark === END ? undefined : readFields(cursor);
    // The bag around it ends first.
    cursor.retreat();
    return null;
  };
}

function fieldsReader(fields: Schema, need: Need): Reader {
  const readers = fields.map(({ type }, index) =>
    fieldReader(type, index === fields.length - 1 ? CLOSE_PAREN : COMMA, partNeed(need, index)),
  );
  return (cursor) => {
    const tuple: Value[] = [];
    for (const read of readers) {
      const field = read(cursor);
      if (field === undefined) return undefined;
      tuple.push(field);
    }
    return tuple;
  };
}

function fieldReader(type: Type, endMark: number, need: Need | undefined): Reader {
  if (isNested(type)) {
    const read = nestedReader(type, need ?? NO_PARTS);
    return (cursor) => {
      const value = read(cursor);
      return cursor.skipPast(endMark) === END ? undefined : value;
    };
  }
  const parse = need === undefined ? (): null => null : scalarParser(type.kind);
  return (cursor) => {
    const start = cursor.at;
    return cursor.skipPast(endMark) === END ? undefined : parse(cursor.bytes, start, cursor.at - 1);
  };
}

function readOpenFields(cursor: Cursor): Tuple | undefined {
  const tuple: Value[] = [];
  for (let mark = COMMA; mark === COMMA; ) {
    const start = cursor.at;
    mark = cursor.skipItem(CLOSE_PAREN);
    if (mark === END) return undefined;
    tuple.push(copyBytes(cursor.bytes, start, cursor.at - 1));
  }
  return tuple;
}

function bagReader(type: BagType, need: Need): Reader {
  const readTuple = tupleReader(type.tuple, need);
  return (cursor) => {
    if (cursor.skipPast(OPEN_BRACE) === END) return undefined;
    const tuples: Tuple[] = [];
    for (let mark = COMMA; mark === COMMA; ) {
      const tuple = readTuple(cursor);
      mark = cursor.skipPast(COMMA, CLOSE_BRACE);
      if (tuple === undefined || mark === END) return undefined;
      if (tuple !== null) tuples.push(tuple as Tuple);
    }
    return Bag.of(tuples);
  };
}

/** Gives the key in a range of bytes, or undefined if it is not needed. */
function keyReader(need: Need): (bytes: Uint8Array, start: number, end: number) => string | undefined {
  const keys = need === 'all' ? [] : [...need.keys()].map(String);
  // An ASCII key is told from its bytes, with no string made.
  if (need === 'all' || !/^\p{ASCII}*$/u.test(keys.join(''))) return decodeUtf8;
  return (bytes, start, end) => {
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      if (key.length !== end - start) continue;
      let same = 0;
      while (same < key.length && key.charCodeAt(same) === bytes[start + same]) same++;
      if (same === key.length) return key;
    }
    return undefined;
  };
}

function mapReader(type: MapType, need: Need): Reader {
  // A malformed nested value spoils the whole map, so each must be read.
  const readKey = keyReader(isNested(type.value) ? 'all' : need);
  const parseValue = mapValueParser(type.value);
  return (cursor) => {
    if (cursor.skipPast(OPEN_BRACKET) === END) return undefined;
    const map = new Map<string, Value>();
    if (cursor.isAt(CLOSE_BRACKET)) {
      cursor.skipPast(CLOSE_BRACKET);
      return map;
    }
    for (let mark = COMMA; mark === COMMA; ) {
      const keyStart = cursor.at;
      if (cursor.isAt(HASH) || cursor.skipPast(HASH) === END) return undefined;
      const { at: start, next: firstMark } = cursor;
      mark = cursor.skipItem(CLOSE_BRACKET);
      if (mark === END) return undefined;
      const key = readKey(cursor.bytes, keyStart, start - 1);
      if (key === undefined) continue;
      const value = cursor.at - 1 === start ? null : parseValue(cursor, start, firstMark);
      if (value === undefined) return undefined;
      map.set(key, value);
    }
    return map;
  };
}

/** Reads the item that the cursor has just passed. */
function mapValueParser(type: Type): (cursor: Cursor, start: number, firstMark: number) => Value | undefined {
  if (isNested(type)) {
    const read = nestedReader(type, 'all');
    return (cursor, start, firstMark) => read(cursor.overItem(start, firstMark));
  }
  const parse = scalarParser(type.kind);
  return (cursor, start) => parse(cursor.bytes, start, cursor.at - 1);
}
