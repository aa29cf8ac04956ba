import { sortInPlace } from './short-sort.ts';
import type { PigMap, Value } from './value.ts';

/** A Java HashMap starts with this many buckets, and doubles them when it is three quarters full. */
const DEFAULT_BUCKETS = 16;

/**
 * A map's entries in the order of Java's HashMap. DUMP shows a copy whose table is `fitted` to its size, so there a
 * small map has another order than in a stored file.
 */
export function javaMapOrder(map: PigMap, fitted = false): [string, Value][] {
  if (map.size < 2) return [...map];
  const mask = bucketCount(map.size, DEFAULT_BUCKETS) - 1;
  const fittedMask = fitted ? bucketCount(map.size, 1) - 1 : 0;
  const hashed: { entry: [string, Value]; hash: number }[] = [];
  for (const entry of map) {
    const code = javaHashCode(entry[0]);
    hashed.push({ entry, hash: code ^ (code >>> 16) });
  }
  sortInPlace(hashed, (a, b) => (a.hash & fittedMask) - (b.hash & fittedMask) || (a.hash & mask) - (b.hash & mask));
  return hashed.map(({ entry }) => entry);
}

function bucketCount(size: number, initial: number): number {
  let buckets = initial;
  while (size > buckets * 0.75) buckets *= 2;
  return buckets;
}

/** Java's `String.hashCode`. */
export function javaHashCode(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return hash;
}
