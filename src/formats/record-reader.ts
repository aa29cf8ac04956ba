import type { Example, Place } from '../diagnostics/troubles.ts';
import { i32 } from '../runtime/heap.ts';
import type { Split } from '../runtime/split.ts';
import type { Tuple } from '../values/value.ts';
import type { ColumnBatch, Loader, Reading } from './definition.ts';
import { LineReader } from './line-reader.ts';

const TUPLES_A_BATCH = 256;

/** What generated code loops over. `next` makes the next batch of records ready. */
export interface RecordReader {
  readonly records: number;
  open(splits: readonly Split[]): void;
  next(): boolean;
  /** The line that some text of the current batch came from. */
  placeOf(address: number): Place | undefined;
  /** A row of the current batch, for a message. */
  exampleAt(row: number): Example;
}

class BatchReader<Batch extends { readonly count: number }> implements RecordReader {
  batch: Batch | undefined;
  records = 0;
  protected split: Split | undefined;
  private readonly read: (split: Split) => Iterable<Batch>;
  private source: Iterator<Batch> = [].values();

  constructor(read: (split: Split) => Iterable<Batch>) {
    this.read = read;
  }

  open(splits: readonly Split[]): void {
    this.source = this.readAll(splits);
    this.records = 0;
  }

  next(): boolean {
    this.batch = this.source.next().value;
    this.records += this.batch?.count ?? 0;
    return this.batch !== undefined;
  }

  placeOf(_address: number): Place | undefined {
    return this.split && { path: this.split.path, from: this.split.start };
  }

  exampleAt(_row: number): Example {
    return { text: '', place: this.split && { path: this.split.path, from: this.split.start } };
  }

  private *readAll(splits: readonly Split[]): Generator<Batch, undefined> {
    for (this.split of splits) yield* this.read(this.split);
  }
}

class ColumnReader extends BatchReader<ColumnBatch> {
  override placeOf(address: number): Place | undefined {
    const place = super.placeOf(address);
    const { columns = [], count = 0 } = this.batch ?? {};
    const texts = columns.filter((column) => typeof column === 'number');
    for (let row = 0; place && row < count; row++) {
      const holds = (column: number): boolean =>
        address >= i32[column + row * 2] && address < i32[column + row * 2 + 1];
      if (texts.some(holds)) return { ...place, line: this.batch?.lineOf?.(row) };
    }
    return place;
  }

  override exampleAt(row: number): Example {
    const { place } = super.exampleAt(row);
    return { text: '', place: place && { ...place, line: this.batch?.lineOf?.(row) } };
  }
}

function* inBatches(source: Iterable<Tuple>): Generator<{ count: number; tuples: Tuple[] }> {
  let tuples: Tuple[] = [];
  for (const tuple of source) {
    if (tuples.push(tuple) < TUPLES_A_BATCH) continue;
    yield { count: tuples.length, tuples };
    tuples = [];
  }
  yield { count: tuples.length, tuples };
}

/** How generated code will be given a loader's records. */
export function shapeOf(loader: Loader, record: Reading['record']): 'lines' | 'columns' | 'tuples' {
  return loader.kind === 'lines' ? 'lines' : loader.columns && record.fields ? 'columns' : 'tuples';
}

export function recordReader(loader: Loader, reading: Reading): RecordReader {
  if (loader.kind === 'lines')
    return new LineReader(reading.record.delimiter ?? loader.delimiter, reading, loader.open);
  if (loader.columns && shapeOf(loader, reading.record) === 'columns') return new ColumnReader(loader.columns(reading));
  const read = loader.tuples?.(reading);
  if (read === undefined) throw new Error('a loader of open records must read tuples');
  return new BatchReader((split) => inBatches(read(split)));
}
