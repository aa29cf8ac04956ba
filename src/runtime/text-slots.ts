import { allocate, KB, kernels, release, view } from './heap.ts';

const CHUNK = 64 * KB;

/**
 * Holds text that outlives its row, for slots that are set again and again. A slot is three `i32`: the start of its text,
 * which is 0 for null, its end, and the end of its room.
 */
export class TextSlots {
  bytes = 0;
  private readonly chunks: { start: number; size: number }[] = [];
  private at = 0;
  private limit = 0;

  set(slot: number, start: number, end: number): void {
    let place = view.getInt32(slot, true);
    if (place === 0 || place + end - start > view.getInt32(slot + 8, true)) {
      // Half as much again spares a slot that keeps growing from moving each time. A copy may write 16 bytes too many.
      const room = end - start + ((end - start) >> 1);
      place = this.claim(room + 16);
      view.setInt32(slot, place, true);
      view.setInt32(slot + 8, place + room, true);
    }
    view.setInt32(slot + 4, place + end - start, true);
    if (start !== place) kernels.copyBytes(place, start, end);
  }

  clear(): void {
    for (const { start, size } of this.chunks.splice(0)) release(start, size);
    this.bytes = this.at = this.limit = 0;
  }

  private claim(size: number): number {
    if (this.at + size > this.limit) {
      const chunk = Math.max(size, CHUNK);
      this.at = allocate(chunk);
      this.limit = this.at + chunk;
      this.chunks.push({ start: this.at, size: chunk });
      this.bytes += chunk;
    }
    this.at += size;
    return this.at - size;
  }
}
