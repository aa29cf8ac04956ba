import { DateTime } from './datetime.ts';
import { Decimal } from './decimal.ts';
import {
  floatOfLoadedText,
  intOfChararray,
  intOfLoadedText,
  longOfChararray,
  longOfLoadedText,
  parseBigInteger,
  parseDouble,
  parseFloat32,
} from './parse-number.ts';
import type { SimpleType } from './types.ts';
import { decodeUtf8 } from './utf8.ts';
import type { Value } from './value.ts';

/** Reads the bytes from `start` to `end`, and keeps no hold on them. Null if they are malformed. */
export type SliceParser = (bytes: Uint8Array, start: number, end: number) => Value;

type Parsers = Readonly<Record<SimpleType['kind'], (text: string) => Value>>;

const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

export const CHARARRAY_PARSERS: Parsers = {
  boolean: parseBoolean,
  int: intOfChararray,
  long: longOfChararray,
  float: parseFloat32,
  double: parseDouble,
  biginteger: parseBigInteger,
  bigdecimal: (text) => Decimal.parse(text),
  datetime: (text) => DateTime.parse(text),
  chararray: (text) => text,
};

function parseBoolean(text: string): boolean | null {
  const lower = text.toLowerCase();
  return lower === 'true' ? true : lower === 'false' ? false : null;
}

/** Reads a loader's text as a value of a type with no parts. */
export function scalarParser(kind: SimpleType['kind'] | 'bytearray'): SliceParser {
  switch (kind) {
    case 'bytearray':
      return copyBytes;
    case 'chararray':
      return decodeUtf8;
    case 'datetime':
      return (bytes, start, end) => DateTime.parseBytes(bytes, start, end);
    case 'int':
      return (bytes, start, end) => {
        const plain = plainNumber(bytes, start, end);
        return Math.abs(plain) < 2 ** 31 ? plain | 0 : intOfLoadedText(decodeUtf8(bytes, start, end));
      };
    case 'long':
      return (bytes, start, end) => {
        const plain = plainNumber(bytes, start, end);
        return Number.isNaN(plain) ? longOfLoadedText(decodeUtf8(bytes, start, end)) : Math.trunc(plain) + 0;
      };
    case 'double':
      return (bytes, start, end) => {
        const plain = plainNumber(bytes, start, end);
        return Number.isNaN(plain) ? parseDouble(decodeUtf8(bytes, start, end)) : plain;
      };
    default: {
      const parse = kind === 'float' ? floatOfLoadedText : CHARARRAY_PARSERS[kind];
      return (bytes, start, end) => parse(decodeUtf8(bytes, start, end));
    }
  }
}

export function copyBytes(bytes: Uint8Array, start: number, end: number): Uint8Array {
  const copy = new Uint8Array(end - start);
  for (let at = start; at < end; at++) copy[at - start] = bytes[at];
  return copy;
}

/** The value of a short number such as `-12.5`, or NaN for any other text. One division of exact doubles is exact. */
function plainNumber(bytes: Uint8Array, start: number, end: number): number {
  const first = start < end && bytes[start] === MINUS ? start + 1 : start;
  if (first === end || end - first >= POWERS_OF_TEN.length) return Number.NaN;
  let digits = 0;
  let divisor = 0;
  for (let at = first; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (bytes[at] === POINT && divisor === 0 && at > first) divisor = POWERS_OF_TEN[end - at - 1];
    else return Number.NaN;
  }
  const size = divisor === 0 ? digits : digits / divisor;
  return first === start ? size : -size;
}
