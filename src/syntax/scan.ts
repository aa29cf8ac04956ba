/** What a sticky pattern matches at an offset, or the empty string. */
export function matchAt(pattern: RegExp, text: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? '';
}

/** The offset just past the quote that closes the one at `start`, or -1. A backslash escapes, except in backticks. */
export function quotedEnd(text: string, start: number): number {
  const quote = text[start];
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === quote) return at + 1;
    if (text[at] === '\\' && quote !== '`') at++;
  }
  return -1;
}

export function lineEnd(text: string, offset: number): number {
  return offset + matchAt(/[^\r\n]*/y, text, offset).length;
}

/** The offset just past a comment at `start`: `start` if there is none, and -1 if it is never closed. */
export function commentEnd(text: string, start: number): number {
  if (text.startsWith('--', start) || text.startsWith('#!', start)) return lineEnd(text, start);
  if (!text.startsWith('/*', start)) return start;
  const close = text.indexOf('*/', start + 2);
  return close < 0 ? -1 : close + 2;
}

/** Skips what `blank` matches, and closed comments. */
export function skipBlank(text: string, start: number, blank: RegExp = /\s*/y): number {
  for (let at = start; ; ) {
    at += matchAt(blank, text, at).length;
    const end = commentEnd(text, at);
    if (end <= at) return at;
    at = end;
  }
}

/** The offset just past the brace that closes the one at `start`, or -1. */
export function blockEnd(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at >= 0 && at < text.length; ) {
    const character = text[at];
    if (character === '{') depth++;
    if (character === '}' && --depth === 0) return at + 1;
    const end = character === "'" || character === '`' ? quotedEnd(text, at) : commentEnd(text, at);
    at = end === at ? at + 1 : end;
  }
  return -1;
}
