import { allocate, KB, kernels, release, roundedSize, u8 } from './heap.ts';

const DOUBLING_LIMIT = 256 * KB;

/**
 * A buffer in the heap that is written at its end. Generated code checks `at + size` against `limit`, calls `makeRoom`
 * if it is past, writes, and sets `at`.
 */
export class Region {
  start = 0;
  at = 0;
  limit = 0;
  fullAt: number;
  private capacity = 0;
  private readonly drain: (() => void) | undefined;

  /** Rather than grow past `fullAt` bytes, it calls `drain`, which should clear it. */
  constructor(fullAt = 0, drain?: () => void) {
    this.fullAt = fullAt | 0;
    this.drain = drain;
  }

  /** A region that hands on its bytes whenever it fills, and at `flush`. */
  static feeding(size: number, consume: (start: number, end: number) => void): Region {
    const region: Region = new Region(size, () => {
      consume(region.start, region.at);
      region.clear();
    });
    return region;
  }

  get length(): number {
    return this.at - this.start;
  }

  clear(): void {
    this.at = this.start;
  }

  flush(): void {
    if (this.at > this.start) this.drain?.();
  }

  /** Gives the address at which `size` bytes may be written. */
  reserve(size: number): number {
    return this.at + size > this.limit ? this.makeRoom(size) : this.at;
  }

  makeRoom(size: number): number {
    if (this.length + size > this.fullAt) this.flush();
    const needed = this.length + size;
    if (needed > this.capacity) this.grow(needed);
    this.limit =
      (this.start + (this.drain ? Math.min(this.capacity, Math.max(this.fullAt, needed)) : this.capacity)) | 0;
    return this.at;
  }

  append(start: number, end: number): void {
    this.at = kernels.copyBytes(this.reserve(end - start), start, end);
  }

  /** Empties it, and gives the address of `size` bytes for any use. */
  reuse(size: number): number {
    this.clear();
    return this.reserve(Math.max(size, 1));
  }

  free(): void {
    release(this.start, this.capacity);
    this.start = this.at = this.limit = this.capacity = 0;
  }

  private grow(needed: number): void {
    // Each step leaves touched pages behind, so a large region goes straight to its full size.
    const capacity = roundedSize(Math.max(needed, needed > DOUBLING_LIMIT ? this.fullAt : 4 * KB));
    const { length } = this;
    const start = allocate(capacity);
    u8.copyWithin(start, this.start, this.at);
    this.free();
    this.capacity = capacity;
    this.start = start;
    this.at = start + length;
  }
}
