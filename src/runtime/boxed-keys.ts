import type { DateTime } from '../values/datetime.ts';
import type { Decimal } from '../values/decimal.ts';
import { typeOfDynamic, untag } from '../values/dynamic.ts';
import { sortInPlace } from '../values/short-sort.ts';
import { fieldType, TYPE_CODES, type Type } from '../values/types.ts';
import type { Bag, Long, PigMap, Tuple, Value } from '../values/value.ts';
import { kernels, u8 } from './heap.ts';
import { invertKey, putKeyDouble, putKeyInt, putKeyLong } from './keys.ts';
import { keep, scratch, scratchRoom, sliceOfBytes, sliceOfText, sliceResult } from './scratch.ts';

/** Encodes a boxed value of any type as part of a key, in scratch. Equal values give equal bytes. */
export function boxedKey(value: Value, type: Type, utf16: 0 | 1): number {
  const start = scratch.top;
  putValue(value, type, utf16);
  return sliceResult(start, scratch.top);
}

/** The same bytes as `boxedKey` gives for the tuple of a line's fields. */
export function lineKey(start: number, end: number, delimiter: number): number {
  const key = scratchRoom((end - start) * 2 + 8);
  let to = key + 5;
  let count = 0;
  for (let at = start; at <= end; count++) {
    const stop = kernels.findByte(at, end, delimiter);
    u8[to++] = stop === at ? 0 : TYPE_CODES.bytearray + 1;
    if (stop > at) to = kernels.putKeyText(to, at, stop, 0);
    at = stop + 1;
  }
  u8[key] = 1;
  putKeyInt(key + 1, count);
  return keep(to);
}

function putByte(byte: number): void {
  u8[scratchRoom(1)] = byte;
  scratch.top++;
}

/** Replaces the slice that was just put in scratch with its form as a key. */
function escapeLast(start: number, utf16: 0 | 1): void {
  const escaped = scratchRoom((scratch.top - start) * 2 + 1);
  const end = kernels.putKeyText(escaped, start, escaped, utf16);
  scratch.top = kernels.copyBytes(start, escaped, end);
}

function putValue(value: Value, type: Type, utf16: 0 | 1): void {
  if (value === null) putByte(0);
  else if (type.kind === 'bytearray') {
    const actual = typeOfDynamic(value);
    putByte(TYPE_CODES[actual.kind] + 1);
    putContent(untag(value), actual, utf16);
  } else {
    putByte(1);
    putContent(value, type, utf16);
  }
}

function putContent(value: Value, type: Type, utf16: 0 | 1): number | undefined {
  const at = scratchRoom(8);
  switch (type.kind) {
    case 'boolean':
      return keep(putKeyInt(at, Number(value)));
    case 'int':
      return keep(putKeyInt(at, value as number));
    case 'long':
      return keep(putKeyLong(at, value as Long));
    case 'float':
    case 'double':
      return keep(putKeyDouble(at, value as number));
    case 'datetime':
      return keep(putKeyLong(at, (value as DateTime).millis));
    case 'biginteger':
      return void putDecimal(value as bigint, 0);
    case 'bigdecimal':
      return void putDecimal((value as Decimal).unscaled, (value as Decimal).scale);
    case 'chararray':
      return void escapeLast(sliceOfText(value as string), utf16);
    case 'bytearray':
      return void escapeLast(sliceOfBytes(value as Uint8Array), 0);
    case 'tuple':
      keep(putKeyInt(at, (value as Tuple).length));
      for (let index = 0; index < (value as Tuple).length; index++)
        putValue((value as Tuple)[index], fieldType(type, index), utf16);
      return;
    case 'bag':
      return void putUnordered([...(value as Bag)], (tuple) => putValue(tuple, type.tuple, utf16));
    case 'map':
      return void putUnordered([...(value as PigMap)], ([key, entry]) => {
        escapeLast(sliceOfText(key), utf16);
        putValue(entry, type.value, utf16);
      });
  }
}

/** The sign, the place of the first digit, then the digits with no trailing zeros. */
function putDecimal(unscaled: bigint, scale: number): void {
  putByte(unscaled < 0n ? 0 : unscaled === 0n ? 1 : 2);
  if (unscaled === 0n) return;
  const digits = (unscaled < 0n ? -unscaled : unscaled).toString();
  let length = digits.length;
  while (digits[length - 1] === '0') length--;
  const start = keep(putKeyInt(scratchRoom(4), digits.length - scale));
  escapeLast(sliceOfText(digits.slice(0, length)), 0);
  if (unscaled < 0n) invertKey(start, scratch.top);
}

/** Encodes the items one after another, and then puts them in the order of their bytes. */
function putUnordered<Item>(items: readonly Item[], put: (item: Item) => void): void {
  keep(putKeyInt(scratchRoom(4), items.length));
  const bounds = [scratch.top];
  const order: number[] = [];
  for (const item of items) {
    put(item);
    order.push(order.length);
    bounds.push(scratch.top);
  }
  if (order.length < 2) return;
  sortInPlace(order, (a, b) => kernels.compareBytes(bounds[a], bounds[a + 1], bounds[b], bounds[b + 1]));
  const sorted = scratchRoom(scratch.top - bounds[0]);
  let end = sorted;
  for (const item of order) end = kernels.copyBytes(end, bounds[item], bounds[item + 1]);
  kernels.copyBytes(bounds[0], sorted, end);
}
