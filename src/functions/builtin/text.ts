import { kernels, u8 } from '../../runtime/heap.ts';
import { sliceOfText, sliceResult, textAt } from '../../runtime/scratch.ts';
import { BOOLEAN, CHARARRAY, INT } from '../../values/types.ts';
import type { FunctionDefinition, FunctionTable, Implementation, TaskContext } from '../definition.ts';
import { ON_SLICES, scalar } from '../overloads.ts';

const SPACE = 32;
const NULL_SLICE = -1;

/** A function from one text to another, on heap addresses. */
export function fromText(summary: string, run: (start: number, end: number) => number): FunctionDefinition {
  return scalar(summary, { takes: { text: CHARARRAY }, returns: CHARARRAY, convention: ON_SLICES, run });
}

/** The length of UTF-8 text in UTF-16 units. */
export function textLength(start: number, end: number): number {
  if (kernels.isAscii(start, end)) return end - start;
  let length = 0;
  for (let at = start; at < end; at++) length += u8[at] >= 0xf0 ? 2 : (u8[at] & 0xc0) === 0x80 ? 0 : 1;
  return length;
}

function trim(start: number, end: number): number {
  while (start < end && u8[start] <= SPACE) start++;
  while (start < end && u8[end - 1] <= SPACE) end--;
  return sliceResult(start, end);
}

function trimLeft(start: number, end: number): number {
  while (start < end && u8[start] === SPACE) start++;
  return sliceResult(start, end);
}

function trimRight(start: number, end: number): number {
  while (start < end && u8[end - 1] === SPACE) end--;
  return sliceResult(start, end);
}

function substring(context: TaskContext): Implementation {
  const outOfRange = (): number => {
    context.warn('SUBSTRING was given a start that is negative or past the end');
    return NULL_SLICE;
  };
  return (start: number, end: number, from: number, to: number): number => {
    const stop = Math.min(to, end - start);
    if (from < 0 || from > stop) return outOfRange();
    if (kernels.isAscii(start, start + stop)) return sliceResult(start + from, start + stop);
    const text = textAt(start, end);
    // Java writes half of a surrogate pair as a question mark.
    return from > text.length ? outOfRange() : sliceOfText(text.slice(from, to).replace(/\p{Cs}/gu, '?'));
  };
}

function holdsAt(at: number, part: number, partEnd: number): boolean {
  while (part < partEnd) if (u8[at++] !== u8[part++]) return false;
  return true;
}

function indexOf(start: number, end: number, part: number, partEnd: number, from = 0): number {
  const skipped = Math.max(0, Math.min(from, end - start));
  if (skipped > 0 && !kernels.isAscii(start, start + skipped))
    return textAt(start, end).indexOf(textAt(part, partEnd), from);
  const last = end - (partEnd - part);
  for (let at = start + skipped; at <= last; at++) if (holdsAt(at, part, partEnd)) return textLength(start, at);
  return -1;
}

function lastIndexOf(start: number, end: number, part: number, partEnd: number): number {
  for (let at = end - (partEnd - part); at >= start; at--) if (holdsAt(at, part, partEnd)) return textLength(start, at);
  return -1;
}

const TEXT_AND_PART = { text: CHARARRAY, part: CHARARRAY };

export const text = (): FunctionTable => ({
  TRIM: fromText('Strips spaces and control characters from both ends.', trim),
  LTRIM: fromText('Strips spaces from the start.', trimLeft),
  RTRIM: fromText('Strips spaces from the end.', trimRight),
  SUBSTRING: scalar(
    'Gives the characters from `start` up to but not including `stop`, counting from 0. A bad `start` gives null.',
    { takes: { text: CHARARRAY, start: INT, stop: INT }, returns: CHARARRAY, convention: ON_SLICES, create: substring },
  ),
  INDEXOF: scalar(
    'Gives the position of the first occurrence of `part`, counting from 0, or -1.',
    { takes: TEXT_AND_PART, returns: INT, convention: ON_SLICES, run: indexOf },
    { takes: { ...TEXT_AND_PART, start: INT }, returns: INT, convention: ON_SLICES, run: indexOf },
  ),
  LAST_INDEX_OF: scalar('Gives the position of the last occurrence of `part`, counting from 0, or -1.', {
    takes: TEXT_AND_PART,
    returns: INT,
    convention: ON_SLICES,
    run: lastIndexOf,
  }),
  STARTSWITH: scalar('Tells whether text starts with `part`.', {
    takes: TEXT_AND_PART,
    returns: BOOLEAN,
    convention: ON_SLICES,
    run: (start: number, end: number, part: number, partEnd: number): boolean =>
      partEnd - part <= end - start && holdsAt(start, part, partEnd),
  }),
  ENDSWITH: scalar('Tells whether text ends with `part`.', {
    takes: TEXT_AND_PART,
    returns: BOOLEAN,
    convention: ON_SLICES,
    run: (start: number, end: number, part: number, partEnd: number): boolean =>
      partEnd - part <= end - start && holdsAt(end - (partEnd - part), part, partEnd),
  }),
});
