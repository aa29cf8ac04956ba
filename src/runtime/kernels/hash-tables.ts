import { copyBytes } from './bytes';
import { HEADER, hashKey, keyLength, sameKey, sizeOf } from './records';

// A table is an array of slots, probed in line. A slot is a key's hash and the address of its record, or zeros.

const BATCH: usize = 1024;
const RECORDS = memory.data(4096, 16);
const HASHES = memory.data(4096, 16);
const LIKELY = memory.data(4096, 16);
const TOUCHED = memory.data(4);
/** Up to this many slots, a table stays in the processor's cache. */
const CACHED_SLOTS: u32 = 8192;

function findSlot(slots: usize, mask: u32, hash: u32, record: usize): usize {
  let index = hash & mask;
  while (true) {
    const slot = slots + (index << 3);
    const entry = load<u32>(slot, 4);
    if (entry === 0 || (load<u32>(slot) === hash && inline.always(sameKey(record, entry)))) return slot;
    index = (index + 1) & mask;
  }
}

/**
 * Hashes a batch of records, and finds for each the entry that most likely has its key, or 0. These loops have no branch
 * that depends on the table, so their cache misses overlap.
 */
function hashBatch(start: usize, end: usize, slots: usize, mask: u32): usize {
  let size: usize = 0;
  for (let record = start; record < end && size < BATCH * 4; record += sizeOf(record), size += 4) {
    store<u32>(size, record, RECORDS);
    store<u32>(size, inline.always(hashKey(record)), HASHES);
  }
  for (let at: usize = 0; at < size; at += 4) {
    const hash = load<u32>(at, HASHES);
    // A key that lost its own slot is most often in the next.
    const own = load<u64>(slots + ((hash & mask) << 3));
    const next = load<u64>(slots + (((hash + 1) & mask) << 3));
    const likely =
      (u32(own >> 32) & -u32(u32(own) === hash)) | (u32(next >> 32) & -u32((u32(next) === hash) & (u32(own) !== hash)));
    store<u32>(at, likely, LIKELY);
  }
  if (mask < CACHED_SLOTS) return size >> 2;
  let touched: u32 = 0;
  for (let at: usize = 0; at < size; at += 4) {
    const entry = load<u32>(at, LIKELY);
    touched ^= load<u32>(entry) ^ load<u32>(entry, 35);
  }
  store<u32>(TOUCHED, touched);
  return size >> 2;
}

export function locateGroups(start: usize, end: usize, slots: usize, mask: u32, state: usize, areas: usize): usize {
  const count = hashBatch(start, end, slots, mask);
  const areaSize = load<usize>(state, 12);
  for (let at: usize = 0; at < count << 2; at += 4) {
    const record = load<usize>(RECORDS + at);
    const keyed = HEADER + keyLength(record);
    const likely = load<usize>(at, LIKELY);
    store<u32>(areas + at, likely + keyed);
    if (likely !== 0 && inline.always(sameKey(record, likely))) continue;
    const hash = load<u32>(HASHES + at);
    const slot = inline.always(findSlot(slots, mask, hash, record));
    let entry = load<usize>(slot, 4);
    if (entry === 0) {
      entry = load<usize>(state);
      if (entry + keyed + areaSize > load<u32>(state, 4)) return at >> 2;
      const area = inline.always(copyBytes(entry, record, record + keyed));
      for (let done: usize = 0; done < areaSize; done += 16) v128.store(area + done, i8x16.splat(0));
      store<u32>(entry, keyed + areaSize);
      store<u32>(slot, hash);
      store<u32>(slot, entry, 4);
      store<u32>(state, area + areaSize);
      store<u32>(state, load<u32>(state, 8) + 1, 8);
    }
    store<u32>(areas + at, entry + keyed);
  }
  return count;
}

export function rehash(old: usize, oldMask: u32, slots: usize, mask: u32): void {
  for (let slot = old; slot <= old + (oldMask << 3); slot += 8) {
    if (load<u32>(slot, 4) === 0) continue;
    let index = load<u32>(slot) & mask;
    while (load<u32>(slots + (index << 3), 4) !== 0) index = (index + 1) & mask;
    store<u64>(slots + (index << 3), load<u64>(slot));
  }
}

export function buildJoinTable(start: usize, end: usize, slots: usize, mask: u32): void {
  // While it is built, each key's chain is a ring that the slot enters at its last record, to keep the input order.
  let next: usize = start;
  while (next < end) {
    const count = hashBatch(next, end, slots, mask);
    for (let at: usize = 0; at < count << 2; at += 4) {
      const record = load<usize>(RECORDS + at);
      const hash = load<u32>(HASHES + at);
      const slot = inline.always(findSlot(slots, mask, hash, record));
      const last = load<u32>(slot, 4);
      next = record + sizeOf(record);
      store<u32>(record, last === 0 ? 0 : load<u32>(last) === 0 ? last : load<u32>(last));
      if (last !== 0) store<u32>(last, record);
      store<u32>(slot, hash);
      store<u32>(slot, record, 4);
    }
  }
  for (let slot = slots; slot <= slots + (mask << 3); slot += 8) {
    const last = load<u32>(slot, 4);
    const first = load<u32>(last);
    if (first === 0) continue;
    store<u32>(slot, first, 4);
    store<u32>(last, 0);
  }
}

export function probeJoinTable(start: usize, end: usize, slots: usize, mask: u32, matches: usize): usize {
  const count = hashBatch(start, end, slots, mask);
  for (let at: usize = 0; at < count << 2; at += 4) {
    const record = load<usize>(at, RECORDS);
    let match = load<usize>(at, LIKELY);
    if (match === 0 || !inline.always(sameKey(record, match))) {
      match = load<usize>(inline.always(findSlot(slots, mask, load<u32>(at, HASHES), record)), 4);
    }
    store<u32>(matches + at, match);
  }
  return count;
}
