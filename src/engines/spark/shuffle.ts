import { type Block, BlockStore, closeSpillFile, type Pool, readBlock, releasePages } from '../../runtime/blocks.ts';
import { offsetOf } from '../../runtime/exchange.ts';
import { MB } from '../../runtime/heap.ts';
import type { OutgoingFrames } from './frames.ts';
import { headerOf, putHeader, RECORD_HEADER, type Read, type RecordHeader, type Tally } from './records.ts';

const RECORD_BYTES = MB;

/** The records that Spark has fetched for a task, or for a stage's broadcasts. */
export class Fetched {
  private readonly pool: Pool;
  private readonly owner: number;
  private readonly store: BlockStore;
  private readonly records: (RecordHeader & { readonly read: number; readonly block: Block })[] = [];

  /** `owner` stands where an exchange's number would. */
  constructor(pool: Pool, owner: number) {
    this.pool = pool;
    this.owner = owner;
    this.store = new BlockStore(pool);
  }

  add(read: number, record: Buffer): void {
    const header = headerOf(record);
    const rows = record.subarray(RECORD_HEADER);
    const block = this.store.put(this.owner, rows, Int32Array.of(rows.length), Int32Array.of(header.count));
    this.records.push({ ...header, read, block });
  }

  /** A list of blocks for each list of reads. Records arrive in any order, and go back to that of their writers. */
  blocksOf(lists: readonly (readonly Read[])[]): Block[][] {
    const reads = lists.flatMap((own, list) => own.map((read) => ({ ...read, list })));
    const blocks = lists.map((): Block[] => []);
    this.records.sort((a, b) => a.read - b.read || a.task - b.task || a.partition - b.partition);
    for (const { read, partition, count, block } of this.records) {
      const { first, end, list } = reads[read];
      const ends = new Int32Array(end - first).fill(block.ends[0], partition - first);
      const counts = new Int32Array(end - first);
      counts[partition - first] = count;
      blocks[list].push({ ...block, ends, counts });
    }
    return blocks;
  }

  release(): void {
    releasePages(this.pool, this.owner);
    closeSpillFile(this.owner);
  }
}

/** Sends each bucket of an exchange as records of about a megabyte. */
export function sendExchange(
  out: OutgoingFrames,
  pool: Pool,
  blocks: readonly Block[],
  { task, firstPartition, buckets }: { task: number; firstPartition: number; buckets: number },
): Tally {
  const tally = { bytes: new Float64Array(buckets), counts: new Float64Array(buckets) };
  for (let bucket = 0; bucket < buckets; bucket++) {
    const partition = firstPartition + bucket;
    const sizeIn = (block: Block): number => block.ends[bucket] - offsetOf(block, bucket);
    for (let next = 0; next < blocks.length; ) {
      const first = next;
      let [size, count] = [0, 0];
      for (; next < blocks.length && (size === 0 || size + sizeIn(blocks[next]) <= RECORD_BYTES); next++) {
        size += sizeIn(blocks[next]);
        count += blocks[next].counts[bucket];
      }
      if (size === 0) continue;
      let at = out.add(partition, RECORD_HEADER + size);
      putHeader(out.buffer, at, { task, partition, count });
      at += RECORD_HEADER;
      for (const block of blocks.slice(first, next)) {
        readBlock(pool, block, offsetOf(block, bucket), sizeIn(block), out.buffer, at);
        at += sizeIn(block);
      }
      tally.bytes[bucket] += size;
      tally.counts[bucket] += count;
    }
  }
  return tally;
}
