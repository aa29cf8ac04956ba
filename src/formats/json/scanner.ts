import { putCharSet } from '../../runtime/char-sets.ts';
import { i32, kernels, u8, view } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import { textAt } from '../../runtime/scratch.ts';
import { LINE_FEED, TAB } from '../delimiter.ts';
import { BACKSLASH, escapeLength, putUnescaped } from './escapes.ts';

// The kinds of token.
export const MALFORMED = 0;
export const NULL = 1;
export const TRUE = 2;
export const FALSE = 3;
export const WHOLE = 4;
export const FRACTION = 5;
export const STRING = 6;
export const ESCAPED = 7;
export const OBJECT = 8;
export const ARRAY = 9;

export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const COLON = 0x3a;
const OPEN_ARRAY = 0x5b;
export const CLOSE_ARRAY = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
const SPACE = 0x20;
const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LETTER_E = 0x65;
// Four letters, read as one little-endian number.
const NULL_WORD = 0x6c6c756e;
const TRUE_WORD = 0x65757274;
const FALS_WORD = 0x736c6166;
const AFTER_ALL = 0x7fffffff;

/** Looks at four bytes at a time. */
function digitsEnd(start: number): number {
  for (let at = start; ; at += 4) {
    const digits = view.getInt32(at, true) ^ 0x30303030;
    const others = ((digits + 0x76767676) | digits) & 0x80808080;
    if (others !== 0) return at + ((31 - Math.clz32(others & -others)) >> 3);
  }
}

/** Cuts one line of JSON in the heap into tokens. The line feed after it stops every loop. */
export class Scanner {
  /** The place after the last token. */
  at = 0;
  lineEnd = 0;
  /** The last token's text, which for a string is inside the quotes. */
  start = 0;
  end = 0;
  /** Where the next string is unescaped. Moving it to `end` keeps the last one until the next chunk. */
  spare = 0;
  /** The index in `i32` of a nearby entry in the list of backslashes and control characters. */
  private special = 0;
  private readonly strict: boolean;
  private readonly specialSet: number;
  private readonly specials = new Region();
  private readonly unescaped = new Region();

  /** Unless it is `strict`, it lets in control characters in strings, and zeros before numbers. */
  constructor(strict: boolean) {
    this.strict = strict;
    const controls = Array.from({ length: strict ? SPACE : 0 }, (_, code) => code).filter((code) => code !== LINE_FEED);
    this.specialSet = putCharSet(new Region().reuse(16), String.fromCharCode(BACKSLASH, ...controls));
  }

  beginChunk(start: number, end: number): void {
    const list = this.specials.reuse((end - start + 80) * 4);
    i32[list >> 2] = 0;
    i32[kernels.findAll(start, end, this.specialSet, list + 4) >> 2] = AFTER_ALL;
    this.special = (list >> 2) + 1;
    this.spare = this.unescaped.reuse(end - start);
  }

  /** Moves past any space, and gives the next byte. */
  peek(): number {
    while (u8[this.at] === SPACE || u8[this.at] === TAB) this.at++;
    return u8[this.at];
  }

  take(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.at++;
    return true;
  }

  /** Reads a scalar, or the bracket that opens anything else. */
  token(): number {
    const { at } = this;
    const first = u8[at];
    if (first === QUOTE) return this.string(at + 1);
    this.start = at;
    const isNumber = (first - ZERO) >>> 0 < 10 || first === MINUS;
    return isNumber ? this.number(first === MINUS ? at + 1 : at) : this.otherToken(first);
  }

  /** Reads a whole value. Of what is inside brackets, only the strings are checked. */
  value(): number {
    const kind = this.token();
    return kind < OBJECT || this.skipInside() ? kind : MALFORMED;
  }

  /** Replaces the last token's text, which is `ESCAPED`, with what it stands for. */
  unescape(): void {
    this.end = putUnescaped(this.spare, this.start, this.end);
    this.start = this.spare;
  }

  text(kind: number): string {
    if (kind === ESCAPED) this.unescape();
    return textAt(this.start, this.end);
  }

  private otherToken(first: number): number {
    const word = view.getInt32(this.at, true);
    if (word === NULL_WORD) return this.fixed(4, NULL);
    if (word === TRUE_WORD) return this.fixed(4, TRUE);
    if (word === FALS_WORD && u8[this.at + 4] === LETTER_E) return this.fixed(5, FALSE);
    if (first === OPEN_OBJECT) return this.fixed(1, OBJECT);
    if (first === OPEN_ARRAY) return this.fixed(1, ARRAY);
    return this.peek() === first ? MALFORMED : this.token();
  }

  private fixed(length: number, kind: number): number {
    this.at = this.end = this.at + length;
    return kind;
  }

  private number(digits: number): number {
    let kind = WHOLE;
    let at = digitsEnd(digits);
    if (at === digits || (u8[digits] === ZERO && at > digits + 1 && this.strict)) return MALFORMED;
    if (u8[at] === POINT) {
      const fraction = at + 1;
      at = digitsEnd(fraction);
      kind = at > fraction ? FRACTION : MALFORMED;
    }
    if ((u8[at] | 0x20) === LETTER_E && kind !== MALFORMED) {
      const exponent = u8[at + 1] === MINUS || u8[at + 1] === PLUS ? at + 2 : at + 1;
      at = digitsEnd(exponent);
      kind = at > exponent ? FRACTION : MALFORMED;
    }
    this.at = this.end = at;
    return kind;
  }

  private string(start: number): number {
    const end = kernels.findByte(start, this.lineEnd, QUOTE);
    this.start = start;
    this.end = end;
    this.at = end + 1;
    const { special } = this;
    return end < i32[special] && start > i32[special - 1] && end < this.lineEnd ? STRING : this.specialString();
  }

  private specialString(): number {
    const { start, lineEnd } = this;
    let { special, end } = this;
    while (i32[special] < start) special++;
    while (i32[special - 1] >= start) special--;
    let kind = STRING;
    while (i32[special] < end && kind !== MALFORMED) {
      const place = i32[special++];
      const after = place + escapeLength(place);
      kind = after > place ? ESCAPED : MALFORMED;
      if (i32[special] < after) special++;
      if (after > end) end = kernels.findByte(after, lineEnd, QUOTE);
    }
    this.special = special;
    this.end = end;
    this.at = Math.min(end + 1, lineEnd);
    return end < lineEnd ? kind : MALFORMED;
  }

  private skipInside(): boolean {
    const { start, lineEnd } = this;
    let { at } = this;
    for (let depth = 1; depth > 0; ) {
      if (at >= lineEnd) return false;
      const byte = u8[at++];
      if (byte === QUOTE) {
        if (this.string(at) === MALFORMED) return false;
        at = this.at;
      } else if ((byte | 0x20) === OPEN_OBJECT) depth++;
      else if ((byte | 0x20) === CLOSE_OBJECT) depth--;
    }
    this.start = start;
    this.at = this.end = at;
    return true;
  }
}
