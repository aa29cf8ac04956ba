import { isUtf8 } from 'node:buffer';
import { PigError } from '../diagnostics/diagnostic.ts';
import type { Example, Place } from '../diagnostics/troubles.ts';
import { fileSystem } from '../fs/files.ts';
import { statusOf } from '../fs/operations.ts';
import { heapBuffer, KB, kernels, MB, u8 } from '../runtime/heap.ts';
import { Region } from '../runtime/region.ts';
import { promiseSteady } from '../runtime/scratch.ts';
import type { Split } from '../runtime/split.ts';
import { type ByteSource, openLines } from './byte-source.ts';
import type { OpenLines, Reading } from './definition.ts';
import { CARRIAGE_RETURN, LINE_FEED } from './delimiter.ts';
import { LineChecks } from './line-checks.ts';
import { lineEnd, lineStart } from './marked-lines.ts';

const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
/** The text and its marks stay in the second-level cache. */
const CHUNK = 256 * KB;
const EXAMPLE_BYTES = 4 * KB;
export const MAX_LINE = 128 * MB;

/** Reads whole lines a chunk at a time, and marks their delimiters for generated code. See `indexLines`. */
export class LineReader {
  /** Indexes in `i32` of the chunk's rows. */
  firstRow = 0;
  endRow = 0;
  /** The chunk is all UTF-8. */
  clean = true;
  records = 0;
  private readonly delimiter: number;
  private readonly openSplit: (split: Split) => ByteSource;
  private readonly checks: LineChecks;
  private readonly text = new Region();
  private readonly marks = new Region();
  private readonly rows = new Region();
  private splits: Iterator<Split> = [].values();
  private split: Split | undefined;
  private source: ByteSource | undefined;
  /** The length of the lines that were last given out. The start of another may follow them. */
  private used = 0;
  private atStartOfFile = false;

  /** The lines of the split before this chunk. */
  private linesBefore = 0;

  constructor(
    delimiter: number | undefined,
    reading: Pick<Reading, 'files' | 'names' | 'report'>,
    open: OpenLines = openLines,
  ) {
    this.delimiter = delimiter ?? LINE_FEED;
    this.openSplit = (split) => open(split, reading.files, delimiter);
    this.checks = new LineChecks(delimiter, reading);
  }

  /** The line of a row within its split, from 1. */
  lineOf(row: number): number {
    return this.linesBefore + row - this.firstRow + 1;
  }

  placeOf(address: number): Place | undefined {
    let row = this.firstRow;
    while (row < this.endRow && lineEnd(row) < address) row++;
    return row < this.endRow && address >= lineStart(row) ? this.exampleAt(row).place : undefined;
  }

  exampleAt(row: number): Example {
    const start = lineStart(row);
    const text = heapBuffer.toString('utf8', start, Math.min(lineEnd(row), start + EXAMPLE_BYTES));
    return { text, place: this.split && { path: this.split.path, from: this.split.start, line: this.lineOf(row) } };
  }

  open(splits: readonly Split[]): void {
    this.splits = splits.values();
    this.records = 0;
  }

  /** Gives up what is left of the splits, so that others can be opened. */
  close(): void {
    this.source?.close();
    this.source = undefined;
    this.used = this.text.length;
    promiseSteady(0, 0, false);
  }

  next(): boolean {
    const { text } = this;
    promiseSteady(0, 0, false);
    this.linesBefore += this.endRow - this.firstRow;
    this.endRow = this.firstRow;
    for (;;) {
      u8.copyWithin(text.start, text.start + this.used, text.at);
      text.at -= this.used;
      this.used = 0;
      const source = this.source ?? this.openNext();
      if (source === undefined) return false;
      const end = this.fill(source);
      this.used = end - text.start;
      const start = this.atStartOfFile && this.hasByteOrderMark(end) ? text.start + BYTE_ORDER_MARK.length : text.start;
      const isBeginning = this.atStartOfFile;
      this.atStartOfFile = false;
      if (start === end) continue;
      const last = u8[end - 1];
      if (last === LINE_FEED || last === CARRIAGE_RETURN) this.index(start, end);
      else {
        u8[end] = LINE_FEED;
        this.index(start, end + 1);
      }
      if (isBeginning) this.checks.beginning(this);
      if (!this.clean && this.delimiter < 128) this.checks.encoding(this);
      this.checks.widths(this);
      return true;
    }
  }

  private openNext(): ByteSource | undefined {
    this.split = this.splits.next().value;
    this.source = this.split && this.openSplit(this.split);
    this.linesBefore = 0;
    this.atStartOfFile = this.split?.start === 0;
    return this.source;
  }

  private hasByteOrderMark(end: number): boolean {
    const { start } = this.text;
    return end - start >= BYTE_ORDER_MARK.length && BYTE_ORDER_MARK.every((byte, index) => u8[start + index] === byte);
  }

  /** Reads on until there is a whole line, and gives the end of the last one. */
  private fill(source: ByteSource): number {
    const { text } = this;
    for (;;) {
      // A long line goes straight to a buffer that it cannot outgrow.
      const count = source.read(text.reserve(text.length > 4 * CHUNK ? MAX_LINE + CHUNK - text.length : CHUNK), CHUNK);
      text.at += count;
      if (count < CHUNK) {
        source.close();
        this.source = undefined;
        return text.at;
      }
      // A CR that ends the chunk may be half of a CRLF.
      const from = u8[text.at - 1] === CARRIAGE_RETURN ? text.at - 2 : text.at - 1;
      for (let at = from, stop = Math.max(text.start, text.at - count - 1); at >= stop; at--) {
        if (u8[at] === LINE_FEED || u8[at] === CARRIAGE_RETURN) return at + 1;
      }
      if (text.length > MAX_LINE) {
        throw new PigError('line-too-long', `${this.split?.path} has a line of more than ${MAX_LINE / MB} MB`, {
          hint: 'check that it is a text file',
        });
      }
    }
  }

  private index(start: number, end: number): void {
    const marks = this.marks.reuse((this.mostMarks(start, end) + 8) * 4);
    // Only the last read can have brought line ends.
    const rows = this.rows.reuse((CHUNK + 8) * 4);
    let found = kernels.indexLines(start, end, this.delimiter, marks, rows);
    let stop = end;
    if (found & 2) {
      stop = kernels.unifyLineEnds(start, end);
      found = kernels.indexLines(start, stop, this.delimiter, marks, rows);
    }
    this.clean = (found & 1) === 0 || (this.delimiter < 128 && isUtf8(u8.subarray(start, stop)));
    promiseSteady(start, stop, (found & 1) === 0);
    this.firstRow = rows >> 2;
    this.endRow = this.firstRow + (found >> 2);
    this.records += found >> 2;
  }

  private mostMarks(start: number, end: number): number {
    if (end - start <= 4 * CHUNK) return end - start;
    let count = CHUNK;
    for (let at = start; at < end; at = kernels.findByte(at, end, this.delimiter) + 1) count++;
    return count;
  }
}

/** The number of a file's lines that begin before a byte. It is worked out only for a message. */
export function countLinesBefore(path: string, position: number): number {
  if (position === 0) return 0;
  const reader = new LineReader(undefined, { files: fileSystem, report: () => {} });
  reader.open([{ path, start: 0, end: position, size: statusOf(path)?.size ?? position }]);
  while (reader.next());
  return reader.records;
}
