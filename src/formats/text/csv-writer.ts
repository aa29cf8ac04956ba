import { kernels, u8 } from '../../runtime/heap.ts';
import { printDouble, printFloat, printLong } from '../../runtime/printing.ts';
import type { Region } from '../../runtime/region.ts';
import { putText } from '../../runtime/scratch.ts';
import { BYTEARRAY, type Type } from '../../values/types.ts';
import type { Long, Value } from '../../values/value.ts';
import type { Storer } from '../definition.ts';
import { headerNames, javaPrinter } from './java-text.ts';
import { appendText, lineWriter } from './line-writer.ts';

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

function escaper({ delimiter, quotesLineBreaks, lineEnds }: CsvStyle): (text: string) => string {
  const separator = String.fromCharCode(delimiter);
  return (text) => {
    const hasLineFeed = text.includes('\n');
    const hasQuote = text.includes('"');
    const isQuoted = hasQuote || text.includes(separator) || (quotesLineBreaks && (hasLineFeed || text.includes('\r')));
    const field = isQuoted ? `"${hasQuote ? text.replaceAll('"', '""') : text}"` : text;
    if (!hasLineFeed || lineEnds === 'NOCHANGE') return field;
    return lineEnds === 'UNIX' ? field.replaceAll('\r\n', '\n') : field.replace(/([^\r])\n/g, '$1\r\n');
  };
}

/** Most text needs no escaping, and is copied while that is checked. */
function fieldWriters(style: CsvStyle): (type: Type) => FieldWriter {
  const escaped = escaper(style);
  const isPlain = new Uint8Array(256).fill(1, 0, 128);
  for (const byte of [style.delimiter, 0x22, 0x0a, 0x0d]) isPlain[byte] = 0;

  const writeText = (region: Region, text: string): void => {
    const { length } = text;
    const start = region.reserve(length * 3);
    const end = putText(start, text);
    let at = start;
    while (at < end && isPlain[u8[at]] === 1) at++;
    if (at === end) region.at = end;
    else appendText(region, escaped(text));
  };
  const copiesPlainly = (region: Region, bytes: Uint8Array): boolean => {
    const start = region.reserve(bytes.length);
    for (let index = 0; index < bytes.length; index++) {
      if (isPlain[bytes[index]] === 0) return false;
      u8[start + index] = bytes[index];
    }
    region.at = start + bytes.length;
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
      if (!(value instanceof Uint8Array && copiesPlainly(region, value))) writeText(region, print(value));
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
