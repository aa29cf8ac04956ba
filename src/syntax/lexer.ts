import { commentEnd, matchAt, quotedEnd, skipBlank } from './scan.ts';

export interface Token {
  /** A `command` is in backticks. The lexer never fails: the parser explains an `unclosed` token or a stray symbol. */
  readonly kind: 'word' | 'number' | 'position' | 'string' | 'command' | 'symbol' | 'unclosed' | 'end';
  readonly text: string;
  /** What the parser matches on: a word in lower case, a symbol as it is, and otherwise nothing. */
  readonly key: string;
  readonly start: number;
  readonly end: number;
}

const PATTERNS: readonly (readonly [Token['kind'], RegExp])[] = [
  ['word', /[a-z]\w*(?:::[a-z]\w*)*/iy],
  ['number', /(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:e[+-]?\d+)?(?:bd|bi|l|f)?/iy],
  ['position', /\$\d+/y],
  ['symbol', /==|!=|<=|>=|=>|\.\.|<>|&&|\|\||::|\\(?:de|[deiq])\b|./suy],
];

/** The first token at or after an offset. Tokens are made on demand, because Grunt's commands read raw words. */
export function tokenAt(text: string, offset: number): Token {
  const start = skipBlank(text, offset);
  const token = (kind: Token['kind'], end: number): Token => {
    const image = text.slice(start, end);
    return { kind, text: image, key: kind === 'word' || kind === 'symbol' ? image.toLowerCase() : '', start, end };
  };
  if (text[start] === "'" || text[start] === '`') {
    const end = quotedEnd(text, start);
    return end < 0 ? token('unclosed', text.length) : token(text[start] === "'" ? 'string' : 'command', end);
  }
  if (commentEnd(text, start) < 0) return token('unclosed', text.length);
  for (const [kind, pattern] of PATTERNS) {
    const { length } = matchAt(pattern, text, start);
    if (length > 0) return token(kind, start + length);
  }
  return token('end', start);
}

/** Words that cannot be names. CUBE, RANK, IN, WHEN, THEN, ELSE and END are keywords too, but they can. */
const RESERVED = new Set(
  `all and as asc assert bag bigdecimal biginteger boolean by bytearray cache case chararray cogroup cross datetime
  define desc distinct double eq false filter flatten float foreach full generate group gt gte if import inner input
  int into is join left limit load long lt lte map mapreduce matches neq not null onschema or order otherwise outer
  output parallel partition right sample ship split stderr stdin stdout store stream through true tuple union
  using`.split(/\s+/),
);

export function isName(token: Token): boolean {
  return token.kind === 'word' && !RESERVED.has(token.key);
}
