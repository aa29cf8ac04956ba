// The entries of an algebraic function's group, as an encoded tuple that grows with each row.

const TUPLE_HEAD = 5;
/** V8 keeps an array of up to this size on its heap, where it costs least, until its `buffer` is asked for. */
const SMALL = 64;
/** From this size on, entries have room to grow in place. */
const ROOMY = 512;

const roomy = new WeakSet<ArrayBufferLike>();

export const entryCount = (bytes: Uint8Array): number =>
  (bytes[1] << 24) | (bytes[2] << 16) | (bytes[3] << 8) | bytes[4];

function grown(bytes: Uint8Array, length: number): Uint8Array {
  const hasRoom = bytes.length >= ROOMY && roomy.has(bytes.buffer) && bytes.buffer.byteLength >= length;
  if (hasRoom) return new Uint8Array(bytes.buffer, 0, length);
  let copy: Uint8Array;
  if (length < ROOMY) copy = length <= SMALL ? new Uint8Array(length) : Buffer.allocUnsafe(length);
  else {
    copy = new Uint8Array(new ArrayBuffer(length * 2), 0, length);
    roomy.add(copy.buffer);
  }
  copy.set(bytes);
  return copy;
}

/** Uses `earlier` up. */
export function joinEntries(earlier: Uint8Array, later: Uint8Array): Uint8Array {
  const count = entryCount(earlier) + entryCount(later);
  const both = grown(earlier, earlier.length + later.length - TUPLE_HEAD);
  for (let from = TUPLE_HEAD, to = earlier.length; from < later.length; ) both[to++] = later[from++];
  for (let index = 1; index < TUPLE_HEAD; index++) both[index] = count >>> (32 - index * 8);
  return both;
}
