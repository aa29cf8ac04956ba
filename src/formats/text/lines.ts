import { kernels, u8 } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import { textAt } from '../../runtime/scratch.ts';
import type { Split } from '../../runtime/split.ts';
import type { Reading } from '../definition.ts';
import { LINE_FEED } from '../delimiter.ts';
import type { LineReader } from '../line-reader.ts';
import { lineEnd, lineStart } from '../marked-lines.ts';

export const lineText = (row: number): string => textAt(lineStart(row), lineEnd(row));

/** The first record of the first file, which is skipped there and wherever it is repeated. Other files need not have it. */
export class Header {
  /** Its text is still to be taken from the first record. */
  isAwaited = false;
  private length = -1;
  private readonly text = new Region();

  /** Any split but the input's first reads the first line for itself. */
  begin(split: Split, { firstFile = split }: Reading, lines: LineReader): void {
    this.isAwaited = true;
    this.length = -1;
    if (split.start === 0 && split.path === firstFile.path) return;
    lines.open([{ path: firstFile.path, size: firstFile.size, start: 0, end: 1 }]);
    while (lines.next()) {
      if (this.isAwaited) this.take(lineStart(lines.firstRow), lineEnd(lines.firstRow));
    }
    this.isAwaited = false;
  }

  take(start: number, end: number): void {
    this.length = end - start;
    kernels.copyBytes(this.text.reuse(this.length), start, end);
    this.isAwaited = false;
  }

  /** Whether a repeat begins here, and has its line feed before `limit`. */
  isAt(start: number, limit: number): boolean {
    const { length } = this;
    return (
      length >= 0 &&
      start + length < limit &&
      u8[start + length] === LINE_FEED &&
      kernels.equalBytes(start, this.text.start, length) === 1
    );
  }
}
