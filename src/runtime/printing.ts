import type { DateTime } from '../values/datetime.ts';
import { doubleText, floatText, shortestNear } from '../values/float-text.ts';
import { printer } from '../values/print.ts';
import { BYTEARRAY, type TupleType, type Type } from '../values/types.ts';
import { type Long, Tagged, type Tuple, type Value } from '../values/value.ts';
import { kernels, u8 } from './heap.ts';
import { keep, putText, scratch, scratchRoom, sliceOfBytes, sliceOfText, sliceResult } from './scratch.ts';

const NUMBER_ROOM = 32;

type Destination = 'store' | 'dump';

export function printLong(at: number, value: Long): number {
  return typeof value === 'number' ? kernels.putWhole(at, value) : putText(at, String(value));
}

export function printDouble(at: number, value: number): number {
  return kernels.putDouble(at, value) || putText(at, doubleText(value));
}

export function printFloat(at: number, value: number): number {
  const size = Math.abs(value);
  const end = size >= 1e-3 && size < 1e7 ? kernels.putDouble(at, Math.sign(value) * shortestNear(size)) : 0;
  return end || putText(at, floatText(value));
}

/** Prints a boxed value into scratch. Loaded bytes stay as they are, UTF-8 or not. */
export function valuePrinter(type: Type, destination: Destination): (value: Value) => number {
  if (type.kind === 'datetime') {
    return (value) => keep(value === null ? scratch.top : (value as DateTime).putIso(u8, scratchRoom(64)));
  }
  const print = printer(type, destination);
  const general = (value: Value): number =>
    value instanceof Uint8Array ? sliceOfBytes(value) : sliceOfText(print(value));
  if (type.kind !== 'bytearray') return general;
  return (value) => {
    if (typeof value === 'number') return keep(kernels.putWhole(scratchRoom(NUMBER_ROOM), value));
    if (!(value instanceof Tagged)) return typeof value === 'string' ? sliceOfText(value) : general(value);
    const at = scratchRoom(NUMBER_ROOM);
    if (value.kind === 'long') return keep(printLong(at, value.value));
    return keep((value.kind === 'double' ? printDouble : printFloat)(at, value.value as number));
  };
}

/** Prints the fields of a tuple of any width into scratch. */
export function fieldsPrinter(type: TupleType, delimiter: number, destination: Destination): (tuple: Tuple) => number {
  const declared = (type.fields ?? []).map((field) => valuePrinter(field.type, destination));
  const extra = valuePrinter(BYTEARRAY, destination);
  return (tuple) => {
    const start = scratch.top;
    for (let index = 0; index < tuple.length; index++) {
      if (index > 0) u8[keep(scratchRoom(1) + 1)] = delimiter;
      (declared[index] ?? extra)(tuple[index]);
    }
    return sliceResult(start, scratch.top);
  };
}
