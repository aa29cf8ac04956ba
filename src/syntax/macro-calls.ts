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
}

export function place(span: Span): string {
  return `${span.source.name}:${locate(span).line}`;
}

/** Adds the call to the hint of a diagnostic that points into a macro. */
export function withCallSite(diagnostic: Diagnostic): Diagnostic {
  const span: ExpandedSpan | undefined = diagnostic.span;
  if (!span?.call) return diagnostic;
  const { call, ...plain } = span;
  const note = `in the call of '${call.macro}' at ${place(call.span)}`;
  return { ...diagnostic, span: plain, hint: diagnostic.hint ? `${diagnostic.hint}\n${note}` : note };
}
