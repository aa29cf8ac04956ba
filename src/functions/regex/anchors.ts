import type { Scanner } from './scanner.ts';

// The translation never sets JavaScript's `m` flag, so `^` and `$` in it are the ends of the text.

const TERMINATORS = '\\n\\r\\x85\\u2028\\u2029';
const NOT_INSIDE_CRLF = '(?!(?<=\\r)\\n)';
/** Java 8's `\b` knows all letters, though its `\w` knows only ASCII. */
const WORD = '[\\p{L}\\p{Nd}\\p{Mn}_]';

const ANY_CHAR = '[\\s\\S]';

function terminators(scanner: Scanner): string {
  return scanner.has('d') ? '\\n' : TERMINATORS;
}

function betweenLines(scanner: Scanner): string {
  return scanner.has('d') ? '' : NOT_INSIDE_CRLF;
}

export function dot(scanner: Scanner): string {
  return scanner.has('s') ? ANY_CHAR : `[^${terminators(scanner)}]`;
}

export function lineStart(scanner: Scanner): string {
  return scanner.has('m') ? `(?<=^|[${terminators(scanner)}])${betweenLines(scanner)}(?!$)` : '^';
}

export function lineEnd(scanner: Scanner): string {
  return scanner.has('m') ? `(?=[${terminators(scanner)}]|$)${betweenLines(scanner)}` : lastLineEnd(scanner);
}

function lastLineEnd(scanner: Scanner): string {
  return scanner.has('d') ? '(?=\\n?$)' : `(?=(?:\\r\\n|[${TERMINATORS}])?$)${NOT_INSIDE_CRLF}`;
}

/** The anchor or line break that a backslash and `letter` stand for. Undefined for other escapes. */
export function anchorEscape(scanner: Scanner, letter: string): string | undefined {
  switch (letter) {
    case 'A':
    case 'G':
      return '^';
    case 'z':
      return '$';
    case 'Z':
      return lastLineEnd(scanner);
    case 'b':
      return `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`;
    case 'B':
      return `(?:(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD}))`;
    case 'R':
      return '(?:\\r\\n|(?!\\r\\n)[\\n-\\r\\x85\\u2028\\u2029])';
    default:
      return undefined;
  }
}
