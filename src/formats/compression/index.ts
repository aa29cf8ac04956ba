import { PigError } from '../../diagnostics/diagnostic.ts';
import type { FileReader, FileSystem } from '../../fs/file-system.ts';
import { KB } from '../../runtime/heap.ts';
import { type Codec, DamagedData } from './codec.ts';
import { snappy } from './snappy.ts';
import { bzip2, zstd } from './streamed.ts';
import { deflate, gzip } from './zlib.ts';

/** zlib inflates all of a chunk at once, to as much as a thousand times its size. */
const INPUT_CHUNK = 32 * KB;
const ENABLED = 'output.compression.enabled';
const CODEC = 'output.compression.codec';

export const CODECS: readonly Codec[] = [gzip, deflate, bzip2, zstd, snappy];

export const codecOfName = (path: string): Codec | undefined =>
  CODECS.find(({ extensions }) => extensions.some((extension) => path.endsWith(extension)));

/** The codec that a script's properties ask of every output, if any. */
export function codecOfProperties(properties: ReadonlyMap<string, string>): Codec | undefined {
  if (properties.get(ENABLED) !== 'true') return undefined;
  const name = properties.get(CODEC);
  const codec = CODECS.find(({ classes }) => classes.includes(name?.split('.').at(-1) ?? ''));
  if (codec !== undefined) return codec;
  const problem = name === undefined ? `${ENABLED} is set, but ${CODEC} is not` : `the codec '${name}' is unknown`;
  throw new PigError('unknown-codec', problem, {
    hint: `set ${CODEC} to one of org.apache.hadoop.io.compress.{${CODECS.map(({ classes }) => classes[0])}}`,
  });
}

function* chunksIn(file: FileReader): Generator<Uint8Array> {
  const chunk = new Uint8Array(INPUT_CHUNK);
  for (let position = 0, count = INPUT_CHUNK; count === INPUT_CHUNK; position += count) {
    count = file.read(chunk, 0, INPUT_CHUNK, position);
    if (count > 0) yield chunk.subarray(0, count);
  }
}

/** A compressed file's plain bytes. Each chunk is good until the next is asked for. */
export function* decodeFile(path: string, codec: Codec, files: FileSystem): Generator<Uint8Array> {
  const file = files.open(path);
  try {
    if (file.read(new Uint8Array(1), 0, 1, 0) > 0) yield* codec.decode(chunksIn(file));
  } catch (error) {
    if (!(error instanceof DamagedData)) throw error;
    throw new PigError('corrupt-file', `cannot read '${path}' as ${codec.name}: ${error.message}`, {
      hint: 'copy or make the file again; if it is not compressed, take the extension off its name',
    });
  } finally {
    file.close();
  }
}
