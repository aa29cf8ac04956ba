import { i32 } from '../../runtime/heap.ts';
import type { Split } from '../../runtime/split.ts';
import type { ColumnBatch, Reading } from '../definition.ts';
import { LineReader } from '../line-reader.ts';
import type { Scanner } from './scanner.ts';

/** Steps a scanner through the lines of splits. */
export class JsonLines {
  readonly reader: LineReader;
  private readonly scanner: Scanner;
  private readonly reading: Reading;

  constructor(scanner: Scanner, reading: Reading) {
    this.reader = new LineReader(undefined, reading);
    this.scanner = scanner;
    this.reading = reading;
  }

  *batches(split: Split, readChunk: () => ColumnBatch): Generator<ColumnBatch> {
    const { reader } = this;
    reader.open([split]);
    while (reader.next()) {
      this.scanner.beginChunk(i32[i32[reader.firstRow]] + 1, i32[i32[reader.endRow]]);
      yield readChunk();
    }
  }

  begin(row: number): void {
    this.scanner.at = i32[i32[row]] + 1;
    this.scanner.lineEnd = i32[i32[row + 1]];
  }

  report(row: number, message: string): void {
    this.reading.report({ kind: 'record', message }, () => this.reader.exampleAt(row));
  }
}
