import type { FileSystem } from '../fs/file-system.ts';
import type { Split } from '../runtime/split.ts';
import type { Tuple } from '../values/value.ts';
import type { Loader } from './definition.ts';
import { LineReader } from './line-reader.ts';

const BATCH = 256;

/** What generated code loops over. `next` makes the next batch of records ready. */
export interface RecordReader {
  readonly records: number;
  open(splits: readonly Split[]): void;
  next(): boolean;
}

class TupleReader implements RecordReader {
  tuples: Tuple[] = [];
  records = 0;
  private readonly read: (split: Split) => Iterable<Tuple>;
  private source: Iterator<Tuple> = [].values();

  constructor(read: (split: Split) => Iterable<Tuple>) {
    this.read = read;
  }

  open(splits: readonly Split[]): void {
    this.source = this.readAll(splits);
    this.records = 0;
  }

  next(): boolean {
    this.tuples = [];
    while (this.tuples.length < BATCH) {
      const { done, value } = this.source.next();
      if (done) break;
      this.tuples.push(value);
    }
    this.records += this.tuples.length;
    return this.tuples.length > 0;
  }

  private *readAll(splits: readonly Split[]): Generator<Tuple> {
    for (const split of splits) yield* this.read(split);
  }
}

export function recordReader(loader: Loader, files: FileSystem): RecordReader {
  return loader.kind === 'lines'
    ? new LineReader(loader.delimiter, files)
    : new TupleReader((split) => loader.read(split, files));
}
