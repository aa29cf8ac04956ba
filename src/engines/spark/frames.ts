import { readSync, writeSync } from 'node:fs';
import { MB } from '../../runtime/heap.ts';

// An executor's JVM and its Node process exchange frames of a label, a length and bytes. See NodeProcess.java.

export const LABEL = { stage: -1, endOfBroadcasts: -2, run: -3, outcome: -4, retry: -5 } as const;
const [INPUT, OUTPUT] = [3, 4];
const HEADER = 8;

/** Each frame's bytes are good until the next is asked for. */
export function* incomingFrames(): Generator<{ label: number; bytes: Buffer }> {
  let buffer = Buffer.allocUnsafe(2 * MB);
  let [start, end] = [0, 0];
  const hold = (size: number): boolean => {
    if (start + size > buffer.length) {
      const roomy = size > buffer.length ? Buffer.allocUnsafe(size) : buffer;
      end = buffer.copy(roomy, 0, start, end);
      [buffer, start] = [roomy, 0];
    }
    while (end - start < size) {
      const count = readSync(INPUT, buffer, end, buffer.length - end, null);
      if (count === 0) return false;
      end += count;
    }
    return true;
  };
  while (hold(HEADER)) {
    const [label, length] = [buffer.readInt32BE(start), buffer.readInt32BE(start + 4)];
    if (!hold(HEADER + length)) return;
    start += HEADER + length;
    yield { label, bytes: buffer.subarray(start - length, start) };
  }
}

export class OutgoingFrames {
  buffer = Buffer.allocUnsafe(2 * MB);
  private length = 0;

  /** Starts a frame, and gives the place in `buffer` for its bytes. */
  add(label: number, size: number): number {
    if (this.length + HEADER + size > this.buffer.length) this.flush();
    if (HEADER + size > this.buffer.length) this.buffer = Buffer.allocUnsafe(HEADER + size);
    this.buffer.writeInt32BE(label, this.length);
    this.buffer.writeInt32BE(size, this.length + 4);
    this.length += HEADER + size;
    return this.length - size;
  }

  /** Sends a task's last frame. */
  end(label: number, bytes: Uint8Array): void {
    const at = this.add(label, bytes.length);
    this.buffer.set(bytes, at);
    this.flush();
  }

  private flush(): void {
    for (let done = 0; done < this.length; ) done += writeSync(OUTPUT, this.buffer, done, this.length - done);
    this.length = 0;
  }
}
