import { type Diagnostic as Internal, PigError } from '../diagnostics/diagnostic.ts';
import { locate, render } from '../diagnostics/render.ts';
import type { Secrets } from '../diagnostics/secrets.ts';
import type { SessionEvent } from '../driver/events.ts';
import { ScriptFailure } from '../driver/failure.ts';
import { withCallSite } from '../syntax/macro-calls.ts';
import { TrotterError } from './error.ts';
import type { Diagnostic, Report, RunOptions, Transfer } from './types.ts';

function asData(diagnostic: Internal): Diagnostic {
  const { severity, code, message, hint, span } = diagnostic;
  const place = span && { file: span.source.name, ...locate(span) };
  return { severity, code, message, ...(hint && { hint }), ...place, text: render(diagnostic) };
}

/** Carries what the program's own code threw through the session, to become a `TrotterError`'s cause. */
export class CallbackError extends PigError {
  constructor(what: string, cause: unknown) {
    super('callback-failed', `${what} threw ${String(cause)}`);
    this.cause = cause;
  }
}

/** Gathers the events of one call into its report. */
export class Recorder {
  /** What the program's own code threw. */
  cause: unknown;
  private readonly secrets: Secrets;
  private readonly onOutput: RunOptions['onOutput'];
  private decoder: InstanceType<typeof TextDecoder> | undefined;
  private output = '';
  private log = '';
  private readonly diagnostics: Diagnostic[] = [];
  private readonly read: Transfer[] = [];
  private readonly stored: Transfer[] = [];
  private readonly failed: string[] = [];

  constructor(secrets: Secrets, onOutput?: RunOptions['onOutput']) {
    this.secrets = secrets;
    this.onOutput = onOutput;
  }

  async take(event: SessionEvent): Promise<void> {
    switch (event.kind) {
      case 'bytes':
        this.decoder ??= new TextDecoder('utf-8', { ignoreBOM: true });
        return this.print(this.decoder.decode(event.bytes, { stream: true }));
      case 'line':
        return this.print(`${event.text}\n`);
      case 'log':
        this.log += event.text;
        return;
      case 'diagnostic':
        this.diagnostics.push(asData(event.diagnostic));
        return;
      case 'job':
        this.read.push(...event.result.read);
        return;
      case 'batch':
        this.stored.push(...event.summary.stored);
        this.failed.push(...event.summary.failed);
    }
  }

  /** `rename` gives the location to show for an input. */
  report(rename: (location: string) => string): Report {
    const { output, log, diagnostics, stored, failed } = this;
    const read = this.read.map((input) => ({ ...input, location: this.secrets.hide(rename(input.location)) }));
    return { output, log, diagnostics, read, stored, failed };
  }

  failure(error: unknown, rename: (location: string) => string): TrotterError {
    const errors =
      error instanceof ScriptFailure
        ? error.diagnostics
        : [(error instanceof PigError ? error : bug(error)).diagnostic];
    for (const diagnostic of errors) this.diagnostics.push(asData(this.secrets.redact(withCallSite(diagnostic))));
    const isKnown = error instanceof ScriptFailure || error instanceof PigError;
    const cause = this.cause ?? (isKnown ? error.cause : error);
    return new TrotterError(this.report(rename), cause === undefined ? undefined : { cause });
  }

  private async print(text: string): Promise<void> {
    if (this.onOutput === undefined) this.output += text;
    try {
      await this.onOutput?.(text);
    } catch (error) {
      this.cause = error;
      throw new CallbackError('onOutput', error);
    }
  }
}

function bug(error: unknown): PigError {
  return new PigError('internal', String(error), { hint: "this is a bug in Trotter; the error's cause has details" });
}
