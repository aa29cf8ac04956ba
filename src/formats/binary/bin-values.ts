import { view } from '../../runtime/heap.ts';
import { bytesAt } from '../../runtime/scratch.ts';
import { DateTime } from '../../values/datetime.ts';
import { Decimal } from '../../values/decimal.ts';
import { TYPE_CODES } from '../../values/types.ts';
import { Bag, type Dynamic, Tagged, type Tuple } from '../../values/value.ts';
import {
  cursor,
  Damage,
  take,
  takeByte,
  takeDouble,
  takeFloat,
  takeInt,
  takeLong,
  takeText,
  takeView,
} from './cursor.ts';

/** The byte that comes before each value in a BinStorage file. */
export const TAGS = { ...TYPE_CODES, null: 1, byte: 6, longChararray: 60 } as const;

/** Three bytes come before each record's tuple, and its tag is taken as part of the mark. */
export const RECORD_MARK = 0x0102036e;
export const MINUTE = 60_000;
const MAX_DEPTH = 500;

export const takeShortLength = (): number => view.getUint16(take(2));

function checkedCount(count: number, depth: number): number {
  if (count < 0) throw new Damage('a count is negative');
  if (depth > MAX_DEPTH) throw new Damage(`values are nested more than ${MAX_DEPTH} deep`);
  return count;
}

/** Moves past a record's mark, and gives its number of fields. */
export function takeRecordStart(): number {
  if (takeInt() !== RECORD_MARK) throw new Damage('a record does not begin with its mark');
  return checkedCount(takeInt(), 0);
}

export function takeFields(width: number, depth = 0): Tuple {
  const fields: Dynamic[] = [];
  while (fields.length < width) fields.push(takeValue(takeByte(), depth + 1));
  return fields;
}

function takeBag(depth: number): Bag {
  const tuples: Tuple[] = [];
  for (let left = checkedCount(Number(takeLong()), depth); left > 0; left--) {
    if (takeByte() !== TAGS.tuple) throw new Damage('a bag holds something other than a tuple');
    tuples.push(takeFields(checkedCount(takeInt(), depth), depth));
  }
  return Bag.of(tuples);
}

function takeMap(depth: number): Dynamic {
  const map = new Map<string, Dynamic>();
  for (let left = checkedCount(takeInt(), depth); left > 0; left--) {
    const key = takeValue(takeByte(), depth + 1);
    if (typeof key !== 'string') throw new Damage("a map's key is not text");
    map.set(key, takeValue(takeByte(), depth + 1));
  }
  return map;
}

function takeBigInteger(): bigint {
  const bytes = takeView(takeInt());
  return BigInt.asIntN(bytes.length * 8, BigInt(`0x0${bytes.toString('hex')}`));
}

function takeDecimal(): Decimal {
  const decimal = Decimal.parse(takeText(takeInt()));
  if (decimal === null) throw new Damage('a bigdecimal is malformed');
  return decimal;
}

export function takeValue(tag: number, depth = 0): Dynamic {
  switch (tag) {
    case TAGS.null:
      return null;
    case TAGS.boolean:
      return takeByte() !== 0;
    case TAGS.byte:
      return view.getInt8(take(1));
    case TAGS.int:
      return takeInt();
    case TAGS.long:
      return new Tagged('long', takeLong());
    case TAGS.float:
      return new Tagged('float', takeFloat());
    case TAGS.double:
      return new Tagged('double', takeDouble());
    case TAGS.datetime:
      return new DateTime(Number(takeLong()), view.getInt16(take(2)) * MINUTE);
    case TAGS.bytearray:
      return bytesAt(take(takeInt()), cursor.at);
    case TAGS.chararray:
      return takeText(takeShortLength());
    case TAGS.longChararray:
      return takeText(takeInt());
    case TAGS.biginteger:
      return takeBigInteger();
    case TAGS.bigdecimal:
      return takeDecimal();
    case TAGS.map:
      return takeMap(depth);
    case TAGS.tuple:
      return takeFields(checkedCount(takeInt(), depth), depth);
    case TAGS.bag:
      return takeBag(depth);
    default:
      throw new Damage(`a value has the unknown type ${tag}`);
  }
}

export function skipValues(count: number, depth = 0): void {
  for (let left = checkedCount(count, depth); left > 0; left--) {
    const tag = takeByte();
    if (tag === TAGS.int || tag === TAGS.float) take(4);
    else if (tag === TAGS.long || tag === TAGS.double) take(8);
    else if (tag === TAGS.chararray) take(takeShortLength());
    else if (tag === TAGS.bytearray || tag === TAGS.longChararray) take(takeInt());
    else if (tag === TAGS.tuple) skipValues(takeInt(), depth + 1);
    else if (tag === TAGS.bag) skipValues(Number(takeLong()), depth + 1);
    else if (tag === TAGS.map) skipValues(takeInt() * 2, depth + 1);
    else takeValue(tag);
  }
}
