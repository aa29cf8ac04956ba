import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { locate } from '../diagnostics/render.ts';
import type { Span } from '../diagnostics/span.ts';

/** A call of a macro, outside any other macro. */
export interface CallSite {
  readonly macro: string;
  readonly span: Span;
}

/** A place in a macro's body is read once for each call, so it remembers which. */
export interface ExpandedSpan extends Span {
  readonly call?: CallSite;
  /** The span is a reference to a parameter, and stands for a part of its value. */
  readonly parameter?: boolean;
}

export function place(span: Span): string {
  return `${span.source.name}:${locate(span).line}`;
}

/** Tells how the marked text came about: from a parameter's value, or in a call of a macro. */
export function withCallSite(diagnostic: Diagnostic): Diagnostic {
  const span: ExpandedSpan | undefined = diagnostic.span;
  if (!span?.call && !span?.parameter) return diagnostic;
  const { call, parameter, ...plain } = span;
  const asWritten = (text: string): string =>
    call ? text.replace(/\bmacro_\w+/g, (alias) => unmasked(alias, call)) : text;
  const lines = [
    diagnostic.hint && asWritten(diagnostic.hint),
    parameter && `in the value of ${span.source.text.slice(span.start, span.end)}`,
    call && `in the call of '${call.macro}' at ${place(call.span)}`,
  ];
  return { ...diagnostic, message: asWritten(diagnostic.message), span: plain, hint: lines.filter(Boolean).join('\n') };
}

/** Undoes the renaming of `AliasMask`. */
function unmasked(alias: string, { macro }: CallSite): string {
  const prefix = `macro_${macro}_`;
  return alias.startsWith(prefix) ? alias.slice(prefix.length).replace(/_\d+$/, '') : alias;
}
