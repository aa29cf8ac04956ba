import { compareBytes, equalBytes } from './bytes';

// The layout of a record is described in ../records.ts.
export const HEADER: usize = 8;

export function sizeOf(record: usize): usize {
  return load<u32>(record);
}

export function keyLength(record: usize): usize {
  return load<u32>(record, 4);
}

export function hashKey(record: usize): u32 {
  let left = keyLength(record);
  let at = record + HEADER;
  let hash = u64(left);
  for (; left > 16; left -= 16, at += 16) {
    hash = (hash ^ load<u64>(at)) * 0x9e3779b97f4a7c15;
    hash = (hash ^ (hash >> 32) ^ load<u64>(at, 8)) * 0xd6e8feb86659fd93;
    hash ^= hash >> 32;
  }
  const inside = i8x16.gt_s(i8x16.splat(i8(left)), i64x2(0x0706050403020100, 0x0f0e0d0c0b0a0908));
  const tail = v128.and(v128.load(at), inside);
  hash = (hash ^ i64x2.extract_lane(tail, 0)) * 0x9e3779b97f4a7c15;
  hash = (hash ^ (hash >> 32) ^ i64x2.extract_lane(tail, 1)) * 0xd6e8feb86659fd93;
  return u32(((hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15) >> 32);
}

export function sameKey(left: usize, right: usize): bool {
  return inline.always(equalBytes(left + 4, right + 4, keyLength(left) + 4));
}

export function compareKeys(left: usize, right: usize): i32 {
  const leftKey = left + HEADER;
  const rightKey = right + HEADER;
  return inline.always(compareBytes(leftKey, leftKey + keyLength(left), rightKey, rightKey + keyLength(right)));
}
