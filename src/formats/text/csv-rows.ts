import { putCharSet } from '../../runtime/char-sets.ts';
import { allocate, i32, kernels, u8 } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import { LINE_FEED } from '../delimiter.ts';
import type { Header } from './lines.ts';
import { ROWS_A_BATCH, type TextRows } from './text-rows.ts';

export const QUOTE = 0x22;
const SPACE = 0x20;

// How a field is written. The first two are also the number of bytes to cut from each side.
const PLAIN = 0;
const WRAPPED = 1;
const ESCAPED = 2;

export interface Dialect {
  readonly delimiter: number;
  /** A line break between quotes does not end the record. */
  readonly isMultiline: boolean;
  /** A line that ends in a delimiter has no field after it. */
  readonly dropsEmptyLast?: boolean;
}

/**
 * Cuts whole lines into records, a batch at a time. It lists rows and the marks between fields as `indexLines` does,
 * and changes the text only to unescape a field that is read.
 */
export class CsvRows implements TextRows {
  count = 0;
  clean = true;
  readonly firstRow = allocate((ROWS_A_BATCH + 1) * 4) >> 2;
  /** The rows of the batch that end inside quotes. */
  readonly unclosed: number[] = [];
  /** Where the next record begins, and on which line. */
  position = 0;
  line = 1;
  spansLines = false;
  private end = 0;
  private readonly dialect: Dialect;
  private readonly header: Header;
  private readonly characters = allocate(16);
  private readonly lines = new Int32Array(ROWS_A_BATCH);
  private readonly places = new Region();
  private readonly marks = new Region();
  private readonly forms = new Region();
  /** The index in `i32` of the next delimiter, quote or line feed. */
  private place = 0;
  /** Added to the index of the mark that begins a field, it gives the address of the field's form. */
  private toForm = 0;
  /** What `passQuotes` found. */
  private form = PLAIN;
  /** The end of the last line whose quotes were counted, and whether they pair up. */
  private countedTo = 0;
  private arePaired = false;

  constructor(dialect: Dialect, header: Header) {
    this.dialect = dialect;
    this.header = header;
    putCharSet(this.characters, `"\n${String.fromCharCode(dialect.delimiter)}`);
  }

  /** Takes text that ends in a line feed. */
  open(start: number, end: number): void {
    const places = this.places.reuse((end - start + 16) * 4);
    const { delimiter } = this.dialect;
    let last = places >> 2;
    if (delimiter < 128) last = kernels.findAll(start, end, this.characters, places) >> 2;
    else {
      for (let at = start; at < end; at++) {
        if (u8[at] === delimiter || u8[at] === QUOTE || u8[at] === LINE_FEED) i32[last++] = at;
      }
    }
    const most = last - (places >> 2) + 1;
    this.toForm = this.forms.reuse(most) - (this.marks.reuse(most * 4) >> 2);
    this.place = places >> 2;
    this.position = start;
    this.end = end;
    this.countedTo = 0;
  }

  /** Makes the next batch. False if no whole record is left. */
  next(): boolean {
    const { header, firstRow } = this;
    this.unclosed.length = 0;
    while (header.isAwaited || header.isAt(this.position, this.end)) {
      const start = this.position;
      if (this.cut(1) === 0) return false;
      if (header.isAwaited) header.take(start, i32[i32[firstRow + 1]]);
      this.unclosed.length = 0;
    }
    this.count = this.cut(ROWS_A_BATCH);
    return this.count > 0;
  }

  lineOf(row: number): number {
    return this.lines[row];
  }

  widthOf(row: number): number {
    const last = i32[this.firstRow + row + 1];
    const width = last - i32[this.firstRow + row];
    return this.dialect.dropsEmptyLast && i32[last - 1] + 1 === i32[last] ? width - 1 : width;
  }

