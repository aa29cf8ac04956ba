import type { Diagnostic, Report } from './types.ts';

/** Every failure of the library. Its message is its errors as the `pig` command prints them. */
export class TrotterError extends Error {
  override readonly name: string = 'TrotterError';
  /** The code of the first error. */
  readonly code: string;
  /** The errors, without the warnings. */
  readonly diagnostics: readonly Diagnostic[];
  /** What the call had done by then. */
  declare readonly report: Report;

  constructor(report: Report, options?: { readonly cause?: unknown }) {
    const errors = report.diagnostics.filter(({ severity }) => severity === 'error');
    super(errors.map(({ text }) => text).join('\n'), options);
    this.code = errors.at(0)?.code ?? 'failed';
    this.diagnostics = errors;
    // Not enumerable, or logging the error would print all the script's output.
    Object.defineProperty(this, 'report', { value: report });
  }
}
