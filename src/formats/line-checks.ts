import { isUtf8 } from 'node:buffer';
import type { Example, Problem } from '../diagnostics/troubles.ts';
import { heapBuffer, i32, u8 } from '../runtime/heap.ts';
import type { Reading } from './definition.ts';
import { lineEnd, lineStart } from './marked-lines.ts';

/** How gzip, bzip2, zstd, zip, Parquet, Avro and SequenceFile begin. */
const OTHER_FORMATS = /^(?:\p{Cc}\x8b|BZh\d1AY|\(\xb5\/\xfd|(?:PK|PAR1|Obj|SEQ)(?!\t)\p{Cc})/u;
const QUOTE = 0x22;
const SPREADSHEET_DELIMITERS = [0x2c, 0x3b];

/** A chunk of marked lines. */
export interface Lines {
  readonly firstRow: number;
  readonly endRow: number;
  exampleAt(row: number): Example;
}

const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The number of bytes that are not part of a character. */
function countStrayBytes(start: number, end: number): number {
  let stray = 0;
  for (let at = start; at < end; ) {
    const length = u8[at] < 0x80 ? 1 : Math.clz32(~(u8[at] << 24));
    const isWhole = u8[at] < 0x80 || (length > 1 && at + length <= end && isUtf8(u8.subarray(at, at + length)));
    stray += Number(!isWhole);
    at += isWhole ? length : 1;
  }
  return stray;
}

/** Looks for what the load report tells of a text file. */
export class LineChecks {
  private readonly delimiter: number | undefined;
  private readonly reading: Pick<Reading, 'names' | 'report'>;

  constructor(delimiter: number | undefined, reading: Pick<Reading, 'names' | 'report'>) {
    this.delimiter = delimiter;
    this.reading = reading;
  }

  widths(lines: Lines): void {
    const width = this.delimiter === undefined ? undefined : this.reading.names?.length;
    if (width === undefined) return;
    let shown = 0;
    let long = 0;
    for (let row = lines.firstRow, { endRow } = lines; row < endRow; row++) {
      const fields = i32[row + 1] - i32[row];
      if (fields === width) continue;
      // A schema often names only the first fields, and then every row is long.
      if (fields > width && shown >= 3) long++;
      else {
        const kind = fields > width ? 'long' : lineStart(row) === lineEnd(row) ? 'blank' : 'short';
        shown += Number(kind === 'long');
        this.report(kind, lines, row);
      }
    }
    if (long > 0) this.reading.report({ kind: 'long' }, undefined, long);
  }

  /** For a chunk that is known not to be all UTF-8. */
  encoding(lines: Lines): void {
    for (let row = lines.firstRow; row < lines.endRow; row++) {
      const stray = countStrayBytes(lineStart(row), lineEnd(row));
      if (stray > 0) this.report('not-utf8', lines, row, stray);
    }
  }

  /** For the chunk with which a file begins. */
  beginning(lines: Lines): void {
    const { firstRow, endRow } = lines;
    const start = lineStart(firstRow);
    const mark = (u8[start] << 8) | u8[start + 1];
    const isWide =
      lineEnd(firstRow) - start >= 6 &&
      [0, 1].some((odd) => [0, 2, 4].every((at) => u8[start + at + odd] === 0 && u8[start + at + 1 - odd] >= 32));
    if (isWide || (lineEnd(firstRow) - start >= 2 && (mark === 0xfffe || mark === 0xfeff)))
      this.report('utf16', lines, firstRow);
    if (OTHER_FORMATS.test(heapBuffer.toString('latin1', start, Math.min(start + 8, lineEnd(firstRow))))) {
      this.report('binary', lines, firstRow);
    }
    if (this.delimiter === undefined) return;
    const names = this.reading.names ?? [];
    const fields = names.length === 0 ? [] : lines.exampleAt(firstRow).text.split(String.fromCharCode(this.delimiter));
    const named = names.filter(
      (name, index) => name !== undefined && name.length > 1 && plain(name) === plain(fields[index] ?? ''),
    );
    if (named.length * 2 > names.length) this.report('header', lines, firstRow);
    if (!SPREADSHEET_DELIMITERS.includes(this.delimiter)) return;
    for (let row = firstRow; row < Math.min(endRow, firstRow + 20); row++) {
      for (let at = i32[row]; at < i32[row + 1]; at++) {
        if (u8[i32[at] + 1] !== QUOTE) continue;
        this.report('quotes', lines, row);
        return;
      }
    }
  }

  private report(kind: Exclude<Problem, { message: string }>['kind'], lines: Lines, row: number, count = 1): void {
    this.reading.report({ kind }, () => lines.exampleAt(row), count);
  }
}
