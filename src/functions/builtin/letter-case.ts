import { u8 } from '../../runtime/heap.ts';
import { keep, scratchRoom, sliceOfText, textAt } from '../../runtime/scratch.ts';
import { BOOLEAN, CHARARRAY } from '../../values/types.ts';
import type { FunctionTable } from '../definition.ts';
import { ON_SLICES, scalar } from '../overloads.ts';
import { fromText } from './text.ts';

const UPPER_A = 65;
const LOWER_A = 97;
const LETTERS = 26;
const CASE_BIT = 32;
const ASCII_END = 128;

/** Flips the case of a byte if it is in the alphabet that begins at `first`. */
const flipped = (byte: number, first: number): number => ((byte - first) >>> 0 < LETTERS ? byte ^ CASE_BIT : byte);

function changeCase(start: number, end: number, first: number): number {
  let target = scratchRoom(end - start);
  for (let at = start; at < end; at++) {
    const byte = u8[at];
    if (byte >= ASCII_END) {
      const text = textAt(start, end);
      return sliceOfText(first === LOWER_A ? text.toUpperCase() : text.toLowerCase());
    }
    u8[target++] = flipped(byte, first);
  }
  return keep(target);
}

/** Java's `Character.toUpperCase`, which never makes one character into two. */
function upperUnit(unit: string): string {
  const upper = unit.toUpperCase();
  return upper.length === 1 ? upper : unit;
}

const lowerUnit = (unit: string): string => unit.toLowerCase().charAt(0);
const folded = (text: string): string => text.replace(/./gs, (unit) => lowerUnit(upperUnit(unit)));

function equalIgnoringCase(left: number, leftEnd: number, right: number, rightEnd: number): boolean {
  for (; left < leftEnd && right < rightEnd; left++, right++) {
    if ((u8[left] | u8[right]) >= ASCII_END) return folded(textAt(left, leftEnd)) === folded(textAt(right, rightEnd));
    if (flipped(u8[left], UPPER_A) !== flipped(u8[right], UPPER_A)) return false;
  }
  return left === leftEnd && right === rightEnd;
}

export const letterCase = (): FunctionTable => ({
  UPPER: fromText('Puts text in upper case.', (start, end) => changeCase(start, end, LOWER_A)),
  LOWER: fromText('Puts text in lower case.', (start, end) => changeCase(start, end, UPPER_A)),
  UCFIRST: scalar('Puts the first character in upper case.', {
    takes: { text: CHARARRAY },
    returns: CHARARRAY,
    run: (text: string): string => upperUnit(text.charAt(0)) + text.slice(1),
  }),
  LCFIRST: scalar('Puts the first character in lower case.', {
    takes: { text: CHARARRAY },
    returns: CHARARRAY,
    run: (text: string): string => lowerUnit(text.charAt(0)) + text.slice(1),
  }),
  EqualsIgnoreCase: scalar('Tells whether two texts are equal apart from case.', {
    takes: { left: CHARARRAY, right: CHARARRAY },
    returns: BOOLEAN,
    convention: ON_SLICES,
    run: equalIgnoringCase,
  }),
});
