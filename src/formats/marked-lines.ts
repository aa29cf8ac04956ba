import { i32 } from '../runtime/heap.ts';

// A row is an index in `i32`, laid out as `indexLines` does.
export const lineStart = (row: number): number => i32[i32[row]] + 1;
export const lineEnd = (row: number): number => i32[i32[row + 1]];
