import { compareKeys, HEADER, hashKey, keyLength, sizeOf } from './records';

const PREFIXES = memory.data(8192, 16);

/** The first eight bytes of a key, as a number in the same order. */
function prefixOf(record: usize): u64 {
  const length = u64(min<usize>(keyLength(record), 8));
  const word = load<u64>(record + HEADER);
  return bswap<u64>(length === 8 ? word : word & ((u64(1) << (length << 3)) - 1));
}

/** How many of the bounds are below the record's key. Equal keys therefore share a bucket. */
function rangeOf(record: usize, bounds: usize, count: u32): u32 {
  const prefix = inline.always(prefixOf(record));
  let low: u32 = 0;
  let size = count;
  while (size > 1) {
    const half = size >> 1;
    low += u32(load<u64>(PREFIXES + ((low + half - 1) << 3)) < prefix) * half;
    size -= half;
  }
  low += u32(load<u64>(PREFIXES + (low << 3)) < prefix);
  if (low === count || load<u64>(PREFIXES + (low << 3)) !== prefix) return low;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (load<u64>(PREFIXES + (middle << 3)) === prefix && compareKeys(load<u32>(bounds + (middle << 2)), record) < 0) {
      low = middle + 1;
    } else high = middle;
  }
  return low;
}

/** Writes nothing past the record, where another bucket may begin. */
function copyRecord(target: usize, record: usize, size: usize): void {
  if (size < 16) {
    store<u64>(target, load<u64>(record));
    store<u64>(target + size - 8, load<u64>(record + size - 8));
    return;
  }
  for (let done: usize = 0; done + 16 < size; done += 16) v128.store(target + done, v128.load(record + done));
  v128.store(target + size - 16, v128.load(record + size - 16));
}

export function scatter(start: usize, end: usize, buckets: u32, bounds: usize, totals: usize, target: usize): void {
  const counts = totals + (buckets << 2);
  const choices = counts + (buckets << 2);
  memory.fill(totals, 0, buckets << 3);
  for (let index: u32 = 0; bounds !== 0 && index < buckets - 1; index++) {
    store<u64>(PREFIXES + (index << 3), prefixOf(load<u32>(bounds + (index << 2))));
  }
  for (let record = start, choice = choices; record < end; record += sizeOf(record), choice += 2) {
    // The high bits choose, because the tables that read a bucket use the low ones.
    const bucket =
      bounds === 0
        ? u32((u64(inline.always(hashKey(record))) * buckets) >> 32)
        : inline.always(rangeOf(record, bounds, buckets - 1));
    const at = bucket << 2;
    store<u16>(choice, at);
    store<u32>(totals + at, load<usize>(totals + at) + sizeOf(record));
    store<u32>(counts + at, load<u32>(counts + at) + 1);
  }
  let offset: u32 = 0;
  for (let total = totals; total < counts; total += 4) {
    const size = load<u32>(total);
    store<u32>(total, offset);
    offset += size;
  }
  for (let record = start, choice = choices; record < end; choice += 2) {
    const size = sizeOf(record);
    const total = totals + load<u16>(choice);
    inline.always(copyRecord(target + load<u32>(total), record, size));
    store<u32>(total, load<usize>(total) + size);
    record += size;
  }
}
