import type { Span } from './span.ts';

/** An error or a warning, as data. Only the renderer knows the layout. */
export interface Diagnostic {
  readonly severity: 'error' | 'warning';
  /** A stable kebab-case name, such as `unknown-field`. */
  readonly code: string;
  readonly message: string;
  readonly span?: Span;
  /** What to do about it. */
  readonly hint?: string;
}

/** A fault in the user's script, data or surroundings. Anything else that is thrown is a bug in Trotter. */
export class PigError extends Error {
  readonly diagnostic: Diagnostic;
  /** `diagnostic`, and then any other mistakes that were found in the same statement. */
  readonly diagnostics: Diagnostic[];

  constructor(code: string, message: string, details: { span?: Span; hint?: string } = {}) {
    super(message);
    this.diagnostic = { severity: 'error', code, message, ...details };
    this.diagnostics = [this.diagnostic];
  }

  /** One error for several mistakes, each message once. */
  static of([{ code, message, span, hint }, ...others]: readonly Diagnostic[]): PigError {
    const error = new PigError(code, message, { span, hint });
    for (const other of others) {
      if (error.diagnostics.every((known) => known.message !== other.message)) error.diagnostics.push(other);
    }
    return error;
  }
}