  locate(row: number, field: number, slot: number): void {
    if (field >= this.widthOf(row)) {
      i32[slot] = i32[slot + 1] = 0;
      return;
    }
    const mark = i32[this.firstRow + row] + field;
    const form = u8[mark + this.toForm];
    const start = i32[mark] + 1;
    i32[slot] = form === ESCAPED ? start : start + form;
    i32[slot + 1] = form === ESCAPED ? this.unescape(start, i32[mark + 1]) : i32[mark + 1] - form;
  }

  /** Lists up to so many records, stopping before a repeat of the header, and gives their number. */
  private cut(most: number): number {
    const { end, firstRow, toForm, header, lines } = this;
    const { delimiter } = this.dialect;
    let { place, position: start } = this;
    let mark = this.marks.start >> 2;
    let count = 0;
    i32[mark] = start - 1;
    i32[firstRow] = mark;
    while (count < most && start < end && (count === 0 || !header.isAt(start, end))) {
      lines[count] = this.line;
      for (;;) {
        let at = i32[place];
        let form = PLAIN;
        let byte = u8[at];
        if (byte === QUOTE) {
          let close = place + 1;
          let inner = u8[i32[close]];
          while (inner === delimiter) inner = u8[i32[++close]];
          const after = i32[close] + 1;
          byte = u8[after];
          if (at === start && inner === QUOTE && (byte === delimiter || byte === LINE_FEED)) {
            place = close + 1;
            form = WRAPPED;
            at = after;
          } else {
            place = this.passQuotes(place, start, count);
            form = this.form;
            if (place === 0) {
              this.line = lines[count];
              this.end = this.position;
              return count;
            }
            at = i32[place];
            byte = u8[at];
          }
        }
        u8[mark + toForm] = form;
        i32[++mark] = at;
        start = at + 1;
        place++;
        if (byte === LINE_FEED) break;
      }
      i32[firstRow + ++count] = mark;
      this.line++;
      this.place = place;
      this.position = start;
    }
    return count;
  }

  /** From a field's first quote, finds the place that ends the field; or 0 if the text ends first. */
  private passQuotes(first: number, start: number, row: number): number {
    let place = first;
    if (!this.opensQuotation(first, start)) {
      while (u8[i32[place]] === QUOTE) place++;
      this.form = PLAIN;
      return place;
    }
    this.form = ESCAPED;
    for (let isInside = false; ; place++) {
      const byte = u8[i32[place]];
      if (byte === QUOTE) isInside = !isInside;
      else if (!isInside) return place;
      else if (byte !== LINE_FEED) continue;
      else if (!this.spansLines) {
        this.unclosed.push(row);
        return place;
      } else if (i32[place] + 1 === this.end) return 0;
      else this.line++;
    }
  }

  /** After other text, a quote that its line does not close is just a character, such as an inch mark. */
  private opensQuotation(first: number, start: number): boolean {
    let at = start;
    while (u8[at] === SPACE) at++;
    if (at === i32[first]) return true;
    // The end of a field that began on an earlier line is read as Pig reads it, and reported.
    const endsField = i32[first + 1] === i32[first] + 1 && u8[i32[first + 1]] !== QUOTE;
    if (endsField && !this.dialect.isMultiline) return true;
    if (i32[first] > this.countedTo) {
      let place = first;
      for (this.arePaired = true; u8[i32[place]] !== LINE_FEED; place++) {
        if (u8[i32[place]] === QUOTE) this.arePaired = !this.arePaired;
      }
      this.countedTo = i32[place];
    }
    return this.arePaired;
  }

  /** Drops the first quote and each closing one. A quote that opens again is the second of a pair, and stays. */
  private unescape(start: number, end: number): number {
    let to = start;
    for (let at = start, quotes = 0; at < end; at++) {
      const byte = u8[at];
      if (byte !== QUOTE) u8[to++] = byte;
      else if ((++quotes & 1) === 1 && quotes > 1) u8[to++] = QUOTE;
    }
    return to;
  }
}
