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

  constructor(code: string, message: string, details: { span?: Span; hint?: string } = {}) {
    super(message);
    this.diagnostic = { severity: 'error', code, message, ...details };
  }
}
