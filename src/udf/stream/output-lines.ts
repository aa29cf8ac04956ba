import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Example, Problem } from '../../diagnostics/troubles.ts';
import { sourceOf } from '../../formats/byte-source.ts';
import type { Reading } from '../../formats/definition.ts';
import { CARRIAGE_RETURN, LINE_FEED } from '../../formats/delimiter.ts';
import { LineReader, MAX_LINE } from '../../formats/line-reader.ts';
import { localFileSystem } from '../../fs/local.ts';
import { MB } from '../../runtime/heap.ts';
import { keepingSteady } from '../../runtime/scratch.ts';

/** It does not start at 0, since a command's output is not checked as the beginning of a file is. */
const SOME_LINES = { path: "the command's output", start: 1, end: 1, size: 1 };

function messageOf(kind: Problem['kind'], width: number | undefined): string {
  if (kind === 'not-utf8') return 'the command wrote a byte that is not UTF-8, which in a chararray becomes U+FFFD';
  if (kind === 'blank') return 'the command wrote a blank line, which became a row of nulls';
  return kind === 'short'
    ? `the command wrote a row of fewer than ${width} fields, and the missing ones are null`
    : 'the command wrote a row with more fields than AS names, and the extra ones were dropped';
}

/** Takes a command's output in pieces of any size, and has generated code scan its whole lines. */
export class OutputLines {
  readonly reader: LineReader;
  private readonly scan: () => void;
  private readonly report: (kind: Problem['kind'], example?: () => Example, count?: number) => void;
  /** The start of a line. */
  private held: Uint8Array[] = [];
  private heldBytes = 0;
  private rows = 0;
  private longRows = 0;

  constructor(delimiter: number, names: Reading['names'], report: Reading['report'], scan: () => void) {
    this.scan = scan;
    this.report = (kind, example, count) =>
      report(
        { kind: 'warned', message: messageOf(kind, names?.length) },
        example && (() => ({ text: example().text })),
        count,
      );
    const count: Reading['report'] = ({ kind }, example, times = 1) => {
      if (kind === 'long') this.longRows += times;
      else this.report(kind, example, times);
    };
    this.reader = new LineReader(delimiter, { files: localFileSystem, names, report: count }, () =>
      sourceOf(this.takeHeld()),
    );
  }

  add(bytes: Uint8Array): void {
    // A CR at the very end may be half of a CRLF.
    const end = bytes.lastIndexOf(LINE_FEED) + 1 || bytes.subarray(0, -1).lastIndexOf(CARRIAGE_RETURN) + 1;
    if (end > 0) {
      this.held.push(bytes.subarray(0, end));
      this.scanHeld();
    }
    if (end < bytes.length) this.held.push(new Uint8Array(bytes.subarray(end)));
    this.heldBytes += bytes.length - end;
    if (this.heldBytes > MAX_LINE) {
      throw new PigError('line-too-long', `the command wrote a line of more than ${MAX_LINE / MB} MB`, {
        hint: 'it must end each row with a line break',
      });
    }
  }

  /** The output has ended. */
  finish(): void {
    this.scanHeld();
    // A schema may name only the first fields.
    if (this.longRows > 0 && this.longRows < this.rows) this.report('long', undefined, this.longRows);
    this.rows = this.longRows = 0;
  }

  private *takeHeld(): Generator<Uint8Array> {
    this.heldBytes = 0;
    yield* this.held.splice(0);
  }

  private scanHeld(): void {
    const { reader } = this;
    reader.open([SOME_LINES]);
    keepingSteady(() => {
      while (reader.next()) this.scan();
    });
    this.rows += reader.records;
  }
}
