import { viewOf } from '../../values/view.ts';
import { jenkinsHash, murmurHash } from './hadoop-hashes.ts';

/** In the order of Hadoop's codes for them. */
export const HASH_NAMES = ['jenkins', 'murmur'];
const HASHES = [jenkinsHash, murmurHash];
const VERSION = -1;
const AT = { version: 0, hashCount: 4, hashType: 8, bitCount: 9, bits: 13 };

export type BloomShape = Readonly<Record<'hashCount' | 'hashType' | 'bitCount', number>>;

const byteLength = ({ bitCount }: BloomShape): number => AT.bits + Math.ceil(bitCount / 8);

export const isSound = ({ hashCount, hashType, bitCount }: BloomShape): boolean =>
  hashType in HASHES && [hashCount, bitCount].every((count) => count > 0 && count === (count | 0));

/** A Bloom filter in the bytes that Hadoop writes for it. */
export class BloomFilter {
  readonly bytes: Uint8Array;
  private readonly shape: BloomShape;

  private constructor(shape: BloomShape, bytes: Uint8Array) {
    this.shape = shape;
    this.bytes = bytes;
  }

  static empty(shape: BloomShape): BloomFilter {
    const header = new DataView(new ArrayBuffer(byteLength(shape)));
    header.setInt32(AT.version, VERSION);
    header.setInt32(AT.hashCount, shape.hashCount);
    header.setInt8(AT.hashType, shape.hashType);
    header.setInt32(AT.bitCount, shape.bitCount);
    return new BloomFilter(shape, new Uint8Array(header.buffer));
  }

  /** Gives undefined if the bytes do not begin with a filter. */
  static read(bytes: Uint8Array): BloomFilter | undefined {
    const header = viewOf(bytes);
    if (bytes.length < AT.bits || header.getInt32(AT.version) !== VERSION) return undefined;
    const shape = {
      hashCount: header.getInt32(AT.hashCount),
      hashType: header.getInt8(AT.hashType),
      bitCount: header.getInt32(AT.bitCount),
    };
    return isSound(shape) && bytes.length >= byteLength(shape) ? new BloomFilter(shape, bytes) : undefined;
  }

  add(key: Uint8Array): void {
    for (const bit of this.bitsOf(key)) this.bytes[AT.bits + (bit >> 3)] |= 1 << (bit & 7);
  }

  mayHold(key: Uint8Array): boolean {
    for (const bit of this.bitsOf(key)) if ((this.bytes[AT.bits + (bit >> 3)] & (1 << (bit & 7))) === 0) return false;
    return true;
  }

  private *bitsOf(key: Uint8Array): Iterable<number> {
    const { hashCount, hashType, bitCount } = this.shape;
    for (let round = 0, hash = 0; round < hashCount; round++) {
      hash = HASHES[hashType](key, hash);
      yield Math.abs(hash % bitCount);
    }
  }
}
