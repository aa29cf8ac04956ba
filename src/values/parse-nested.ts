import { type Need, NO_PARTS, partNeed } from './need.ts';
import { copyBytes, type SliceParser, scalarParser } from './parse-scalar.ts';
import type { BagType, MapType, Schema, TupleType, Type } from './types.ts';
import { decodeUtf8 } from './utf8.ts';
import { Bag, type Tuple, type Value } from './value.ts';

// Pig's reader of tuples, bags and maps is led by the type: it skips to the next mark that the type calls for, and
// knows no quoting. So the depth of calls here is the depth of the type, whatever the text holds.

const OPEN_PAREN = 0x28;
const CLOSE_PAREN = 0x29;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const COMMA = 0x2c;
const HASH = 0x23;
const END = -1;
const IS_MARK = new Uint8Array(256);
for (const mark of '()[]{},') IS_MARK[mark.charCodeAt(0)] = 1;

/** Gives undefined for malformed text, which makes the whole field null. */
type Reader = (cursor: Cursor) => Value | undefined;

class Cursor {
  readonly bytes: Uint8Array;
  at: number;
  private readonly end: number;

  constructor(bytes: Uint8Array, start: number, end: number) {
    this.bytes = bytes;
    this.at = start;
    this.end = end;
  }

  /** Moves past the next of two marks, and tells which it was. */
  skipPast(mark: number, other: number = mark): number {
    const { bytes, end } = this;
    for (let at = this.at; at < end; at++) {
      const byte = bytes[at];
      if (byte === mark || byte === other) {
        this.at = at + 1;
        return byte;
      }
    }
    return END;
  }

  /** Moves past the next comma or `closer` outside brackets. In a map, a closer of the wrong kind is plain text. */
  skipItem(closer: number): number {
    const { bytes, end } = this;
    let awaited: number[] | undefined;
    for (let at = this.at; at < end; at++) {
      const byte = bytes[at];
      if (IS_MARK[byte] === 0) continue;
      if (byte === OPEN_PAREN || byte === OPEN_BRACKET || byte === OPEN_BRACE) {
        awaited ??= [];
        awaited.push(byte === OPEN_PAREN ? CLOSE_PAREN : byte === OPEN_BRACKET ? CLOSE_BRACKET : CLOSE_BRACE);
      } else if (byte === COMMA || byte === CLOSE_PAREN || byte === CLOSE_BRACKET || byte === CLOSE_BRACE) {
        if (awaited === undefined || awaited.length === 0) {
          this.at = at + 1;
          return byte === COMMA || byte === closer ? byte : END;
        }
        if (byte === awaited.at(-1)) awaited.pop();
        else if (byte !== COMMA && closer !== CLOSE_BRACKET) return END;
      }
    }
    return END;
  }

  isAt(mark: number): boolean {
    return this.at < this.end && this.bytes[this.at] === mark;
  }
}

/** Reads a loader's text as a value of any type. Fields that are not needed are null, and such entries are left out. */
export function textParser(type: Type, need: Need = 'all'): SliceParser {
  if (!isNested(type)) return scalarParser(type.kind);
  const read = nestedReader(type, need);
  return (bytes, start, end) => read(new Cursor(bytes, start, end)) ?? null;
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
    cursor.at--;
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
      cursor.at++;
      return map;
    }
    for (let mark = COMMA; mark === COMMA; ) {
      const keyStart = cursor.at;
      if (cursor.isAt(HASH) || cursor.skipPast(HASH) === END) return undefined;
      const start = cursor.at;
      mark = cursor.skipItem(CLOSE_BRACKET);
      if (mark === END) return undefined;
      const key = readKey(cursor.bytes, keyStart, start - 1);
      if (key === undefined) continue;
      const value = cursor.at - 1 === start ? null : parseValue(cursor.bytes, start, cursor.at - 1);
      if (value === undefined) return undefined;
      map.set(key, value);
    }
    return map;
  };
}

function mapValueParser(type: Type): (bytes: Uint8Array, start: number, end: number) => Value | undefined {
  if (!isNested(type)) return scalarParser(type.kind);
  const read = nestedReader(type, 'all');
  return (bytes, start, end) => read(new Cursor(bytes, start, end));
}
