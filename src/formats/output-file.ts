import type { FileSystem, FileWriter } from '../fs/file-system.ts';
import { basename, join } from '../fs/urls.ts';
import type { Codec } from './compression/codec.ts';
import { codecOfName, codecOfProperties } from './compression/index.ts';
import type { Part } from './definition.ts';

/** `bytes` counts what reached the disk, and is final after `close`. */
export type OutputFile = FileWriter & { readonly bytes: number };

/** Compresses what is written to a file, if there is a codec. */
export function encodedFile(file: FileWriter, codec: Codec | undefined): OutputFile {
  const put = (bytes: Uint8Array): void => {
    file.write(bytes, 0, bytes.length);
    output.bytes += bytes.length;
  };
  const encoder = codec?.encoder(put) ?? { write: put, finish: () => {} };
  const output = {
    bytes: 0,
    write(from: Uint8Array, offset: number, length: number): void {
      if (length > 0) encoder.write(from.subarray(offset, offset + length));
    },
    close(): void {
      encoder.finish();
      file.close();
    },
  };
  return output;
}

/** A task's part file, compressed and named as the properties ask, or else as the location's extension does. */
export function createOutput(part: Part, files: FileSystem): OutputFile {
  const codec = codecOfProperties(part.properties) ?? codecOfName(basename(part.location));
  return encodedFile(files.create(join(part.folder, part.name + (codec?.extensions[0] ?? '')), 'replace'), codec);
}
