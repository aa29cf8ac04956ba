import { doubleText, floatText } from '../values/float-text.ts';
import { printer } from '../values/print.ts';
import { BYTEARRAY, type TupleType, type Type } from '../values/types.ts';
import type { Long, Tuple, Value } from '../values/value.ts';
import { kernels, u8 } from './heap.ts';
import { keep, putText, scratch, scratchRoom, sliceOfBytes, sliceOfText, sliceResult } from './scratch.ts';

type Destination = 'store' | 'dump';

export function printLong(at: number, value: Long): number {
  return typeof value === 'number' ? kernels.putWhole(at, value) : putText(at, String(value));
}

export function printDouble(at: number, value: number): number {
  return kernels.putDouble(at, value) || putText(at, doubleText(value));
}

export function printFloat(at: number, value: number): number {
  // Six digits always tell floats apart, so if six give this one back, they are its shortest form.
  const size = Math.abs(value);
  const scale = size < 1 ? 1e6 : size < 100 ? 1e4 : size < 1e4 ? 100 : 1;
  const short = Math.round(value * scale) / scale;
  const isShort = size < 1e6 && size > 0 && Math.fround(short) === value;
  return (isShort && kernels.putDouble(at, short)) || putText(at, floatText(value));
}

/** Prints a boxed value into scratch. Loaded bytes stay as they are, UTF-8 or not. */
export function valuePrinter(type: Type, destination: Destination): (value: Value) => number {
  const print = printer(type, destination);
  return (value) => (value instanceof Uint8Array ? sliceOfBytes(value) : sliceOfText(print(value)));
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
