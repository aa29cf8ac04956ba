import { Cursor, MARKS } from '../values/text-cursor.ts';
import { allocate, i32, kernels, u8 } from './heap.ts';
import { scratchRoom } from './scratch.ts';

/** Writes a set of ASCII characters as the kernels take it, in 16 bytes. */
export function putCharSet(table: number, characters: string): number {
  u8.fill(0, table, table + 16);
  for (const char of characters) u8[table + (char.charCodeAt(0) & 15)] |= 1 << (char.charCodeAt(0) >> 4);
  return table;
}

/** The address of an aligned list in scratch, with room for every place in a text. */
export const listOfPlaces = (length: number): number => (scratchRoom(length * 4 + 64) + 3) & ~3;

/** Makes cursors over text in the heap. Each is good until scratch is next written. */
export function heapCursors(): (bytes: Uint8Array, start: number, end: number) => Cursor {
  const marks = putCharSet(allocate(16), MARKS);
  return (bytes, start, end) => {
    const list = listOfPlaces(end - start);
    return new Cursor(bytes, start, i32, list >> 2, kernels.findAll(start, end, marks, list) >> 2);
  };
}
