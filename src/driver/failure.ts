import { type Diagnostic, PigError } from '../diagnostics/diagnostic.ts';
import type { Span } from '../diagnostics/span.ts';

/** What stopped a script: a mistake in it, a file or shell command, or a STORE that could not be made. */
export type FailureKind = 'script' | 'command' | 'job';

/** Ends a script. It may carry no diagnostics, when they have been reported as events. */
export class ScriptFailure extends Error {
  readonly kind: FailureKind;
  readonly diagnostics: readonly Diagnostic[];

  constructor(kind: FailureKind, diagnostics: readonly Diagnostic[]) {
    super(diagnostics.at(0)?.message ?? 'the script failed');
    this.kind = kind;
    this.diagnostics = diagnostics;
  }
}

/** The diagnostic of a `PigError`, placed at `span` unless it has a place. Anything else is thrown again. */
export function diagnosticOf(error: unknown, span?: Span): Diagnostic {
  if (!(error instanceof PigError)) throw error;
  return { ...error.diagnostic, span: error.diagnostic.span ?? span };
}

/** Runs an action, and turns its `PigError` into a failure of the script. */
export async function failingAs<Result>(
  kind: FailureKind,
  span: Span | undefined,
  action: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await action();
  } catch (error) {
    throw new ScriptFailure(kind, [diagnosticOf(error, span)]);
  }
}
