import { heapBuffer, kernels, u8 } from '../../runtime/heap.ts';
import { printDouble, printFloat, printLong } from '../../runtime/printing.ts';
import type { Region } from '../../runtime/region.ts';
import { putText } from '../../runtime/scratch.ts';
import { BYTEARRAY, type Type } from '../../values/types.ts';
import type { Long, Value } from '../../values/value.ts';
import type { Storer } from '../definition.ts';
import { CARRIAGE_RETURN, LINE_FEED } from '../delimiter.ts';
import { QUOTE } from './csv-rows.ts';
import { headerNames, javaPrinter } from './java-text.ts';
import { appendText, lineWriter } from './line-writer.ts';

// What a byte asks of the field that holds it.
const NEEDS_QUOTES = 1;
const IS_QUOTE = 2;
const IS_CHANGED = 4;
const NOT_ASCII = 8;

const NUMBER_BYTES = 64;
const NUMBER_CHARACTERS = /[\w.+-]/;

export interface CsvStyle {
  readonly delimiter: number;
  readonly quotesLineBreaks: boolean;
  readonly lineEnds: 'NOCHANGE' | 'UNIX' | 'WINDOWS';
  readonly writesHeader: boolean;
}

type FieldWriter = (region: Region, value: Value) => void;

const NUMBER_PRINTERS: Partial<Record<Type['kind'], (at: number, value: Value) => number>> = {
  int: (at, value) => kernels.putWhole(at, value as number),
  long: (at, value) => printLong(at, value as Long),
  float: (at, value) => printFloat(at, value as number),
  double: (at, value) => printDouble(at, value as number),
};

/** Puts text between quotes where it lies, doubling its own, and gives its new end. */
function quoteInPlace(start: number, end: number, hasQuotes: boolean): number {
  let last = end + 1;
  for (let at = start; hasQuotes && at < end; at++) last += Number(u8[at] === QUOTE);
  u8[last] = QUOTE;
  for (let at = end - 1, to = last - 1; at >= start; at--) {
    const byte = u8[at];
    u8[to--] = byte;
    if (byte === QUOTE) u8[to--] = QUOTE;
  }
  u8[start] = QUOTE;
  return last + 1;
}

/** As in Pig, a line feed that directly follows a changed one stays as it is. */
const withLineEnds = (field: string, lineEnds: CsvStyle['lineEnds']): string =>
  lineEnds === 'UNIX' ? field.replaceAll('\r\n', '\n') : field.replace(/([^\r])\n/g, '$1\r\n');

function fieldWriters(style: CsvStyle): (type: Type) => FieldWriter {
  const traits = new Uint8Array(256).fill(NOT_ASCII, 128);
  if (style.quotesLineBreaks) traits[CARRIAGE_RETURN] = traits[LINE_FEED] = NEEDS_QUOTES;
  if (style.lineEnds !== 'NOCHANGE') traits[LINE_FEED] |= IS_CHANGED;
  if (style.delimiter < 128) traits[style.delimiter] |= NEEDS_QUOTES;
  traits[QUOTE] = NEEDS_QUOTES | IS_QUOTE;

  /** Escapes a field that was just put at the region's end, where there is room for it to double. */
  const finish = (region: Region, end: number, found: number): void => {
    const start = region.at;
    const stop = found & NEEDS_QUOTES ? quoteInPlace(start, end, (found & IS_QUOTE) !== 0) : end;
    if (found & IS_CHANGED) appendText(region, withLineEnds(heapBuffer.toString('utf8', start, stop), style.lineEnds));
    else region.at = stop;
  };
  const writeText = (region: Region, text: string): void => {
    const { length } = text;
    const start = region.reserve(length * 3 + 2);
    let found = 0;
    for (let index = 0; index < length; index++) {
      const unit = text.charCodeAt(index);
      found |= unit < 128 ? traits[unit] : unit === style.delimiter ? NOT_ASCII | NEEDS_QUOTES : NOT_ASCII;
      u8[start + index] = unit;
    }
    finish(region, found & NOT_ASCII ? putText(start, text) : start + length, found);
  };
  /** Bytes past ASCII are left to be decoded, since what is not UTF-8 becomes U+FFFD. */
  const writesAscii = (region: Region, bytes: Uint8Array): boolean => {
    const start = region.reserve(bytes.length * 2 + 2);
    let found = 0;
    for (let index = 0; index < bytes.length; index++) {
      found |= traits[bytes[index]];
      u8[start + index] = bytes[index];
    }
    if (found & NOT_ASCII) return false;
    finish(region, start + bytes.length, found);
    return true;
  };

  return (type) => {
    const printNumber = NUMBER_PRINTERS[type.kind];
    if (printNumber && !NUMBER_CHARACTERS.test(String.fromCharCode(style.delimiter))) {
      return (region, value) => {
        region.at = printNumber(region.reserve(NUMBER_BYTES), value);
      };
    }
    if (type.kind === 'chararray') return (region, value) => writeText(region, value as string);
    const print = javaPrinter(type);
    return (region, value) => {
      if (!(value instanceof Uint8Array && writesAscii(region, value))) writeText(region, print(value));
    };
  };
}

export function csvStorer(style: CsvStyle): Storer {
  const { delimiter } = style;
  const lineEnd = style.lineEnds === 'WINDOWS' ? '\r\n' : '\n';
  return {
    kind: 'tuples',
    open(part, files) {
      const writerFor = fieldWriters(style);
      const declared = (part.tuple.fields ?? []).map(({ type }) => writerFor(type));
      const extra = writerFor(BYTEARRAY);
      const names = style.writesHeader && part.schema ? headerNames(part.schema) : undefined;
      const header = names && names.join(String.fromCharCode(delimiter)) + lineEnd;
      return lineWriter(part, files, header, (region, tuple) => {
        for (let index = 0; index < tuple.length; index++) {
          if (index > 0) {
            u8[region.reserve(1)] = delimiter;
            region.at++;
          }
          if (tuple[index] !== null) (index < declared.length ? declared[index] : extra)(region, tuple[index]);
        }
        appendText(region, lineEnd);
      });
    },
  };
}
