import { Buffer } from 'node:buffer';
import { HEADER } from '../../runtime/records.ts';

const SAMPLES_PER_BUCKET = 24;
/** The start of a key divides keys as well as the whole. */
const MAX_BOUND = 512;

/** Records whose keys cut a sample into equal ranges. `blocks` hold the sample's `count` records. */
export function chooseBounds(blocks: Iterable<Uint8Array>, count: number, buckets: number): Uint8Array[] {
  const stride = Math.ceil(count / (buckets * SAMPLES_PER_BUCKET));
  // As Latin-1 strings, keys sort by their bytes with no function to call.
  const keys: string[] = [];
  let seen = 0;
  for (const block of blocks) {
    const bytes = Buffer.from(block.buffer, block.byteOffset, block.length);
    for (let at = 0; at < bytes.length; at += bytes.readInt32LE(at)) {
      if (seen++ % stride === 0)
        keys.push(bytes.toString('latin1', at + HEADER, at + HEADER + Math.min(MAX_BOUND, bytes.readInt32LE(at + 4))));
    }
  }
  keys.sort();
  return Array.from({ length: buckets - 1 }, (_, index) => {
    const key = keys[Math.ceil(((index + 1) * keys.length) / buckets) - 1] ?? '';
    const record = Buffer.alloc(HEADER + key.length);
    record.writeInt32LE(key.length, 4);
    record.write(key, HEADER, 'latin1');
    return record;
  });
}
