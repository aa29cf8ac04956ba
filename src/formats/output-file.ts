import { join } from 'node:path';
import type { FileSystem, FileWriter } from '../fs/file-system.ts';
import type { Part } from './definition.ts';

export function createOutput(part: Part, files: FileSystem): FileWriter & { readonly bytes: number } {
  const file = files.create(join(part.folder, part.name), 'replace');
  const output = {
    bytes: 0,
    write(from: Uint8Array, offset: number, length: number): void {
      file.write(from, offset, length);
      output.bytes += length;
    },
    close: (): void => file.close(),
  };
  return output;
}
