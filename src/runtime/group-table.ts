import type { Value } from '../values/value.ts';
import { allocate, i32, KB, kernels, release, u8, view } from './heap.ts';
import { sizeOf } from './records.ts';
import { TextSlots } from './text-slots.ts';

export const PROBE_BATCH = 1024;
const SLOT = 8;
const FIRST_SLOTS = 4096;
const CHUNK = 256 * KB;
/** A guess at what a boxed state takes in JavaScript's heap. */
const OBJECT_BYTES = 128;

// The fields of the state that `locateGroups` shares.
const NEXT = 0;
const LIMIT = 1;
const COUNT = 2;
const AREA_SIZE = 3;

/** Maps each key to an area of zeros that generated code fills. Entries are records, in the order they were added. */
export class GroupTable {
  /** The index in `i32` of the areas that `locate` found. */
  readonly areas = allocate(PROBE_BATCH * 4) >> 2;
  /** States that are boxed. An area holds an index here, which is 0 for null. */
  readonly objects: Value[] = [null];
  readonly texts = new TextSlots();
  /** The number of records that it has been given since it was empty. */
  located = 0;
  private readonly state = allocate(16) >> 2;
  private slotCount = FIRST_SLOTS;
  private slots = allocate(FIRST_SLOTS * SLOT);
  private readonly chunks: { start: number; end: number; size: number }[] = [];
  private chunkBytes = 0;

  constructor(areaSize: number) {
    i32[this.state + AREA_SIZE] = areaSize;
    this.clear();
  }

  get count(): number {
    return i32[this.state + COUNT];
  }

  /** Counts the slots twice, for the smaller arrays that they outgrew. */
  get bytes(): number {
    return this.chunkBytes + this.texts.bytes + this.count * SLOT * 6 + this.objects.length * OBJECT_BYTES;
  }

  /** Finds or adds the keys of the first records, and gives their number, which is at least one. */
  locate(start: number, end: number): number {
    if ((this.count + PROBE_BATCH) * 2 > this.slotCount) this.grow();
    for (;;) {
      const found = kernels.locateGroups(start, end, this.slots, this.slotCount - 1, this.state << 2, this.areas << 2);
      this.located += found;
      if (found > 0) return found;
      this.addChunk(Math.max(CHUNK, sizeOf(start) + i32[this.state + AREA_SIZE]));
    }
  }

  setObject(at: number, value: Value): void {
    const index = view.getInt32(at, true);
    if (index > 0) this.objects[index] = value;
    else view.setInt32(at, this.objects.push(value) - 1, true);
  }

  /** Hands on all the entries, and forgets them. */
  drain(consume: (start: number, end: number) => void): void {
    if (this.count === 0) return;
    this.endChunk();
    for (const { start, end } of this.chunks) consume(start, end);
    this.clear();
  }

  private clear(): void {
    for (const { start, size } of this.chunks.splice(0)) release(start, size);
    this.chunkBytes = this.located = 0;
    this.objects.length = 1;
    this.texts.clear();
    i32.fill(0, this.state, this.state + AREA_SIZE);
    u8.fill(0, this.slots, this.slots + this.slotCount * SLOT);
  }

  private endChunk(): void {
    const last = this.chunks.at(-1);
    if (last !== undefined) last.end = i32[this.state + NEXT];
  }

  private addChunk(size: number): void {
    this.endChunk();
    const start = allocate(size);
    this.chunks.push({ start, end: start, size });
    this.chunkBytes += size;
    i32[this.state + NEXT] = start;
    i32[this.state + LIMIT] = start + size;
  }

  private grow(): void {
    const slotCount = this.slotCount * 2;
    const slots = allocate(slotCount * SLOT);
    u8.fill(0, slots, slots + slotCount * SLOT);
    kernels.rehash(this.slots, this.slotCount - 1, slots, slotCount - 1);
    release(this.slots, this.slotCount * SLOT);
    this.slots = slots;
    this.slotCount = slotCount;
  }
}
