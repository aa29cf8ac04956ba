import type { Diagnostic, PigError } from '../diagnostics/diagnostic.ts';
import { MAX_ERRORS } from './limits.ts';
import { withCallSite } from './macro-calls.ts';

/** The errors of one script, less those that only repeat or follow from an earlier one. */
export class ScriptErrors {
  readonly list: Diagnostic[] = [];
  private mayLackMacros = false;

  /** Throws the error that fills the list, to stop the reading. A missing parameter never does. */
  report(error: PigError): void {
    const isFull = this.list.length >= MAX_ERRORS - 1 && error.diagnostic.code !== 'undefined-parameter';
    if (isFull) throw error;
    this.add(error);
  }

  add({ diagnostic }: PigError): void {
    const { code, message, span } = diagnostic;
    if (code === 'unknown-macro' && this.mayLackMacros) return;
    // Each call of a macro meets the mistakes of its body again.
    const repeats = (earlier: Diagnostic): boolean =>
      earlier.message === message && earlier.span?.source === span?.source && earlier.span?.start === span?.start;
    if (!this.list.some(repeats)) this.list.push(withCallSite(diagnostic));
  }

  /** An IMPORT or a DEFINE has failed, so an unknown macro may be one of theirs. */
  loseDefinitions(): void {
    this.mayLackMacros = true;
  }
}
