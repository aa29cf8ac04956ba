import { cached } from './cache.ts';
import { searcherFor } from './compile.ts';

const LITERAL = /^(?:[^\\.*+?|^$()[{]|\\[^a-zA-Z\d])+$/;

/** The text that a pattern stands for, or '' if it is more than plain text. */
export const literalOf = cached((pattern) => (LITERAL.test(pattern) ? pattern.replace(/\\(.)/gs, '$1') : ''));

/** Java's `String.split`. A positive limit caps the count of pieces, and 0 drops the empty ones at the end. */
export function split(text: string, pattern: string, limit = 0): string[] {
  const separator = limit > 0 ? '' : literalOf(pattern);
  const pieces = separator === '' ? splitAtMatches(text, pattern, limit) : splitAtText(text, separator);
  if (limit === 0 && pieces.length > 1) {
    while (pieces.at(-1) === '') pieces.pop();
  }
  return pieces;
}

/** Faster on a few pieces than `text.split`, which calls into the engine. */
function splitAtText(text: string, separator: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, start)) {
    pieces.push(text.slice(start, at));
    start = at + separator.length;
  }
  pieces.push(text.slice(start));
  return pieces;
}

function splitAtMatches(text: string, pattern: string, limit: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  searcherFor(pattern)(text, (match) => {
    if (pieces.length === limit - 1) return false;
    const end = match.index + match[0].length;
    // An empty match at the very start makes no piece.
    if (end > 0) pieces.push(text.slice(start, match.index));
    start = end;
    return true;
  });
  pieces.push(text.slice(start));
  return pieces;
}
