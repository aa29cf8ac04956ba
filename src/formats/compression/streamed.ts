import type { Codec, Emit, Encoder } from './codec.ts';
import { type Algorithm, libraryFor } from './wasm-library.ts';

function* decode(algorithm: Algorithm, chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
  const library = libraryFor(algorithm, 'decompress');
  let stream: number | undefined;
  try {
    for (const chunk of chunks) {
      for (let rest: Uint8Array | undefined = chunk; rest?.length; ) {
        stream ??= library.open();
        yield* library.pump(stream, rest);
        rest = library.leftOver(stream);
        if (rest === undefined) break;
        library.close(stream);
        stream = undefined;
      }
    }
    if (stream !== undefined) yield* library.pump(stream);
  } finally {
    if (stream !== undefined) library.close(stream);
  }
}

function encoder(algorithm: Algorithm, level: number, emit: Emit): Encoder {
  const library = libraryFor(algorithm, 'compress');
  const stream = library.open(level);
  return {
    write(bytes: Uint8Array): void {
      for (const chunk of library.pump(stream, bytes)) emit(chunk);
    },
    finish(): void {
      for (const chunk of library.pump(stream)) emit(chunk);
      library.close(stream);
    },
  };
}

export const bzip2: Codec = {
  name: 'bzip2',
  extensions: ['.bz2', '.bz'],
  classes: ['BZip2Codec'],
  decode: (chunks) => decode('bz2', chunks),
  encoder: (emit) => encoder('bz2', 9, emit),
};

export const zstd: Codec = {
  name: 'zstd',
  extensions: ['.zst'],
  classes: ['ZStandardCodec'],
  decode: (chunks) => decode('zstd', chunks),
  encoder: (emit) => encoder('zstd', 1, emit),
};
