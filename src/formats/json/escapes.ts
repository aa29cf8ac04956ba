import { kernels, u8 } from '../../runtime/heap.ts';
import { putText } from '../../runtime/scratch.ts';

export const BACKSLASH = 0x5c;
const LETTER_U = 0x75;
/** The letters that may follow a backslash, and what each stands for. */
const LETTERS = '"\\/nrtbf';
const MEANINGS = '"\\/\n\r\t\b\f';

/** Negative if there are not four hexadecimal digits. */
function hexAt(start: number): number {
  let unit = 0;
  for (let at = start; at < start + 4; at++) {
    const digit = u8[at] - 0x30;
    const letter = (u8[at] | 0x20) - 0x61;
    unit = (unit << 4) | (digit >>> 0 < 10 ? digit : letter >>> 0 < 6 ? letter + 10 : -1);
  }
  return unit;
}

function meaningOf(letter: number): number {
  for (let index = 0; index < LETTERS.length; index++) {
    if (LETTERS.charCodeAt(index) === letter) return MEANINGS.charCodeAt(index);
  }
  return 0;
}

/** Zero if no escape is there. */
export function escapeLength(at: number): number {
  if (u8[at] !== BACKSLASH) return 0;
  if (u8[at + 1] === LETTER_U) return hexAt(at + 2) < 0 ? 0 : 6;
  return meaningOf(u8[at + 1]) === 0 ? 0 : 2;
}

/** The escapes must be well formed. Half of a surrogate pair becomes `?`, as Java writes it. */
export function putUnescaped(target: number, start: number, end: number): number {
  let to = target;
  for (let at = start; ; ) {
    const next = kernels.findByte(at, end, BACKSLASH);
    to = kernels.copyBytes(to, at, next);
    if (next === end) return to;
    if (u8[next + 1] !== LETTER_U) {
      u8[to++] = meaningOf(u8[next + 1]);
      at = next + 2;
      continue;
    }
    const unit = hexAt(next + 2);
    at = next + 6;
    const low = unit >> 10 === 0x36 && u8[at] === BACKSLASH && u8[at + 1] === LETTER_U ? hexAt(at + 2) : 0;
    if (low >> 10 === 0x37) {
      to = putText(to, String.fromCharCode(unit, low));
      at += 6;
    } else to = putText(to, unit >> 11 === 0x1b ? '?' : String.fromCharCode(unit));
  }
}

function escaped(char: string): string {
  const letter = LETTERS[MEANINGS.indexOf(char)];
  return `\\${letter ?? `u${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`}`;
}

/** A JSON string, in which the characters that a global pattern matches are escaped. */
export function quoted(text: string, unsafe: RegExp): string {
  return `"${text.replace(unsafe, escaped)}"`;
}
