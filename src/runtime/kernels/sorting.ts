import { copyBytes } from './bytes';
import { compareKeys, HEADER, keyLength, sizeOf } from './records';

// A stable radix sort, highest bits first. An entry is a u64: four bytes of a record's key, above the record's address.

const ENTRY: usize = 8;
const INSERTION_LIMIT: usize = 24 * ENTRY;
const MAX_DIGIT_BITS: u32 = 11;
const PLACES = memory.data(4 << 11, 16);
/** A range that waits to be sorted is its start, its end, its depth in the key, and whether those words are loaded. */
const RANGE: usize = 16;

function wordOf(entry: usize): u32 {
  return load<u32>(entry, 4);
}

/** Tells whether any key reaches this depth. No key is the start of another, so padding with zeros is safe. */
function loadWords(first: usize, end: usize, depth: i32): bool {
  let longest = 0;
  for (let entry = first; entry < end; entry += ENTRY) {
    const record = load<usize>(entry);
    const left = max(i32(keyLength(record)) - depth, 0);
    const offset: i32 = left > 0 ? depth : 0;
    const word = bswap<u32>(load<u32>(record + HEADER + offset));
    store<u32>(entry, word & u32(u64(0xffffffff00000000) >> (u64(min(left, 4)) << 3)), 4);
    longest |= left;
  }
  return longest > 0;
}

function differingBits(first: usize, end: usize): u32 {
  const word = wordOf(first);
  let differing: u32 = 0;
  for (let entry = first + ENTRY; entry < end; entry += ENTRY) differing |= wordOf(entry) ^ word;
  return differing;
}

/** Records lie in input order, so their addresses break ties as a stable sort must. */
function insertionSort(first: usize, end: usize): void {
  for (let entry = first + ENTRY; entry < end; entry += ENTRY) {
    const value = load<u64>(entry);
    let at = entry;
    for (; at > first && load<u64>(at - ENTRY) > value; at -= ENTRY) store<u64>(at, load<u64>(at - ENTRY));
    store<u64>(at, value);
  }
}

function push(stack: usize, first: usize, end: usize, depth: i32, loaded: bool): usize {
  store<usize>(stack, first);
  store<usize>(stack, end, 4);
  store<i32>(stack, depth, 8);
  store<i32>(stack, loaded, 12);
  return stack + RANGE;
}

/** Sorts a short range by its words, and leaves each run of equal ones for the next depth. */
function sortShort(first: usize, end: usize, depth: i32, stack: usize): usize {
  inline.always(insertionSort(first, end));
  let top = stack;
  for (let run = first; run < end; ) {
    let stop = run + ENTRY;
    while (stop < end && wordOf(stop) === wordOf(run)) stop += ENTRY;
    if (stop - run > 2 * ENTRY) top = push(top, run, stop, depth + 4, false);
    else if (stop - run > ENTRY && compareKeys(load<usize>(run), load<usize>(run, ENTRY)) > 0) {
      const second = load<u64>(run, ENTRY);
      store<u64>(run, load<u64>(run), ENTRY);
      store<u64>(run, second);
    }
    run = stop;
  }
  return top;
}

function distribute(first: usize, end: usize, depth: i32, differing: u32, spare: usize, stack: usize): usize {
  const width = 32 - clz(differing);
  const bits = min(min(width, MAX_DIGIT_BITS), 29 - clz(u32(end - first)));
  const shift = width - bits;
  const mask: u32 = (1 << bits) - 1;
  const placesEnd = PLACES + ((mask + 1) << 2);
  for (let place = PLACES; place < placesEnd; place += 16) v128.store(place, i32x4.splat(0));
  for (let entry = first, copy = spare; entry < end; entry += ENTRY, copy += ENTRY) {
    const place = usize((wordOf(entry) >> shift) & mask) << 2;
    store<usize>(place, load<usize>(place, PLACES) + ENTRY, PLACES);
    store<u64>(copy, load<u64>(entry));
  }
  for (let place = PLACES, next = first; place < placesEnd; place += 4) {
    const size = load<usize>(place);
    store<usize>(place, next);
    next += size;
  }
  for (let copy = spare; copy < spare + (end - first); copy += ENTRY) {
    const place = usize((wordOf(copy) >> shift) & mask) << 2;
    const target = load<usize>(place, PLACES);
    store<usize>(place, target + ENTRY, PLACES);
    store<u64>(target, load<u64>(copy));
  }
  let top = stack;
  for (let place = PLACES, start = first; place < placesEnd; place += 4) {
    const stop = load<usize>(place);
    if (stop - start > ENTRY) {
      if (shift === 0) top = push(top, start, stop, depth + 4, false);
      else if (stop - start <= INSERTION_LIMIT) top = sortShort(start, stop, depth, top);
      else top = push(top, start, stop, depth, true);
    }
    start = stop;
  }
  return top;
}

export function sortRecords(start: usize, end: usize, entries: usize): usize {
  let entriesEnd = entries;
  for (let record = start; record < end; record += sizeOf(record), entriesEnd += ENTRY)
    store<usize>(entriesEnd, record);
  const size = entriesEnd - entries;
  const bottom = entriesEnd + size;
  for (let top = size > ENTRY ? push(bottom, entries, entriesEnd, 0, false) : bottom; top > bottom; ) {
    top -= RANGE;
    const first = load<usize>(top);
    const stop = load<usize>(top, 4);
    const depth = load<i32>(top, 8);
    if (!load<bool>(top, 12) && !loadWords(first, stop, depth)) continue;
    const differing = differingBits(first, stop);
    if (differing === 0) top = push(top, first, stop, depth + 4, false);
    else if (stop - first <= INSERTION_LIMIT) top = sortShort(first, stop, depth, top);
    else top = distribute(first, stop, depth, differing, entriesEnd, top);
  }
  return size / ENTRY;
}

export function sizeOfSorted(first: usize, end: usize, enough: usize): usize {
  let size: usize = 0;
  for (let entry = first; entry < end && size < enough; entry += ENTRY) size += sizeOf(load<usize>(entry));
  return size;
}

export function gatherSorted(first: usize, target: usize, size: usize): usize {
  let entry = first;
  for (let to = target; to < target + size; entry += ENTRY) {
    const record = load<usize>(entry);
    to = inline.always(copyBytes(to, record, record + sizeOf(record)));
  }
  return entry;
}
