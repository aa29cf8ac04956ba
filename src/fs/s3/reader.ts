import type { Bucket } from './bucket.ts';
import { type Entry, getRange } from './objects.ts';

const SMALLEST_BLOCK = 1 << 18;
const LARGEST_BLOCK = 4 << 20;
const FURTHEST_AHEAD = 16 << 20;
/** Once all the open files hold this much, none reads ahead. */
const MOST_HELD = 64 << 20;

interface Block {
  readonly start: number;
  readonly end: number;
  readonly bytes: Promise<Buffer>;
  readonly controller: AbortController;
}

let held = 0;

/** Reads one version of an object. The longer it is read in order, the further it fetches ahead. */
export class ObjectReader {
  private readonly bucket: Bucket;
  private readonly entry: Entry;
  /** In order, with no gaps. */
  private readonly blocks: Block[] = [];
  private runStart = 0;

  constructor(bucket: Bucket, entry: Entry) {
    this.bucket = bucket;
    this.entry = entry;
  }

  async read(position: number, length: number): Promise<Buffer[]> {
    const end = Math.min(position + length, this.entry.size);
    if (end <= position) return [];
    const { blocks } = this;
    let fetched = blocks.at(-1)?.end ?? -1;
    if (position > fetched || position < blocks[0].start) {
      this.close();
      this.runStart = fetched = position;
    }
    this.dropBefore(position);
    // What is fetched past the end of a task's range is wasted, so it stays a fraction of what was used.
    const ahead = Math.min(Math.floor((position - this.runStart) / 2), FURTHEST_AHEAD);
    const size = Math.min(Math.max(end - position, ahead >> 1, SMALLEST_BLOCK), LARGEST_BLOCK);
    while (fetched < end || (fetched < Math.min(end + ahead, this.entry.size) && held < MOST_HELD)) {
      fetched = this.fetch(fetched, Math.min(fetched + size, this.entry.size));
    }
    const pieces: Buffer[] = [];
    for (const { start, bytes } of blocks.filter((block) => block.start < end)) {
      pieces.push((await bytes).subarray(Math.max(position - start, 0), end - start));
    }
    return pieces;
  }

  close(): void {
    this.dropBefore(Number.POSITIVE_INFINITY);
  }

  private fetch(start: number, end: number): number {
    const controller = new AbortController();
    const bytes = getRange(this.bucket, this.entry, [start, end], controller.signal);
    // A failure matters only to a read that needs the block.
    bytes.catch(() => {});
    this.blocks.push({ start, end, bytes, controller });
    held += end - start;
    return end;
  }

  private dropBefore(position: number): void {
    while (this.blocks.length > 0 && this.blocks[0].end <= position) {
      const [{ start, end, controller }] = this.blocks.splice(0, 1);
      controller.abort();
      held -= end - start;
    }
  }
}
