export type Hash = (bytes: Uint8Array, seed: number) => number;

/** A little-endian word, with zeros past the end. */
const wordAt = (bytes: Uint8Array, at: number): number =>
  (bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8) | ((bytes[at + 2] ?? 0) << 16) | ((bytes[at + 3] ?? 0) << 24);

const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

const MIX_ROTATIONS = [4, 6, 8, 16, 19, 4];
const FINAL_ROTATIONS = [14, 11, 25, 16, 4, 14, 24];
const JENKINS_BLOCK = 12;

/** Bob Jenkins's lookup3. */
export function jenkinsHash(bytes: Uint8Array, seed: number): number {
  const start = (0xdeadbeef + bytes.length + seed) | 0;
  const state = [start, start, start];
  for (let at = 0; at < bytes.length; at += JENKINS_BLOCK) {
    for (let word = 0; word < 3; word++) state[word] = (state[word] + wordAt(bytes, at + 4 * word)) | 0;
    if (at + JENKINS_BLOCK < bytes.length) {
      MIX_ROTATIONS.forEach((bits, step) => {
        const before = state[(step + 2) % 3];
        state[step % 3] = (state[step % 3] - before) ^ rotate(before, bits);
        state[(step + 2) % 3] = (before + state[(step + 1) % 3]) | 0;
      });
    } else {
      FINAL_ROTATIONS.forEach((bits, step) => {
        const before = state[(step + 1) % 3];
        state[(step + 2) % 3] = ((state[(step + 2) % 3] ^ before) - rotate(before, bits)) | 0;
      });
    }
  }
  return state[2];
}

const MURMUR_FACTOR = 0x5bd1e995;

/** MurmurHash2, except that Hadoop reads the last few bytes as signed and big-endian. */
export function murmurHash(bytes: Uint8Array, seed: number): number {
  const { length } = bytes;
  let hash = seed ^ length;
  let at = 0;
  for (; at + 4 <= length; at += 4) {
    const word = Math.imul(wordAt(bytes, at), MURMUR_FACTOR);
    hash = Math.imul(hash, MURMUR_FACTOR) ^ Math.imul(word ^ (word >>> 24), MURMUR_FACTOR);
  }
  if (at < length) {
    for (; at < length; at++) hash ^= ((bytes[at] << 24) >> 24) << (8 * (length - 1 - at));
    hash = Math.imul(hash, MURMUR_FACTOR);
  }
  hash = Math.imul(hash ^ (hash >>> 13), MURMUR_FACTOR);
  return hash ^ (hash >>> 15);
}
