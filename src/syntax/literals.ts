import type { NumericKind } from '../values/types.ts';
import type { Literal, Text } from './ast.ts';
import { refuseBoundText } from './bound-text.ts';
import type { Cursor } from './cursor.ts';
import type { Token } from './lexer.ts';

const ESCAPE = /\\(u[0-9a-f]{4}|.)/gis;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' };
const SUFFIXES: Readonly<Record<string, NumericKind>> = { l: 'long', f: 'float', bi: 'biginteger', bd: 'bigdecimal' };

function unescaped(token: Token): string {
  return token.text
    .slice(1, -1)
    .replace(ESCAPE, (_, code: string) =>
      code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPED[code] ?? code),
    );
}

function escapeHint(sequence: string): string {
  // Parameter substitution has already taken one backslash from before a dollar sign.
  if (sequence === '\\$') return 'for a dollar sign in a regular expression, write [$] or \\\\\\$';
  return `for a backslash, as in a regular expression, write \\${sequence}`;
}

/** Only the arguments of a loader, a storer or a DEFINE may run over several lines. */
export function parseString(cursor: Cursor, expected = 'a string in single quotes', multiline = false): Text {
  const ahead = cursor.peek();
  if (ahead.kind === 'string' && !multiline && /[\r\n]/.test(ahead.text)) cursor.refuseUnclosed(ahead);
  const token = cursor.take('string', expected);
  for (const { 0: sequence, index } of token.text.matchAll(ESCAPE)) {
    if (sequence.length > 2 || /[ntrbf\\'"]$/i.test(sequence)) continue;
    cursor.refuse(
      {
        code: 'unknown-escape',
        message: `a string cannot have the escape ${sequence}`,
        hint: escapeHint(sequence),
      },
      cursor.input.span(token.start + index, token.start + index + 2),
    );
  }
  return { value: unescaped(token), span: cursor.spanOf(token) };
}

/** Pig undoes escapes in backticks too. */
export function parseBackticks(cursor: Cursor): string {
  const token = cursor.take('command', 'a command in backticks');
  refuseBoundText(token.text, cursor.spanOf(token));
  return unescaped(token);
}

/** A number, with the minus sign before it if there is one. */
export function parseNumber(cursor: Cursor): Literal {
  const first = cursor.peek();
  const sign = cursor.accept('-') ? '-' : '';
  const written = cursor.take('number', 'a number').text.toLowerCase();
  const suffix = /(?:bd|bi|l|f)$/.exec(written)?.[0] ?? '';
  const text = sign + written.slice(0, written.length - suffix.length);
  const whole = !/[.e]/.test(text);
  const type = SUFFIXES[suffix] ?? (whole ? 'int' : 'double');
  const span = cursor.since(first);
  if (!whole && (type === 'long' || type === 'biginteger')) {
    cursor.refuse({ code: 'bad-number', message: `a ${type} must be a whole number`, hint: 'remove the suffix' }, span);
  }
  if ((type === 'int' && !fits(text, 32)) || (type === 'long' && !fits(text, 64))) {
    const hint = fits(text, 64) ? `write ${text}L for a long` : 'end it with BI for a biginteger';
    cursor.refuse({ code: 'number-too-large', message: `this number does not fit in the type ${type}`, hint }, span);
  }
  return { kind: 'number', type, text, span };
}

export function parseCount(cursor: Cursor): number {
  if (!/^\d{1,9}$/.test(cursor.peek().text)) cursor.unexpected('a whole number');
  return Number(cursor.next().text);
}

function fits(text: string, bits: number): boolean {
  return Math.abs(Number(text)) < 1e19 && BigInt.asIntN(bits, BigInt(text)) === BigInt(text);
}
