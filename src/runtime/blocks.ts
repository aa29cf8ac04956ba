import { heapBuffer, MB } from './heap.ts';
import { readSpilled, SpillFile } from './spill-file.ts';

export const PAGE = 4 * MB;
const SEGMENT = 1024 * MB;

/** Bytes that one task made for later ones, cut into buckets. */
export interface Block {
  /** The descriptor of its spill file, or -1 if it is in the pool. */
  readonly file: number;
  readonly position: number;
  /** For each bucket, the offset of its end. */
  readonly ends: Int32Array | Float64Array;
  /** For each bucket, the number of records. */
  readonly counts: Int32Array | Float64Array;
  /** Where its buckets begin among those that were written, if that is not 0. */
  readonly firstBucket?: number;
}

/** Memory that all threads share. Its pages are reused and never dropped. */
export interface Pool {
  readonly segments: readonly SharedArrayBuffer[];
  /** For each page, the exchange that holds it, or 0. */
  readonly owners: Int32Array;
}

export function createPool(bytes: number): Pool {
  const pages = Math.floor(bytes / PAGE);
  const segments: SharedArrayBuffer[] = [];
  for (let left = pages * PAGE; left > 0; left -= SEGMENT)
    segments.push(new SharedArrayBuffer(Math.min(left, SEGMENT)));
  return { segments, owners: new Int32Array(new SharedArrayBuffer(pages * 4)) };
}

export function releasePages({ owners }: Pool, exchange: number): void {
  for (let page = owners.indexOf(exchange); page >= 0; page = owners.indexOf(exchange, page)) {
    Atomics.store(owners, page, 0);
  }
}

function sharedBytes({ segments }: Pool, position: number, length: number): Uint8Array {
  return new Uint8Array(segments[Math.floor(position / SEGMENT)], position % SEGMENT, length);
}

export function readBlock(pool: Pool, block: Block, offset: number, length: number, into: Buffer, at: number): void {
  if (block.file >= 0) readSpilled(block.file, block.position + offset, length, into, at);
  // Filling with a pattern of the same length is a plain copy, whatever the alignment.
  else if (length > 0) into.fill(sharedBytes(pool, block.position + offset, length), at, at + length);
}

export function copyOfBlock(pool: Pool, block: Block): Uint8Array {
  const bytes = Buffer.allocUnsafeSlow(block.ends[block.ends.length - 1]);
  readBlock(pool, block, 0, bytes.length, bytes, 0);
  return bytes;
}

/** This thread's spill file for each exchange. */
const spillFiles = new Map<number, SpillFile>();

export function spillFileOf(exchange: number): SpillFile {
  const file = spillFiles.get(exchange) ?? new SpillFile();
  spillFiles.set(exchange, file);
  return file;
}

export function closeSpillFile(exchange: number): void {
  spillFiles.get(exchange)?.close();
  spillFiles.delete(exchange);
}

/** One thread's way to the pool, and to spill files for what the pool has no room for. */
export class BlockStore {
  private readonly pool: Pool;
  private readonly open = new Map<number, { at: number; limit: number }>();
  private readonly onRead: (bytes: number) => void;

  constructor(pool: Pool, onRead: (bytes: number) => void = () => {}) {
    this.pool = pool;
    this.onRead = onRead;
  }

  put(exchange: number, bytes: Uint8Array, ends: Int32Array, counts: Int32Array): Block {
    const { length } = bytes;
    const place = this.open.get(exchange) ?? { at: 0, limit: 0 };
    this.open.set(exchange, place);
    if (place.at + length > place.limit) {
      const page = length <= PAGE ? this.claimPage(exchange) : -1;
      if (page < 0) {
        const file = spillFileOf(exchange);
        return { file: file.descriptor, position: file.append(0, length, bytes), ends, counts };
      }
      place.at = page * PAGE;
      place.limit = place.at + PAGE;
    }
    const position = place.at;
    // V8 copies shared memory a byte at a time unless both sides are aligned.
    place.at += (length + 7) & ~7;
    const shared = sharedBytes(this.pool, position, length);
    if (bytes.byteOffset % 8 === 0) shared.set(bytes);
    else Buffer.from(shared.buffer, shared.byteOffset, length).fill(bytes);
    return { file: -1, position, ends, counts };
  }

  read(block: Block, offset: number, length: number, target: number): void {
    this.onRead(length);
    readBlock(this.pool, block, offset, length, heapBuffer, target);
  }

  /** The lowest free page, which is the likeliest to have been touched already. */
  private claimPage(exchange: number): number {
    const { owners } = this.pool;
    let page = owners.indexOf(0);
    while (page >= 0 && Atomics.compareExchange(owners, page, 0, exchange) !== 0) page = owners.indexOf(0, page + 1);
    return page;
  }
}
