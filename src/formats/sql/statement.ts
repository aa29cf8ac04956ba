import { PigError } from '../../diagnostics/diagnostic.ts';

/** How a database's SQL is read. */
export interface Syntax {
  /** A quoted literal or name. Its closing quote is optional, so that reading stays linear. */
  readonly quoted: RegExp;
  readonly comment: RegExp;
  /** What may follow the VALUES list of an INSERT that takes many rows with the same result as one at a time. */
  readonly harmlessEnding: RegExp;
  /** Whether `??` stands for an operator's question mark, and block comments nest. */
  readonly isPostgres?: boolean;
}

/** SQL, cut at its placeholders. */
export interface Statement {
  readonly head: string;
  /** The text around the placeholders. */
  readonly pieces: readonly string[];
  readonly tail: string;
  /** Whether the pieces may be repeated, with commas between, for many rows. */
  readonly repeats: boolean;
}

/** In an outline, `?` is a placeholder and nothing else. */
const PLAIN_INSERT = /^(\s*(?:insert|replace)\b[^?]*?\bvalues?\s*)\(/i;

function nestedCommentEnd(sql: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(sql); mark; mark = marks.exec(sql)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return sql.length;
}

/** The text to send, and an outline of the same length in which quotes and comments are blanked. */
function scan(sql: string, { quoted, comment, isPostgres }: Syntax): { text: string; outline: string } {
  const tokens = new RegExp(`(?<comment>${comment.source})|(?<quoted>${quoted.source})|\\?\\??|[\\w$]+|[^]`, 'gi');
  let text = '';
  let outline = '';
  for (let match = tokens.exec(sql); match; match = tokens.exec(sql)) {
    if (isPostgres && match[0].startsWith('/*')) tokens.lastIndex = nestedCommentEnd(sql, match.index);
    const isOperator = isPostgres && match[0] === '??';
    const token = isOperator ? '?' : sql.slice(match.index, tokens.lastIndex);
    const blank = match.groups?.comment ? ' ' : match.groups?.quoted || isOperator ? '~' : undefined;
    text += token;
    outline += blank?.repeat(token.length) ?? token;
  }
  return { text, outline };
}

function bracketEnd(outline: string, start: number): number | undefined {
  for (let at = start, depth = 0; at < outline.length; at++) {
    if (outline[at] === '(') depth++;
    else if (outline[at] === ')' && --depth === 0) return at + 1;
  }
  return undefined;
}

/** Where the one row of a plain INSERT lies. A subquery would not see the earlier rows of its batch. */
function repeatableRange(outline: string, syntax: Syntax): [number, number] | undefined {
  const start = PLAIN_INSERT.exec(outline)?.[1].length;
  const end = start === undefined ? undefined : bracketEnd(outline, start);
  if (start === undefined || end === undefined || /\bselect\b/i.test(outline)) return undefined;
  const ending = outline.slice(end).trim();
  return ending === '' || (!ending.includes('?') && syntax.harmlessEnding.test(ending)) ? [start, end] : undefined;
}

export function parseStatement(sql: string, syntax: Syntax): Statement {
  const scanned = scan(sql, syntax);
  const [outline, ...others] = scanned.outline.split(';');
  if (outline.trim() === '' || others.some((other) => other.trim() !== '')) {
    throw new PigError('bad-argument', 'DBStorage takes exactly one SQL statement');
  }
  if (/\?\d/.test(outline)) {
    throw new PigError('bad-argument', 'DBStorage does not take numbered placeholders', { hint: "write a plain '?'" });
  }
  const text = scanned.text.slice(0, outline.length);
  const range = repeatableRange(outline, syntax);
  const [start, end] = range ?? [0, text.length];
  let at = start;
  const pieces = outline
    .slice(start, end)
    .split('?')
    .map(({ length }) => {
      at += length + 1;
      return text.slice(at - length - 1, at - 1);
    });
  return { head: text.slice(0, start), pieces, tail: text.slice(end), repeats: range !== undefined };
}

/** The SQL for some rows. Only placeholders are written, never values. */
export function sqlFor(
  { head, pieces, tail }: Statement,
  rows: number,
  placeholder: (row: number, column: number) => string,
): string {
  let sql = head;
  for (let row = 0; row < rows; row++) {
    sql += row === 0 ? pieces[0] : `,${pieces[0]}`;
    for (let column = 1; column < pieces.length; column++) sql += placeholder(row, column - 1) + pieces[column];
  }
  return sql + tail;
}
