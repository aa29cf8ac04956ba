import { type Block, type BlockStore, PAGE } from './blocks.ts';
import { allocate, i32, KB, kernels, u8 } from './heap.ts';
import { countRecords, HEADER, type SizedCursor } from './records.ts';
import { Region } from './region.ts';

const PLAIN_BLOCK = 256 * KB;
const READ_WINDOW = 128 * KB;

/** How what tasks write is divided among the tasks that read it. */
export interface Exchange {
  /** Unique in a run, and above 0. */
  readonly id: number;
  readonly buckets: number;
  /** For buckets by range, a record with the highest key of each but the last. Otherwise they are by hash. */
  readonly bounds?: readonly Uint8Array[];
  /** The buckets by range that can hold only one key. */
  readonly singleKeys?: readonly number[];
  /** It holds text for the screen, not records. */
  readonly text?: boolean;
}

function copyBounds(bounds: readonly Uint8Array[]): number {
  const list = allocate(bounds.length * 4);
  for (const [index, bound] of bounds.entries()) {
    i32[(list >> 2) + index] = allocate(bound.length);
    u8.set(bound, i32[(list >> 2) + index]);
  }
  return list;
}

/** A region whose records become blocks. */
export function exchangeWriter(
  exchange: Exchange,
  store: BlockStore,
  memory: number,
  add: (block: Block) => void,
): Region {
  const { id, buckets } = exchange;
  if (buckets === 1) {
    return Region.feeding(Math.min(PLAIN_BLOCK, memory), (start, end) => {
      add(
        store.put(
          id,
          u8.subarray(start, end),
          Int32Array.of(end - start),
          Int32Array.of(exchange.text ? 0 : countRecords(start, end)),
        ),
      );
    });
  }
  const bounds = exchange.bounds === undefined ? 0 : copyBounds(exchange.bounds);
  const tallies = new Region();
  const scattered = new Region();
  return Region.feeding(Math.min(PAGE, memory >> 1), (start, end) => {
    const totals = tallies.reuse(buckets * 8 + Math.ceil((end - start) / HEADER) * 2) >> 2;
    kernels.scatter(start, end, buckets, bounds, totals << 2, scattered.reuse(end - start));
    const counts = totals + buckets;
    add(
      store.put(
        id,
        u8.subarray(scattered.start, scattered.start + end - start),
        i32.slice(totals, counts),
        i32.slice(counts, counts + buckets),
      ),
    );
  });
}

/** Some buckets of an exchange, from `first` up to `end`. */
export interface Partition {
  readonly first: number;
  readonly end: number;
}

export const offsetOf = (block: Block, bucket: number): number => (bucket === 0 ? 0 : block.ends[bucket - 1]);

/** Some of a block's buckets, as a block of their own. */
export function narrow(block: Block, { first, end }: Partition): Block {
  const offset = offsetOf(block, first);
  const ends = block.ends.slice(first, end).map((at) => at - offset);
  const firstBucket = (block.firstBucket ?? 0) + first;
  return { ...block, position: block.position + offset, ends, counts: block.counts.slice(first, end), firstBucket };
}

export function measure(blocks: readonly Block[], { first, end }: Partition): { bytes: number; count: number } {
  let bytes = 0;
  let count = 0;
  for (const block of blocks) {
    bytes += offsetOf(block, end) - offsetOf(block, first);
    for (let bucket = first; bucket < end; bucket++) count += block.counts[bucket];
  }
  return { bytes, count };
}

/** Reads one partition of an exchange at a time. */
export class ExchangeReader implements SizedCursor {
  start = 0;
  end = 0;
  bytes = 0;
  count = 0;
  private readonly store: BlockStore;
  private readonly window = new Region();
  private blocks: readonly Block[] = [];
  private partition: Partition = { first: 0, end: 0 };
  private index = 0;

  constructor(store: BlockStore) {
    this.store = store;
  }

  /** With no partition, it reads every bucket. */
  open(blocks: readonly Block[], partition: Partition = { first: 0, end: blocks[0]?.ends.length ?? 0 }): this {
    this.blocks = blocks;
    this.partition = partition;
    this.index = 0;
    ({ bytes: this.bytes, count: this.count } = measure(blocks, partition));
    return this;
  }

  next(): boolean {
    const { window, partition } = this;
    window.clear();
    while (this.index < this.blocks.length && window.length < READ_WINDOW) {
      const block = this.blocks[this.index++];
      const offset = offsetOf(block, partition.first);
      const length = offsetOf(block, partition.end) - offset;
      if (length === 0) continue;
      this.store.read(block, offset, length, window.reserve(length));
      window.at += length;
    }
    this.start = window.start;
    this.end = window.at;
    return this.start < this.end;
  }
}
