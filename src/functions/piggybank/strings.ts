import { PigError } from '../../diagnostics/diagnostic.ts';
import { u8 } from '../../runtime/heap.ts';
import { caster } from '../../values/cast.ts';
import { truncateToInt } from '../../values/long.ts';
import { javaMapOrder } from '../../values/map-order.ts';
import { javaTrim } from '../../values/parse-number.ts';
import { printer } from '../../values/print.ts';
import { CHARARRAY, DOUBLE, INT, LONG, type MapType, type Type } from '../../values/types.ts';
import { decodeUtf8 } from '../../values/utf8.ts';
import type { PigMap, Value } from '../../values/value.ts';
import { byLast } from '../builtin/arguments.ts';
import type { FunctionTable, Implementation, TaskContext } from '../definition.ts';
import { ON_SLICES, type Overload, scalar, TAKES_NULLS } from '../overloads.ts';
import { matcherFor, replaceAll } from '../regex/index.ts';
import { sameAs } from './reuse.ts';

/** Piggybank's own start, which is not FNV's offset basis. */
const FNV_START = 33554467;
const FNV_PRIME = 16777619;

function hashFnv(start: number, end: number): number {
  let hash = FNV_START;
  // Java's bytes are signed.
  for (let at = start; at < end; at++) hash = Math.imul(hash, FNV_PRIME) ^ ((u8[at] << 24) >> 24);
  return Math.abs(hash);
}

const WHOLE_HASH: Overload = { takes: { text: CHARARRAY }, returns: LONG, convention: ON_SLICES, run: hashFnv };
const BUCKET_HASH: Overload = {
  takes: { text: CHARARRAY, buckets: INT },
  returns: LONG,
  convention: ON_SLICES,
  run: (start: number, end: number, buckets: number) =>
    buckets > 0 ? hashFnv(start, end) % buckets : hashFnv(start, end),
};

/** Counts UTF-16 units: none for a continuation byte, and two for the first of four bytes. */
function length(start: number, end: number): number {
  let units = 0;
  for (let at = start; at < end; at++) {
    if ((u8[at] & 0xc0) !== 0x80) units += u8[at] >= 0xf0 ? 2 : 1;
  }
  return units;
}

function stuff(text: string | null, position: number | null, count: number | null, piece: string | null): Value {
  if (text === null || position === null || count === null) return null;
  const start = truncateToInt(position);
  const removed = truncateToInt(count);
  if (start < 0 || start >= text.length) {
    throw new PigError('bad-argument', `Stuff cannot start at ${start} in '${text}'`, {
      hint: 'the start counts from 0, and must be less than the length of the text',
    });
  }
  if (removed < 0) {
    throw new PigError('bad-argument', `Stuff cannot remove ${removed} characters from '${text}'`, {
      hint: 'the count must be 0 or more',
    });
  }
  return text.slice(0, start) + (piece ?? '') + text.slice(start + removed);
}

function replaceMulti(context: TaskContext, mapType: MapType): Implementation {
  const toText = caster(mapType.value, CHARARRAY);
  const ordered = byLast<PigMap, [string, Value][]>(javaMapOrder);
  return (text: string | null, replacements: PigMap | null): Value => {
    if (text === null || replacements === null || javaTrim(text) === '') return text;
    let result = text;
    try {
      for (const [pattern, value] of ordered(replacements)) {
        const replacement = value === null ? null : (toText(value) as string | null);
        if (replacement !== null) result = replaceAll(result, pattern, replacement);
        else if (replaceAll(result, pattern, '') !== result) return null;
      }
      return result;
    } catch (error) {
      if (!(error instanceof PigError)) throw error;
      context.warn('REPLACE_MULTI was given a malformed pattern or replacement');
      return null;
    }
  };
}

function linesOf(files: readonly Uint8Array[]): Set<string> {
  const lines = new Set<string>();
  for (const bytes of files) {
    const pieces = decodeUtf8(bytes).split(/\r\n?|\n/);
    if (pieces.at(-1) === '') pieces.pop();
    for (const line of pieces) lines.add(line);
  }
  return lines;
}

/** As in Pig, the files are those that the first call names. */
function lookupInFiles(context: TaskContext, type: Type): Implementation {
  const print = printer(type);
  let lines: Set<string> | undefined;
  return (value: Value, ...locations: string[]): number => {
    lines ??= linesOf(locations.flatMap((location) => context.readFiles(location)));
    return lines.has(print(value)) ? 1 : 0;
  };
}

export const strings = (): FunctionTable => ({
  INDEXOF: sameAs('INDEXOF'),
  LASTINDEXOF: sameAs('LAST_INDEX_OF'),
  LOWER: sameAs('LOWER'),
  LcFirst: sameAs('LCFIRST'),
  REPLACE: sameAs('REPLACE'),
  RegexExtract: sameAs('REGEX_EXTRACT'),
  RegexExtractAll: sameAs('REGEX_EXTRACT_ALL'),
  SUBSTRING: sameAs('SUBSTRING'),
  Split: sameAs('STRSPLIT'),
  Trim: sameAs('TRIM'),
  UPPER: sameAs('UPPER'),
  UcFirst: sameAs('UCFIRST'),
  HashFNV: scalar('Gives a 32-bit FNV hash of text, or its remainder by a number of buckets.', WHOLE_HASH, BUCKET_HASH),
  HashFNV1: scalar('Does the same as HashFNV with one argument.', WHOLE_HASH),
  HashFNV2: scalar('Does the same as HashFNV with two arguments.', BUCKET_HASH),
  LENGTH: scalar('Counts the UTF-16 units of text.', {
    takes: { text: CHARARRAY },
    returns: INT,
    convention: ON_SLICES,
    run: length,
  }),
  LookupInFiles: scalar('Gives 1 if a value is a line of one of the files, and otherwise 0.', {
    takes: { value: 'any', file: CHARARRAY },
    repeats: true,
    returns: INT,
    create: (context, _call, [type]) => lookupInFiles(context, type),
  }),
  REPLACE_MULTI: scalar("Replaces the matches of each of a map's keys, as a regular expression, with its value.", {
    takes: { text: CHARARRAY, replacements: 'map' },
    returns: CHARARRAY,
    convention: TAKES_NULLS,
    create: (context, _call, takes) => replaceMulti(context, takes[1] as MapType),
  }),
  RegexMatch: scalar('Gives 1 if the whole text matches a regular expression, and otherwise 0.', {
    takes: { text: CHARARRAY, pattern: CHARARRAY },
    returns: INT,
    run: (text: string, pattern: string) => (matcherFor(pattern, 'field')(text) ? 1 : 0),
  }),
  Reverse: scalar('Reverses the characters of text.', {
    takes: { text: CHARARRAY },
    returns: CHARARRAY,
    run: (text: string) => [...text].reverse().join(''),
  }),
  Stuff: scalar('Removes a number of characters from a position in text, and puts other text there.', {
    takes: { text: CHARARRAY, start: DOUBLE, count: DOUBLE, replacement: CHARARRAY },
    returns: CHARARRAY,
    convention: TAKES_NULLS,
    run: stuff,
  }),
});
