import { i32 as heapInts, view as heapView, kernels } from './heap.ts';
import { HEADER } from './records.ts';

// A stable radix sort, highest bits first. An entry is two i32: four bytes of a record's key, and the record's address.

const INSERTION_LIMIT = 20;
const MAX_DIGIT_BITS = 11;
const counts = new Int32Array(2 ** MAX_DIGIT_BITS);
/** Ranges still to sort: the first index, the end, the depth in the key, and whether that depth's words are loaded. */
const pending: number[] = [];

/** `first` and `spare` are indexes in `i32`, each of room for `count` entries. Only the addresses need be filled in. */
export function sortEntries(first: number, count: number, spare: number): void {
  pending.length = 0;
  sortRange(first, first + count * 2, 0, false, spare);
  while (pending.length > 0) {
    const loaded = pending.pop() === 1;
    const depth = pending.pop() as number;
    const end = pending.pop() as number;
    sortRange(pending.pop() as number, end, depth, loaded, spare);
  }
}

function sortRange(first: number, end: number, startDepth: number, loaded: boolean, spare: number): void {
  let depth = startDepth;
  if (!loaded && !loadWords(first, end, depth)) return;
  let differing = differingBits(first, end);
  while (differing === 0) {
    depth += 4;
    if (!loadWords(first, end, depth)) return;
    differing = differingBits(first, end);
  }
  if (end - first <= INSERTION_LIMIT * 2) insertionSort(first, end);
  else distribute(first, end, depth, differing, spare);
}

/** Tells whether any key reaches this depth. No key is the start of another, so padding with zeros is safe. */
function loadWords(first: number, end: number, depth: number): boolean {
  const i32 = heapInts;
  const view = heapView;
  let reached = false;
  for (let entry = first; entry < end; entry += 2) {
    const record = i32[entry + 1];
    const left = view.getInt32(record + 4, true) - depth;
    if (left > 0) {
      const word = view.getInt32(record + HEADER + depth);
      i32[entry] = left >= 4 ? word : word & ~(-1 >>> (left * 8));
      reached = true;
    } else i32[entry] = 0;
  }
  return reached;
}

function differingBits(first: number, end: number): number {
  const i32 = heapInts;
  const word = i32[first];
  let differing = 0;
  for (let entry = first + 2; entry < end; entry += 2) differing |= i32[entry] ^ word;
  return differing;
}

function insertionSort(first: number, end: number): void {
  const i32 = heapInts;
  const { compareKeys } = kernels;
  for (let entry = first + 2; entry < end; entry += 2) {
    const word = i32[entry];
    const record = i32[entry + 1];
    let at = entry;
    for (; at > first; at -= 2) {
      const before = i32[at - 2];
      if (before >>> 0 < word >>> 0 || (before === word && compareKeys(i32[at - 1], record) <= 0)) break;
      i32[at] = before;
      i32[at + 1] = i32[at - 1];
    }
    i32[at] = word;
    i32[at + 1] = record;
  }
}

function distribute(first: number, end: number, depth: number, differing: number, spare: number): void {
  const i32 = heapInts;
  const places = counts;
  const width = 32 - Math.clz32(differing);
  const bits = Math.min(width, MAX_DIGIT_BITS, 31 - Math.clz32(end - first));
  const shift = width - bits;
  const mask = (1 << bits) - 1;
  for (let digit = 0; digit <= mask; digit++) places[digit] = 0;
  for (let entry = first, copy = spare; entry < end; entry += 2, copy += 2) {
    const word = i32[entry];
    places[(word >>> shift) & mask] += 2;
    i32[copy] = word;
    i32[copy + 1] = i32[entry + 1];
  }
  for (let digit = 0, place = first; digit <= mask; digit++) {
    const size = places[digit];
    places[digit] = place;
    place += size;
  }
  for (let copy = spare, stop = spare + end - first; copy < stop; copy += 2) {
    const word = i32[copy];
    const digit = (word >>> shift) & mask;
    const place = places[digit];
    places[digit] = place + 2;
    i32[place] = word;
    i32[place + 1] = i32[copy + 1];
  }
  for (let digit = 0, start = first; digit <= mask; start = places[digit++]) {
    const stop = places[digit];
    if (stop - start <= 2) continue;
    if (shift === 0) pending.push(start, stop, depth + 4, 0);
    else if (stop - start <= INSERTION_LIMIT * 2) insertionSort(start, stop);
    else pending.push(start, stop, depth, 1);
  }
}
