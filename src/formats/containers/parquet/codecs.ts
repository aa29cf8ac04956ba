import type { CompressionCodec } from 'hyparquet';
import { library, readerOf, zlib } from './library.ts';

type Decompress = (bytes: Uint8Array, size: number) => Uint8Array;

let unsnappy: Decompress | undefined;

const CODECS: Partial<Record<CompressionCodec, Decompress>> = {
  UNCOMPRESSED: (bytes) => bytes,
  SNAPPY(bytes, size) {
    // The library trusts the size that it is given.
    if (library().readVarInt(readerOf(bytes)) !== size) throw new Error('a page has the wrong size');
    // One that fails is not used again.
    const decompress = unsnappy ?? library().snappyUncompressor();
    unsnappy = undefined;
    const page = decompress(bytes, size);
    unsnappy = decompress;
    return page;
  },
  GZIP: (bytes, size) => zlib().gunzipSync(bytes, { maxOutputLength: size }),
  BROTLI: (bytes, size) => zlib().brotliDecompressSync(bytes, { maxOutputLength: size }),
  ZSTD: (bytes) => library().unzstd(bytes),
};

export function decompress(codec: CompressionCodec, bytes: Uint8Array, size: number): Uint8Array {
  const method = CODECS[codec];
  if (method === undefined)
    throw new Error(`its compression, ${codec}, is not one of ${Object.keys(CODECS).join(', ')}`);
  const page = size === 0 ? bytes.subarray(0, 0) : method(bytes, size);
  if (page.length !== size) throw new Error('a page has the wrong size');
  // A plain view, so that the loops that read pages see one kind of array.
  return new Uint8Array(page.buffer, page.byteOffset, size);
}
