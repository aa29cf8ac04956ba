import type { Tuple, Value } from '../values/value.ts';
import { kernels, u8 } from './heap.ts';
import { bytesAt, keep, scratchRoom, sliceResult } from './scratch.ts';

// A row with no schema stays one line of text for as long as it can.

/** The start of a field, or a place past the end if the line is too short. */
export function skipFields(start: number, end: number, delimiter: number, count: number): number {
  let at = start;
  for (let skipped = 0; skipped < count && at <= end; skipped++) at = kernels.findByte(at, end, delimiter) + 1;
  return at;
}

/** A missing field is an empty slice. */
export function fieldOfLine(start: number, end: number, delimiter: number, index: number): number {
  const at = Math.min(skipFields(start, end, delimiter, index), end);
  return sliceResult(at, kernels.findByte(at, end, delimiter));
}

export function tupleOfLine(start: number, end: number, delimiter: number): Tuple {
  const fields: Value[] = [];
  for (let at = start; at <= end; ) {
    const stop = kernels.findByte(at, end, delimiter);
    fields.push(stop === at ? null : bytesAt(at, stop));
    at = stop + 1;
  }
  return fields;
}

export function lineOfTuple(tuple: readonly (Uint8Array | null)[], delimiter: number): number {
  let at = scratchRoom(tuple.reduce((size, field) => size + (field?.length ?? 0) + 1, 0));
  tuple.forEach((field, index) => {
    if (index > 0) u8[at++] = delimiter;
    if (field !== null) u8.set(field, at);
    at += field?.length ?? 0;
  });
  return keep(at);
}

export function joinLines(left: number, leftEnd: number, right: number, rightEnd: number, delimiter: number): number {
  const middle = kernels.copyBytes(scratchRoom(leftEnd - left + rightEnd - right + 1), left, leftEnd);
  u8[middle] = delimiter;
  return keep(kernels.copyBytes(middle + 1, right, rightEnd));
}

export function padLine(start: number, end: number, delimiter: number, width: number): number {
  let missing = width;
  for (let at = start; at <= end && missing > 0; missing--) at = kernels.findByte(at, end, delimiter) + 1;
  if (missing === 0) return sliceResult(start, end);
  const copied = kernels.copyBytes(scratchRoom(end - start + missing), start, end);
  u8.fill(delimiter, copied, copied + missing);
  return keep(copied + missing);
}

export function replaceDelimiter(start: number, end: number, delimiter: number, replacement: number): void {
  for (let at = kernels.findByte(start, end, delimiter); at < end; at = kernels.findByte(at + 1, end, delimiter)) {
    u8[at] = replacement;
  }
}
