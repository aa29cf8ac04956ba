import { PigError } from '../../diagnostics/diagnostic.ts';
import { searcherFor } from './compile.ts';
import { literalOf } from './split.ts';

const SPECIAL = /[\\$]/;
const REFERENCE = /\\(.?)|\$(?:(\d+)|\{([a-zA-Z][a-zA-Z\d]*)\})?/gs;

/** Java's `String.replaceAll`. As there, a malformed replacement throws only once something matches. */
export function replaceAll(text: string, pattern: string, replacement: string): string {
  return replace(text, pattern, replacement, true);
}

export function replaceFirst(text: string, pattern: string, replacement: string): string {
  return replace(text, pattern, replacement, false);
}

function replace(text: string, pattern: string, replacement: string, all: boolean): string {
  const plain = !SPECIAL.test(replacement);
  const literal = plain && all ? literalOf(pattern) : '';
  if (literal !== '') return text.replaceAll(literal, replacement);
  let result = '';
  let start = 0;
  searcherFor(pattern)(text, (match) => {
    result += text.slice(start, match.index) + (plain ? replacement : expand(replacement, match));
    start = match.index + match[0].length;
    return all;
  });
  return result + text.slice(start);
}

function expand(replacement: string, match: RegExpExecArray): string {
  return replacement.replace(REFERENCE, (whole, escaped?: string, digits?: string, name?: string) => {
    if (escaped) return escaped;
    if (name !== undefined && match.groups !== undefined && name in match.groups) return match.groups[name] ?? '';
    if (digits !== undefined && Number(digits[0]) < match.length) return numberedGroup(digits, match);
    const reason = whole === '\\' ? 'it ends in a backslash' : `'${whole}' names no group of the pattern`;
    throw new PigError('bad-replacement', `cannot use the replacement '${replacement}': ${reason}`, {
      hint: "for a dollar sign itself, write '\\\\$' in the script",
    });
  });
}

/** Takes as many digits as still name a group. The others are plain text. */
function numberedGroup(digits: string, match: RegExpExecArray): string {
  let length = 1;
  while (length < digits.length && Number(digits.slice(0, length + 1)) < match.length) length++;
  return (match[Number(digits.slice(0, length))] ?? '') + digits.slice(length);
}
