import { PigError } from '../diagnostics/diagnostic.ts';

export const TAB = 9;
export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;

/** One ASCII character, or an escape that the script's own quoting has left: `\t`, `\xNN` or `\uNNNN`. */
export function parseDelimiter(text: string | undefined): number {
  if (text === undefined || text === '\\t') return TAB;
  const [, hex, decimal] = /^\\(?:x([\da-fA-F]+)|u(\d+))$/.exec(text) ?? [];
  const code = hex ? Number.parseInt(hex, 16) : decimal ? Number(decimal) : text.length === 1 ? text.charCodeAt(0) : -1;
  if (code >= 0 && code < 256) return code;
  throw new PigError('bad-delimiter', `the delimiter must be a single byte, but it is '${text}'`, {
    hint: "load with TextLoader and use STRSPLIT for a longer one; write a control character as '\\u0001'",
  });
}
