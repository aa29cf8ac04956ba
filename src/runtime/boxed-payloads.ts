import { DateTime } from '../values/datetime.ts';
import { Decimal } from '../values/decimal.ts';
import { Bag, type Long, Tagged, type Tuple, type Value } from '../values/value.ts';
import { u8, view } from './heap.ts';
import { BagBuilder, LARGE_BAG, LargeBag, largeBags, type Windows } from './large-bags.ts';
import { bytesAt, keep, putText, scratch, scratchRoom, sliceOfBytes, sliceResult, textAt } from './scratch.ts';

// A boxed value in a record. It is a tag, then a count or a length where it has one, then its content.

const NULL = 0;
const FALSE = 1;
const TRUE = 2;
const NUMBER = 3;
const BIGINT = 4;
const TEXT = 5;
const BYTES = 6;
const TUPLE = 7;
const BAG = 8;
const MAP = 9;
const DECIMAL = 10;
const DATETIME = 11;
const TAGGED = 12;
const BAG_IN_FILE = 13;
const DATETIME_AT_OFFSET = 14;
const TAGGED_KINDS: readonly Tagged['kind'][] = ['long', 'float', 'double'];

/** Gives a slice of scratch. */
export function encodeValue(value: Value): number {
  const start = scratch.top;
  put(value);
  return sliceResult(start, scratch.top);
}

/** The same, and faster, for a datetime. Only `decodeDateTime` reads it. */
export function encodeDateTime(value: DateTime): number {
  if (typeof value.zone !== 'number') return encodeValue(value);
  const at = scratchRoom(13);
  u8[at] = DATETIME_AT_OFFSET;
  view.setFloat64(at + 1, value.millis, true);
  view.setInt32(at + 9, value.zone, true);
  return keep(at + 13);
}

function putHead(tag: number, count: number): void {
  const at = scratchRoom(5);
  u8[at] = tag;
  view.setInt32(at + 1, count, true);
  scratch.top = at + 5;
}

function putString(tag: number, text: string): void {
  const start = scratchRoom(5 + text.length * 3) + 5;
  const end = putText(start, text);
  putHead(tag, end - start);
  keep(end);
}

function put(value: Value): void {
  const at = scratchRoom(9);
  if (value === null || typeof value === 'boolean') {
    u8[scratch.top++] = value === null ? NULL : value ? TRUE : FALSE;
  } else if (typeof value === 'number') {
    u8[at] = NUMBER;
    view.setFloat64(at + 1, value, true);
    keep(at + 9);
  } else if (typeof value === 'string') putString(TEXT, value);
  else if (typeof value === 'bigint') putString(BIGINT, value.toString());
  else if (value instanceof Uint8Array) {
    putHead(BYTES, value.length);
    sliceOfBytes(value);
  } else if (Array.isArray(value)) {
    putHead(TUPLE, value.length);
    for (const field of value) put(field);
  } else if (value instanceof LargeBag && largeBags.areShared) {
    putHead(BAG_IN_FILE, value.size);
    put(value.windows);
  } else if (value instanceof Bag && value.size > LARGE_BAG && largeBags.areShared) put(BagBuilder.copy(value));
  else if (value instanceof Bag) {
    putHead(BAG, value.size);
    for (const tuple of value) put(tuple);
  } else if (value instanceof Map) {
    putHead(MAP, value.size);
    for (const [key, entry] of value) {
      put(key);
      put(entry);
    }
  } else if (value instanceof Tagged) {
    putHead(TAGGED, TAGGED_KINDS.indexOf(value.kind));
    put(value.value);
  } else if (value instanceof Decimal) {
    putHead(DECIMAL, value.scale);
    put(value.unscaled);
  } else if (value instanceof DateTime) {
    u8[scratch.top++] = DATETIME;
    put(value.millis);
    put(value.zone);
  }
}

let position = 0;

export function decodeDateTime(start: number): Value {
  if (u8[start] !== DATETIME_AT_OFFSET) return decodeValue(start);
  return new DateTime(view.getFloat64(start + 1, true), view.getInt32(start + 9, true));
}

export function decodeValue(start: number): Value {
  position = start;
  return take();
}

function takeMany(count: number): Value[] {
  const values: Value[] = [];
  for (let index = 0; index < count; index++) values.push(take());
  return values;
}

function take(): Value {
  const tag = u8[position++];
  if (tag <= TRUE) return tag === NULL ? null : tag === TRUE;
  if (tag === DATETIME) return new DateTime(take() as number, take() as DateTime['zone']);
  if (tag === NUMBER) {
    position += 8;
    return view.getFloat64(position - 8, true);
  }
  const count = view.getInt32(position, true);
  position += 4;
  const start = position;
  if (tag <= BYTES) position += count;
  switch (tag) {
    case BIGINT:
      return BigInt(textAt(start, position));
    case TEXT:
      return textAt(start, position);
    case BYTES:
      return bytesAt(start, position);
    case TUPLE:
      return takeMany(count);
    case BAG:
      return Bag.of(takeMany(count) as Tuple[]);
    case BAG_IN_FILE:
      return new LargeBag(take() as Windows, count);
    case DECIMAL:
      return new Decimal(take() as bigint, count);
    case TAGGED:
      return new Tagged(TAGGED_KINDS[count], take() as Long);
    default: {
      const map = new Map<string, Value>();
      for (let index = 0; index < count; index++) map.set(take() as string, take());
      return map;
    }
  }
}
