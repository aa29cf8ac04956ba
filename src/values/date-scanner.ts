import { MILLIS_PER_HOUR, MILLIS_PER_MINUTE } from './calendar.ts';

export const ZERO = 48;
export const PLUS = 43;
export const MINUS = 45;
export const COLON = 58;
export const DOT = 46;
export const LETTER_T = 84;
export const LETTER_Z = 90;
const COMMA = 44;
/** The bit that makes an ASCII letter lower case. */
export const LOWER_CASE = 32;
/** What a reader gives for text that it cannot read. It lies outside the range of every field and offset. */
export const MALFORMED = -0x40000000;

export const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;

/** The number in two bytes, or -1 if either is not a digit. */
function digitPair(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - ZERO;
  const units = bytes[at + 1] - ZERO;
  return (tens | units | (9 - tens) | (9 - units)) < 0 ? -1 : tens * 10 + units;
}

/** Reads the pieces that dates are made of, from UTF-8. One scanner serves any number of texts. */
export class DateScanner {
  bytes: Uint8Array = new Uint8Array(0);
  at = 0;
  end = 0;
  private readonly shortText = new Uint8Array(64);

  start(bytes: Uint8Array, start: number, end: number): this {
    if (this.bytes !== bytes) this.bytes = bytes;
    this.at = start;
    this.end = end;
    return this;
  }

  startText(text: string): this {
    const { shortText } = this;
    let size = 0;
    for (; size < text.length && size < shortText.length && text.charCodeAt(size) < 128; size++) {
      shortText[size] = text.charCodeAt(size);
    }
    if (size === text.length) return this.start(shortText, 0, size);
    const bytes = new TextEncoder().encode(text);
    return this.start(bytes, 0, bytes.length);
  }

  /** A byte that is not yet read, or 0 past the end. */
  peek(ahead: number): number {
    return this.at + ahead < this.end ? this.bytes[this.at + ahead] : 0;
  }

  take(byte: number): boolean {
    if (this.at >= this.end || this.bytes[this.at] !== byte) return false;
    this.at++;
    return true;
  }

  takeLetter(upperCase: number): boolean {
    return this.take(upperCase) || this.take(upperCase | LOWER_CASE);
  }

  takePoint(): boolean {
    return this.take(DOT) || this.take(COMMA);
  }

  /** A number of one digit or more, and of at most nine. */
  digits(most: number): number {
    const { bytes, at: first } = this;
    const limit = Math.min(this.end, first + most);
    let value = 0;
    let at = first;
    for (; at < limit; at++) {
      const digit = bytes[at] - ZERO;
      if (digit < 0 || digit > 9) break;
      value = (value * 10 + digit) | 0;
    }
    this.at = at;
    return at === first ? MALFORMED : value;
  }

  /** The same as `digits(2)`, without the loop. */
  twoDigits(): number {
    const value = this.at + 2 <= this.end ? digitPair(this.bytes, this.at) : -1;
    if (value < 0) return this.digits(1);
    this.at += 2;
    return value;
  }

  signed(most: number): number {
    const sign = this.peek(0);
    if (most > 1 && (sign === MINUS || sign === PLUS)) this.at++;
    const size = this.digits(most);
    return sign === MINUS && size !== MALFORMED ? 0 - size : size;
  }

  /** The digits after a decimal point, as a share of `unit` milliseconds. Each digit is cut to a tenth of one. */
  fraction(most: number, unit: number): number {
    const { bytes, at: first } = this;
    const limit = Math.min(this.end, first + most);
    let tenths = 0;
    let at = first;
    for (let weight = unit; at < limit && isDigit(bytes[at]); weight = (weight / 10) | 0) {
      tenths += (bytes[at++] - ZERO) * weight;
    }
    this.at = at;
    return at === first ? MALFORMED : (tenths / 10) | 0;
  }

  /** `Z`, `+02`, `-0330`, `+05:30` or a longer form with seconds, in milliseconds. */
  offset(): number {
    const sign = this.peek(0);
    if (sign !== PLUS && sign !== MINUS) return this.takeLetter(LETTER_Z) ? 0 : MALFORMED;
    this.at++;
    let size = this.offsetPart(23) * MILLIS_PER_HOUR;
    const separated = this.peek(0) === COLON;
    if (separated ? this.take(COLON) : isDigit(this.peek(0))) {
      size += this.offsetPart(59) * MILLIS_PER_MINUTE;
      if (separated ? this.take(COLON) : isDigit(this.peek(0))) {
        size += this.offsetPart(59) * 1000;
        if (separated ? this.takePoint() : isDigit(this.peek(0))) size += this.fraction(3, 1000);
      }
    }
    return size < 0 ? MALFORMED : (sign === MINUS ? 0 - size : size) | 0;
  }

  private offsetPart(largest: number): number {
    const value = this.at + 2 <= this.end ? digitPair(this.bytes, this.at) : -1;
    this.at += 2;
    return value >= 0 && value <= largest ? value : MALFORMED;
  }
}
