import type { FileReader, FileSystem, FileWriter } from './file-system.ts';
import { localFileSystem } from './local.ts';
import { remove } from './operations.ts';
import { temporaryFolder } from './temporary.ts';
import { join } from './urls.ts';

const CHUNK_BYTES = 1 << 20;

/** Gathers what is appended to many remote files in one nameless local file, so that each is written once. */
export class HeldFiles {
  private readonly writer: FileWriter;
  private readonly reader: FileReader;
  private readonly stretches = new Map<string, { readonly start: number; end: number }[]>();
  private size = 0;

  constructor() {
    const folder = temporaryFolder('trotter-held-');
    this.writer = localFileSystem.create(join(folder, 'bytes'), 'replace');
    this.reader = localFileSystem.open(join(folder, 'bytes'));
    remove(folder);
  }

  /** One at a time. */
  append(path: string): FileWriter {
    const stretch = { start: this.size, end: this.size };
    if (this.stretches.get(path)?.push(stretch) === undefined) this.stretches.set(path, [stretch]);
    return {
      write: (from, offset, length) => {
        this.writer.write(from, offset, length);
        this.size += length;
        stretch.end = this.size;
      },
      close: () => {},
    };
  }

  sendTo(files: FileSystem): void {
    const chunk = new Uint8Array(CHUNK_BYTES);
    for (const [path, stretches] of this.stretches) {
      const file = files.create(path, 'replace');
      for (const { start, end } of stretches) {
        for (let at = start; at < end; at += CHUNK_BYTES) {
          file.write(chunk, 0, this.reader.read(chunk, 0, Math.min(CHUNK_BYTES, end - at), at));
        }
      }
      file.close();
    }
    this.writer.close();
    this.reader.close();
  }
}
