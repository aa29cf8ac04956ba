import { load } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { KB, u8 } from '../../runtime/heap.ts';
import type { Region } from '../../runtime/region.ts';
import { type Codec, DamagedData } from '../compression/codec.ts';
import { CODECS } from '../compression/index.ts';
import { bzip2, zstd } from '../compression/streamed.ts';
import { libraryFor } from '../compression/wasm-library.ts';
import { Damage } from './cursor.ts';
import { LARGEST_PIECE } from './file-window.ts';

/** Gives the plain bytes of one compressed block. */
export type Expand = (packed: Uint8Array) => Iterable<Uint8Array>;

interface BlockCodec {
  readonly expand: Expand;
  compress(plain: Uint8Array, level?: number): Uint8Array;
}

const CHECKSUM_SIZE = 4;
const SMALL_VALUE = KB;
const TOO_LARGE = 'a block expands to more than 256 MB';

let loadedZlib: typeof import('node:zlib') | undefined;

function zlib(): typeof import('node:zlib') {
  loadedZlib ??= load<typeof import('node:zlib')>('node:zlib');
  return loadedZlib;
}

/** Replaces a region's bytes. */
export function expandInto(region: Region, expand: Expand, packed: Uint8Array): void {
  region.reuse(1);
  try {
    for (const chunk of expand(packed)) {
      if (region.length + chunk.length > LARGEST_PIECE) throw new DamagedData(TOO_LARGE);
      u8.set(chunk, region.reserve(chunk.length));
      region.at += chunk.length;
    }
  } catch (error) {
    throw error instanceof DamagedData ? new Damage(`a block cannot be decompressed: ${error.message}`) : error;
  }
}

/** One call is far cheaper than a stream, where blocks are small. */
function inflater(method: 'inflateRawSync' | 'unzipSync'): Expand {
  return (packed) => {
    try {
      const chunkSize = Math.min(packed.length * 4 + 64, 256 * KB);
      return [zlib()[method](packed, { chunkSize, maxOutputLength: LARGEST_PIECE })];
    } catch (error) {
      throw new DamagedData(error instanceof RangeError ? TOO_LARGE : (error as Error).message);
    }
  };
}

/** For a file in which each value is compressed by itself, so that making a stream would cost more than using it. */
function reusingInflater(): Expand {
  const { Unzip } = load<typeof import('minizlib')>('minizlib');
  const stream = new Unzip({ flush: zlib().constants.Z_FINISH });
  const inflateLarge = inflater('unzipSync');
  let chunks: Uint8Array[] = [];
  let failure: unknown;
  stream.on('data', (chunk) => chunks.push(chunk));
  stream.on('error', (error) => {
    failure = error;
  });
  return (packed) => {
    if (packed.length === 0 || packed.length > SMALL_VALUE) return inflateLarge(packed);
    chunks = [];
    stream.write(Buffer.from(packed.buffer, packed.byteOffset, packed.length));
    if (failure !== undefined) throw new DamagedData((failure as Error).message);
    stream.reset();
    return chunks;
  };
}

/** CRC-32, highest byte first. Early releases of Node 20 give it only in a gzip trailer. */
function checksum(bytes: Uint8Array): Buffer {
  const stored = zlib().gzipSync(bytes, { level: 0, chunkSize: bytes.length + KB });
  return stored.subarray(-8, -4).reverse();
}

function expandSnappy(packed: Uint8Array): Uint8Array[] {
  let length = 0;
  for (let at = 0; at < 5 && (at === 0 || packed[at - 1] > 127); at++) length += (packed[at] & 127) * 128 ** at;
  if (length > LARGEST_PIECE) throw new DamagedData(TOO_LARGE);
  const plain = libraryFor('snappy', 'decompress').block(packed.subarray(0, -CHECKSUM_SIZE), length);
  if (!checksum(plain).equals(packed.subarray(-CHECKSUM_SIZE))) throw new DamagedData('its checksum is wrong');
  return [plain];
}

function streamed(codec: Codec): BlockCodec {
  return {
    expand: (packed) => codec.decode([packed]),
    compress(plain: Uint8Array): Uint8Array {
      const chunks: Buffer[] = [];
      const encoder = codec.encoder((chunk) => chunks.push(Buffer.from(chunk)));
      encoder.write(plain);
      encoder.finish();
      return Buffer.concat(chunks);
    },
  };
}

/** Undefined for the codec `null`. */
export function avroCodec(name: string, path: string): BlockCodec | undefined {
  switch (name) {
    case 'null':
      return undefined;
    case 'deflate':
      return {
        expand: inflater('inflateRawSync'),
        compress: (plain, level = 1) => zlib().deflateRawSync(plain, { level }),
      };
    case 'snappy':
      return {
        expand: expandSnappy,
        compress: (plain) =>
          Buffer.concat([libraryFor('snappy', 'compress').block(plain, plain.length * 2 + KB), checksum(plain)]),
      };
    case 'bzip2':
      return streamed(bzip2);
    case 'zstandard':
      return streamed(zstd);
    default:
      throw new PigError('not-supported', `the Avro codec '${name}' of ${path} is not supported`, {
        hint: 'the codecs are null, deflate, snappy, bzip2 and zstandard',
      });
  }
}

export function hadoopCodec(className: string, path: string): Expand {
  const codec = CODECS.find(({ classes }) => classes.some((name) => className.endsWith(`.${name}`)));
  if (codec === undefined)
    throw new PigError('not-supported', `the codec ${className} of ${path} is not supported`, {
      hint: `the codecs are ${CODECS.flatMap(({ classes }) => classes).join(', ')}`,
    });
  return codec.name === 'gzip' || codec.name === 'deflate' ? reusingInflater() : streamed(codec).expand;
}
