import type { Diagnostic } from './diagnostic.ts';
import type { Span } from './span.ts';

const SHOWN_WIDTH = 120;
const SHOWN_BEFORE = 60;
const STYLES = { error: '1;31', warning: '1;33', message: '1', margin: '1;34' };

/** Where a span starts, counted from 1. */
export function locate(span: Span): { line: number; column: number } {
  const { text } = span.source;
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < span.start; at = text.indexOf('\n', at + 1)) line++;
  return { line, column: span.start - lineStart(span) + 1 };
}

/** A diagnostic as a person reads it, with no line break at the end. */
export function render(diagnostic: Diagnostic, options: { readonly color?: boolean } = {}): string {
  const paint = (style: keyof typeof STYLES, text: string): string =>
    options.color ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  const { severity, code, message, span, hint } = diagnostic;
  // A quoted value may hold line breaks.
  const headline = printable(message.replace(/\r?\n/g, '\\n'));
  const lines = [paint(severity, `${severity}[${code}]`) + paint('message', `: ${headline}`)];
  let margin = ' ';
  if (span) {
    const { line, column } = locate(span);
    const { before, marked, after } = excerpt(span);
    margin = ' '.repeat(String(line).length);
    const carets = paint(severity, '^'.repeat(Math.max(1, width(marked))));
    lines.push(
      `${margin}${paint('margin', '-->')} ${printable(span.source.name)}:${line}:${column}`,
      `${paint('margin', `${line} |`)} ${before}${marked}${after}`.trimEnd(),
      `${margin} ${paint('margin', '|')} ${' '.repeat(width(before))}${carets}`,
    );
  }
  if (hint) lines.push(`${margin} ${paint('margin', '=')} ${printable(hint).replaceAll('\n', `\n${margin}   `)}`);
  return lines.join('\n');
}

function lineStart({ source: { text }, start }: Span): number {
  const first = start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1;
  return first === 0 && start > 0 && text.startsWith('\ufeff') ? 1 : first;
}

/** The span's first line in three pieces, clipped to fit a terminal. */
function excerpt(span: Span): { before: string; marked: string; after: string } {
  const { text } = span.source;
  const first = lineStart(span);
  const lineBreak = text.indexOf('\n', span.start);
  const last = lineBreak < 0 ? text.length : lineBreak - (text[lineBreak - 1] === '\r' ? 1 : 0);
  const from = last - first > SHOWN_WIDTH ? Math.max(first, span.start - SHOWN_BEFORE) : first;
  const to = Math.min(last, from + SHOWN_WIDTH);
  const end = Math.min(span.end, to);
  const piece = (start: number, stop: number): string => printable(text.slice(start, stop)).replaceAll('\t', '    ');
  return {
    before: (from > first ? '...' : '') + piece(from, span.start),
    marked: piece(span.start, end),
    after: piece(end, to) + (to < last ? '...' : ''),
  };
}

/** Control characters from a script or its data must not reach the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

/** Terminal columns: marks take none, and East Asian characters and emoji take two. */
export function width(text: string): number {
  const wide = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]|\p{Emoji_Presentation}/gu;
  return [...text.replace(/\p{M}/gu, '').replace(wide, '  ')].length;
}
