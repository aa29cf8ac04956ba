import { commandKeywords } from './commands.ts';
import type { Cursor } from './cursor.ts';
import { type Token, tokenAt } from './lexer.ts';
import { operatorKeywords } from './operators.ts';
import { lineEnd } from './scan.ts';

/** Moves on to where the next statement most likely starts, so that its errors are independent of this one's. */
export function skipFailedStatement(cursor: Cursor, first: Token): void {
  const { text } = cursor.input;
  const failedAt = Math.max(cursor.offset, first.end);
  const commands = commandKeywords();
  if (commands.includes(first.key) && cursor.offset > first.end && !text.startsWith('=', first.end)) {
    cursor.seek(lineEnd(text, failedAt));
    return;
  }
  cursor.seek(first.start);
  let braces = 0;
  for (;;) {
    const token = cursor.next();
    if (token.kind === 'end') return;
    // A string that lacks its closing quote has swallowed the lines after it.
    const runaway = token.kind === 'string' && token.end > failedAt && /[\r\n]/.test(token.text);
    if (runaway) cursor.seek(lineEnd(text, token.start));
    if (token.key === '{') braces++;
    if (token.key === '}') braces--;
    if (braces > 0 || cursor.offset < failedAt) continue;
    if (token.key === ';') return;
    const next = cursor.peek();
    const startsStatement = cursor.peek(1).key === '=' || next.key === 'store' || commands.includes(next.key);
    if (startsStatement && !cursor.onSameLine(next)) return;
  }
}

/** The aliases that the statement from `first` up to `end` seems to assign. */
export function assignedAliases(text: string, first: Token, end: number): string[] {
  const names: string[] = [];
  let previous = first;
  for (let token = first; token.kind !== 'end' && token.start < end; token = tokenAt(text, token.end)) {
    if (first.key === 'split') {
      if (token.key === 'if' || token.key === 'otherwise') names.push(previous.text);
    } else if (token.kind === 'word' && (token === first || previous.key === ',')) {
      names.push(token.text);
    } else if (token.key !== ',') {
      return token.key === '=' || token.key === '==' || operatorKeywords().includes(token.key) ? names : [];
    }
    previous = token;
  }
  return first.key === 'split' ? names : [];
}
