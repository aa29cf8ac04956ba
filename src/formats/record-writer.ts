import { join } from 'node:path';
import type { FileSystem, FileWriter } from '../fs/file-system.ts';
import { KB, u8 } from '../runtime/heap.ts';
import { Region } from '../runtime/region.ts';
import type { Tuple } from '../values/value.ts';
import type { Part, Storer, TupleWriter } from './definition.ts';

/** Where generated code puts a STORE's rows: it prints lines into `region`, or calls `write`. */
export class RecordWriter {
  records = 0;
  readonly region = Region.feeding(256 * KB, (start, end) => {
    this.file?.write(u8, start, end - start);
    this.bytes += end - start;
  });
  private bytes = 0;
  private readonly storer: Storer;
  private readonly files: FileSystem;
  private file: FileWriter | undefined;
  private tuples: TupleWriter | undefined;

  constructor(storer: Storer, files: FileSystem) {
    this.storer = storer;
    this.files = files;
  }

  open(part: Part): void {
    this.records = this.bytes = 0;
    if (this.storer.kind === 'tuples') this.tuples = this.storer.open(part, this.files);
    else this.file = this.files.create(join(part.folder, part.name), 'replace');
  }

  write(tuple: Tuple): void {
    this.tuples?.write(tuple);
  }

  close(): { records: number; bytes: number } {
    this.region.flush();
    this.file?.close();
    return { records: this.records, bytes: this.tuples?.close() ?? this.bytes };
  }
}
