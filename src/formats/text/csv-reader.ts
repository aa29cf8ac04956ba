import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Example, Problem } from '../../diagnostics/troubles.ts';
import { heapBuffer, KB, MB } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import { promiseSteady } from '../../runtime/scratch.ts';
import type { Split } from '../../runtime/split.ts';
import { canSplit } from '../byte-source.ts';
import type { Loader, Reading } from '../definition.ts';
import { LineChecks, type Lines } from '../line-checks.ts';
import { LineReader } from '../line-reader.ts';
import { lineEnd, lineStart } from '../marked-lines.ts';
import { CsvRows, type Dialect } from './csv-rows.ts';
import { Header } from './lines.ts';
import { asColumns, asTuples, type RowSource, type TextRows, textRecord } from './text-rows.ts';

const MAX_RECORD = 64 * MB;
const EXAMPLE_BYTES = 4 * KB;
const UNCLOSED: Problem = {
  kind: 'record',
  message: 'a quote was never closed, so its field ran to the end of the line',
};
const UNCLOSED_ON_LINE: Problem = {
  kind: 'record',
  message: "a line ended inside quotes; if fields hold line breaks, use CSVExcelStorage with 'YES_MULTILINE'",
};

class CsvReader {
  private readonly dialect: Dialect;
  private readonly skipsHeader: boolean;
  private readonly reading: Reading;
  private readonly lines: LineReader;
  private readonly checks: LineChecks;
  private readonly header = new Header();
  private readonly rows: CsvRows;
  /** A record that its chunk did not finish, and the lines after it. */
  private readonly pending = new Region();
  private expectsNames = false;

  constructor(dialect: Dialect, skipsHeader: boolean, reading: Reading) {
    this.dialect = dialect;
    this.skipsHeader = skipsHeader;
    this.reading = reading;
    this.lines = new LineReader(undefined, reading);
    this.rows = new CsvRows(dialect, this.header);
    this.checks = new LineChecks(dialect.delimiter, {
      names: reading.names,
      report(problem: Problem, example?: () => Example, count?: number): void {
        // Quotes are understood here, and the line reader tells of the encoding.
        if (problem.kind !== 'quotes' && problem.kind !== 'utf16') reading.report(problem, example, count);
      },
    });
  }

  *read(split: Split): Generator<TextRows> {
    const { lines, rows, pending } = this;
    if (this.skipsHeader) this.header.begin(split, this.reading, lines);
    this.expectsNames = split.start === 0 && !this.skipsHeader;
    rows.line = 1;
    rows.spansLines = this.dialect.isMultiline;
    pending.clear();
    // Waiting for twice the text before another try keeps the time linear.
    let enough = 0;
    for (lines.open([split]); lines.next(); ) {
      let [start, end] = [lineStart(lines.firstRow), lineEnd(lines.endRow - 1) + 1];
      rows.clean = lines.clean && this.dialect.delimiter < 128 && (rows.clean || pending.length === 0);
      if (pending.length > 0) {
        pending.append(start, end);
        if (pending.length < enough) continue;
        [start, end] = [pending.start, pending.at];
      }
      yield* this.batches(split, start, end);
      this.hold(split, rows.position, end);
      enough = Math.min(pending.length * 2, MAX_RECORD);
    }
    if (pending.length === 0) return;
    yield* this.batches(split, pending.start, pending.at);
    rows.spansLines = false;
    yield* this.batches(split, rows.position, pending.at);
  }

  private hold(split: Split, start: number, end: number): void {
    if (end - start > MAX_RECORD) {
      const place = `line ${this.rows.line} of ${split.path}`;
      throw new PigError('unclosed-quote', `the record on ${place} is still in quotes after ${MAX_RECORD / MB} MB`, {
        hint: 'close the quote, or double it if it is part of the text',
      });
    }
    // The text may lie in `pending` itself, which then has room for it.
    const target = this.pending.reuse(end - start);
    heapBuffer.copyWithin(target, start, end);
    this.pending.at = target + end - start;
  }

  private *batches({ path, start: from }: Split, start: number, end: number): Generator<TextRows> {
    const { rows, checks } = this;
    const { firstRow } = rows;
    const exampleAt = (row: number): Example => ({
      text: heapBuffer.toString('utf8', lineStart(row), Math.min(lineEnd(row), lineStart(row) + EXAMPLE_BYTES)),
      place: { path, from, line: rows.lineOf(row - firstRow) },
    });
    const unclosed = this.dialect.isMultiline ? UNCLOSED : UNCLOSED_ON_LINE;
    for (rows.open(start, end); rows.next(); ) {
      const batch: Lines = { firstRow, endRow: firstRow + rows.count, exampleAt };
      if (this.expectsNames) checks.beginning(batch);
      this.expectsNames = false;
      checks.widths(batch);
      for (const row of rows.unclosed) this.reading.report(unclosed, () => exampleAt(firstRow + row));
      // Unescaping changes the text, so no string made for an earlier batch may be used again.
      promiseSteady(start, end, false);
      yield rows;
    }
  }
}

export function csvLoader(dialect: Dialect, skipsHeader: boolean): Loader {
  const source = (reading: Reading): RowSource => {
    const reader = new CsvReader(dialect, skipsHeader, reading);
    return (split) => reader.read(split);
  };
  return {
    kind: 'records',
    delimiter: dialect.delimiter,
    signature: ({ declared }) => ({ record: declared ? textRecord(declared.length) : { kind: 'tuple' } }),
    // Only the text before a line can tell whether it lies inside quotes.
    splits: (path) => !dialect.isMultiline && canSplit(path),
    columns: (reading) => asColumns(source(reading), reading),
    tuples: (reading) => asTuples(source(reading), reading),
  };
}
