import { PigError } from '../../diagnostics/diagnostic.ts';
import { heapBuffer, u8, view } from '../../runtime/heap.ts';
import { textAt } from '../../runtime/scratch.ts';
import { toLong } from '../../values/long.ts';
import type { Long } from '../../values/value.ts';

/** The heap bytes that are being decoded. It is shared, so set it again after each `yield`. */
export const cursor = { at: 0, end: 0 };

/** Bytes that break their format. `namingFile` turns it into the error that the user sees. */
export class Damage {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** A value runs past the cursor's end, which is no damage if more of the file can be read. */
export const CUT_SHORT = new Damage('it ends in the middle of a record');

export function namingFile(error: unknown, path: string, format: string): unknown {
  if (!(error instanceof Damage)) return error;
  return new PigError('corrupt-file', `cannot read ${path} as ${format}: ${error.reason}`, {
    hint: 'the file is truncated or damaged, or has another format',
  });
}

export function pointAt(start: number, end: number): void {
  cursor.at = start;
  cursor.end = end;
}

/** Moves past some bytes, and gives their address. */
export function take(length: number): number {
  const { at } = cursor;
  if (length < 0) throw new Damage('a length is negative');
  if (length > cursor.end - at) throw CUT_SHORT;
  cursor.at = (at + length) | 0;
  return at;
}

export const takeByte = (): number => u8[take(1)];
export const takeInt = (): number => view.getInt32(take(4));
export const takeFloat = (): number => view.getFloat32(take(4));
export const takeDouble = (): number => view.getFloat64(take(8));
export const takeText = (length: number): string => textAt(take(length), cursor.at);

export function takeLong(): Long {
  const at = take(8);
  const high = view.getInt32(at);
  if (high > -0x200000 && high < 0x200000) return high * 0x100000000 + view.getUint32(at + 4);
  return toLong(view.getBigInt64(at));
}

/** A view, which is good only until the heap's bytes change. */
export const takeView = (length: number): Buffer => heapBuffer.subarray(take(length), cursor.at);
