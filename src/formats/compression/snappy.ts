import { KB, MB } from '../../runtime/heap.ts';
import { type Codec, cutShort, DamagedData, type Emit, type Encoder } from './codec.ts';
import { libraryFor } from './wasm-library.ts';

// Hadoop's framing is a run of blocks. Each is its plain length, and then pieces of raw Snappy, each after its own
// length. Lengths take four bytes, the highest first.

/** Hadoop reads a piece into a buffer of 256 KB. */
const BLOCK = 128 * KB;
const MAX_PIECE = 64 * MB;

/** Gives exact numbers of bytes, however they were cut into chunks. */
class Taker {
  private readonly chunks: Iterator<Uint8Array>;
  private held: Uint8Array = new Uint8Array(0);

  constructor(chunks: Iterable<Uint8Array>) {
    this.chunks = chunks[Symbol.iterator]();
  }

  hasMore(): boolean {
    while (this.held.length === 0) {
      const next = this.chunks.next();
      if (next.done) return false;
      this.held = next.value;
    }
    return true;
  }

  take(length: number): Buffer {
    if (length > MAX_PIECE) throw new DamagedData("it is not in Hadoop's framing");
    const taken = Buffer.allocUnsafe(length);
    for (let at = 0; at < length; ) {
      if (!this.hasMore()) throw cutShort();
      const part = this.held.subarray(0, length - at);
      taken.set(part, at);
      at += part.length;
      this.held = this.held.subarray(part.length);
    }
    return taken;
  }

  takeLength(): number {
    return this.take(4).readUInt32BE();
  }
}

function* decode(chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
  const input = new Taker(chunks);
  while (input.hasMore()) {
    for (let left = input.takeLength(); left > 0; ) {
      const piece = libraryFor('snappy', 'decompress').block(input.take(input.takeLength()), Math.min(left, MAX_PIECE));
      left -= piece.length;
      yield piece;
    }
  }
}

function encoder(emit: Emit): Encoder {
  const lengths = Buffer.alloc(8);
  return {
    write(bytes: Uint8Array): void {
      for (let at = 0; at < bytes.length; at += BLOCK) {
        const block = bytes.subarray(at, at + BLOCK);
        const piece = libraryFor('snappy', 'compress').block(block, 2 * BLOCK);
        lengths.writeUInt32BE(block.length, 0);
        lengths.writeUInt32BE(piece.length, 4);
        emit(Buffer.concat([lengths, piece]));
      }
    },
    finish: () => {},
  };
}

export const snappy: Codec = { name: 'snappy', extensions: ['.snappy'], classes: ['SnappyCodec'], decode, encoder };
