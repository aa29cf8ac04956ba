import type { ZlibOptions } from 'node:zlib';
import type { Gunzip, Inflate } from 'minizlib';
import { load } from '../../built.ts';
import { KB } from '../../runtime/heap.ts';
import { type Codec, cutShort, DamagedData, type Emit, type Encoder } from './codec.ts';

/** Nearly three times as fast as zlib's usual level, for files about 6% larger. */
const LEVEL = 4;
/** minizlib hands these on to zlib. */
const DECODING: ZlibOptions = { chunkSize: 256 * KB };

const minizlib = (): typeof import('minizlib') => load('minizlib');

function damage(error: unknown): DamagedData {
  const { code, message } = error as NodeJS.ErrnoException;
  return code === 'Z_BUF_ERROR' ? cutShort() : new DamagedData(message.replace(/^zlib: /, ''));
}

function* decode(kind: 'Gunzip' | 'Inflate', chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  let stream: Gunzip | Inflate | undefined;
  const begin = (): Gunzip | Inflate => {
    const begun = new (minizlib()[kind])(DECODING);
    begun.on('data', (bytes) => ready.push(bytes));
    begun.on('error', (error) => {
      throw error instanceof DamagedData ? error : damage(error);
    });
    return begun;
  };
  try {
    for (const chunk of chunks) {
      for (let at = 0; at < chunk.length; ) {
        stream ??= begin();
        stream.write(Buffer.from(chunk.buffer, chunk.byteOffset + at, chunk.length - at));
        at += stream.handle?.bytesWritten ?? chunk.length;
        yield* ready.splice(0);
        // zlib stops at the end of a stream and drops what follows, which is padding or another stream.
        if (at >= chunk.length) break;
        while (chunk[at] === 0) at++;
        if (at === chunk.length) break;
        stream.close();
        stream = undefined;
      }
    }
    stream?.end();
    yield* ready;
  } finally {
    stream?.close();
  }
}

function encoder(kind: 'Gzip' | 'Deflate', emit: Emit): Encoder {
  const ready: Uint8Array[] = [];
  const stream = new (minizlib()[kind])({ level: LEVEL });
  stream.on('data', (bytes) => ready.push(bytes));
  return {
    write(bytes: Uint8Array): void {
      stream.write(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
      emit(Buffer.concat(ready.splice(0)));
    },
    finish(): void {
      stream.end();
      stream.close();
      emit(Buffer.concat(ready));
    },
  };
}

export const gzip: Codec = {
  name: 'gzip',
  extensions: ['.gz'],
  classes: ['GzipCodec'],
  decode: (chunks) => decode('Gunzip', chunks),
  encoder: (emit) => encoder('Gzip', emit),
};

export const deflate: Codec = {
  name: 'deflate',
  extensions: ['.deflate'],
  classes: ['DefaultCodec', 'DeflateCodec'],
  decode: (chunks) => decode('Inflate', chunks),
  encoder: (emit) => encoder('Deflate', emit),
};
