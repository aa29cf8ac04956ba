import { codePoint, type Scanner } from './scanner.ts';

const CONTROL_ESCAPES: Readonly<Record<string, number>> = { a: 7, e: 27, f: 12, n: 10, r: 13, t: 9 };
const HEX_DIGIT = /[\da-f]/i;
const LAST_ASCII_LETTER = 0x7a;
const LAST_CASED_LETTER = 0x1e943;

/** Reads the one character that a backslash and `letter` begin. */
export function readEscapedChar(scanner: Scanner, letter: string): number {
  switch (letter) {
    case '':
      return scanner.fail('it ends in a backslash');
    case '0': {
      const digits = scanner.take(/[0-7]/, /[0-3]/.test(scanner.peekRaw()) ? 3 : 2);
      return digits === '' ? scanner.fail("'\\0' needs octal digits") : Number.parseInt(digits, 8);
    }
    case 'c':
      return codePoint(scanner.nextRaw() || scanner.fail("'\\c' needs a letter")) ^ 0x40;
    case 'x':
      return scanner.accept('{') ? readBracedHex(scanner) : readHex(scanner, 2);
    case 'u':
      return readUtf16(scanner);
  }
  if (!/[a-zA-Z1-9]/.test(letter)) return codePoint(letter);
  return CONTROL_ESCAPES[letter] ?? scanner.fail(`'\\${letter}' has no meaning here`);
}

function readHex(scanner: Scanner, length: number): number {
  const digits = scanner.take(HEX_DIGIT, length);
  return digits.length === length ? Number.parseInt(digits, 16) : scanner.fail(`an escape needs ${length} hex digits`);
}

function readBracedHex(scanner: Scanner): number {
  const code = Number.parseInt(scanner.take(HEX_DIGIT), 16);
  return code <= 0x10ffff && scanner.accept('}') ? code : scanner.fail("'\\x{' needs a code point and '}'");
}

function readUtf16(scanner: Scanner): number {
  const unit = readHex(scanner, 4);
  const ahead = [0, 1, 2, 3].map((offset) => scanner.peekRaw(offset)).join('');
  if (unit < 0xd800 || unit > 0xdbff || !/^\\u[dD][c-fC-F]/.test(ahead)) return unit;
  scanner.take(/./, 2);
  return codePoint(String.fromCharCode(unit, readHex(scanner, 4)));
}

/** One character, as an atom. */
export function literal(scanner: Scanner, code: number): string {
  const others = otherCases(scanner, code, code);
  return others === '' ? spell(code) : `[${spell(code)}${others}]`;
}

/** A range of characters, as members of a class. */
export function range(scanner: Scanner, first: number, last: number): string {
  return (first === last ? spell(first) : `${spell(first)}-${spell(last)}`) + otherCases(scanner, first, last);
}

function spell(code: number): string {
  const char = String.fromCodePoint(code);
  return /\w/.test(char) ? char : `\\u{${code.toString(16)}}`;
}

/** JavaScript's `i` flag covers a whole pattern and all of Unicode, so `(?i)` is spelt out instead. */
function otherCases(scanner: Scanner, first: number, last: number): string {
  if (!scanner.has('i')) return '';
  const limit = scanner.has('u') ? LAST_CASED_LETTER : LAST_ASCII_LETTER;
  let others = '';
  for (let code = first; code <= Math.min(last, limit); code++) {
    const char = String.fromCodePoint(code);
    const upper = char.toUpperCase();
    for (const variant of [upper, char.toLowerCase(), upper.toLowerCase()]) {
      const other = codePoint(variant);
      if ((other < first || other > last) && variant.length === char.length) others += spell(other);
    }
  }
  return others;
}
