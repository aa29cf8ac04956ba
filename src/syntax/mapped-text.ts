import type { Source, Span } from '../diagnostics/span.ts';
import type { CallSite, ExpandedSpan } from './macro-calls.ts';

interface Piece {
  /** Where the piece starts in the mapped text. */
  readonly at: number;
  readonly origin: Span;
  /** Whether it is the user's text itself, and not what a parameter there stands for. */
  readonly verbatim: boolean;
}

/** Text put together from pieces, each of which knows where the user wrote it. */
export class MappedText {
  text = '';
  /** The offsets, in rising order, at which a parameter with no value stands. */
  readonly gaps: number[] = [];
  private readonly pieces: Piece[] = [];
  private readonly home: ExpandedSpan;

  /** `home` stands in as the place of an empty text, and gives its `call` to every span. */
  constructor(home: ExpandedSpan) {
    this.home = home;
  }

  static of(source: Source): MappedText {
    const origin = { source, start: 0, end: source.text.length };
    const mapped = new MappedText(origin);
    mapped.add(source.text, origin, true);
    return mapped;
  }

  slice(start: number, end: number): MappedText {
    const part = new MappedText(this.span(start, end));
    part.copy(this, start, end);
    return part;
  }

  /** The same text, as the body of one macro call. */
  calledAt(call: CallSite): MappedText {
    const body = new MappedText({ ...this.home, call });
    body.copy(this, 0, this.text.length);
    return body;
  }

  copy(from: MappedText, start: number, end: number): void {
    for (let index = from.pieceAt(start), at = start; at < end; index++) {
      const stop = Math.min(end, from.pieces[index + 1]?.at ?? end);
      this.add(from.text.slice(at, stop), from.span(at, stop), from.pieces[index]?.verbatim ?? false);
      at = stop;
    }
  }

  insert(text: string, origin: Span): void {
    this.add(text, origin, false);
  }

  span(start: number, end: number): ExpandedSpan {
    const first = this.pieces[this.pieceAt(start)];
    const last = this.pieces[this.pieceAt(Math.max(start, end - 1))];
    if (!first || !last) return this.home;
    return {
      source: first.origin.source,
      start: first.origin.start + (first.verbatim ? start - first.at : 0),
      end: last.verbatim ? last.origin.start + end - last.at : last.origin.end,
      ...(this.home.call && { call: this.home.call }),
      ...(first === last && !first.verbatim && { parameter: true }),
    };
  }

  hasGap(start: number, end: number): boolean {
    const next = this.gaps[lastAtOrBefore(this.gaps.length, (index) => this.gaps[index], end - 1)];
    return next >= start && next < end;
  }

  private add(text: string, origin: Span, verbatim: boolean): void {
    if (text === '') return;
    this.pieces.push({ at: this.text.length, origin, verbatim });
    this.text += text;
  }

  private pieceAt(offset: number): number {
    return lastAtOrBefore(this.pieces.length, (index) => this.pieces[index].at, offset);
  }
}

/** The index of the last of some rising offsets that is not past `offset`, or else 0. */
function lastAtOrBefore(count: number, offsetOf: (index: number) => number, offset: number): number {
  let low = 0;
  let high = count - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (offsetOf(middle) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
