import { Buffer } from 'node:buffer';
import type { Exchange } from '../../runtime/exchange.ts';
import { HEADER } from '../../runtime/records.ts';

const SAMPLES_PER_BUCKET = 24;
/** The start of a key divides keys as well as the whole. */
const MAX_BOUND = 512;

/** Records whose keys cut a sample into equal ranges. `blocks` hold the sample's `count` records. */
export async function chooseBounds(
  blocks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  count: number,
  buckets: number,
): Promise<Pick<Exchange, 'bounds' | 'singleKeys'>> {
  const stride = Math.ceil(count / (buckets * SAMPLES_PER_BUCKET));
  // As Latin-1 strings, keys sort by their bytes with no function to call.
  const keys: string[] = [];
  let seen = 0;
  for await (const block of blocks) {
    const bytes = Buffer.from(block.buffer, block.byteOffset, block.length);
    for (let at = 0; at < bytes.length; at += bytes.readInt32LE(at)) {
      if (seen++ % stride === 0)
        keys.push(bytes.toString('latin1', at + HEADER, at + HEADER + Math.min(MAX_BOUND, bytes.readInt32LE(at + 4))));
    }
  }
  keys.sort();
  const cuts = Array.from(
    { length: buckets - 1 },
    (_, index) => keys[Math.ceil(((index + 1) * keys.length) / buckets) - 1] ?? '',
  );
  // A key that ends two ranges is a common one, and gets a bucket to itself.
  const isCommon = (key: string, index: number): boolean =>
    key !== '' && key.length < MAX_BOUND && key === cuts[index + 1] && key !== cuts[index - 1];
  return {
    bounds: cuts.map((key, index) => recordOf(isCommon(key, index) ? justBelow(key) : key)),
    singleKeys: cuts.flatMap((key, index) => (isCommon(key, index) ? index + 1 : [])),
  };
}

/** No key lies between the two, since none holds so long a run of the highest byte. */
function justBelow(key: string): string {
  const last = key.charCodeAt(key.length - 1);
  return key.slice(0, -1) + (last === 0 ? '' : String.fromCharCode(last - 1) + '\xff'.repeat(MAX_BOUND));
}

function recordOf(key: string): Uint8Array {
  const record = Buffer.alloc(HEADER + key.length);
  record.writeInt32LE(key.length, 4);
  record.write(key, HEADER, 'latin1');
  return record;
}
