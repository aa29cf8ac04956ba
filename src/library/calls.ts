import { unlessAborted } from '../diagnostics/abort.ts';
import { PigError } from '../diagnostics/diagnostic.ts';
import { Secrets } from '../diagnostics/secrets.ts';
import { TrotterError } from './error.ts';
import { Recorder } from './recorder.ts';
import type { Report, RunOptions } from './types.ts';

/** Gives the calls on one session their turns, and turns whatever stops them into a `TrotterError`. */
export class Calls {
  readonly secrets = new Secrets();
  /** The alias that each folder of supplied rows goes by in a report. */
  readonly aliases = new Map<string, string>();
  /** That of the call whose turn it is. */
  recorder = new Recorder(this.secrets);
  private readonly closing = new AbortController();
  private last: Promise<unknown> = Promise.resolve();
  private readonly rename = (location: string): string => this.aliases.get(location) ?? location;

  private readonly afterTurn: () => Promise<void>;

  constructor(afterTurn: () => Promise<void>) {
    this.afterTurn = afterTurn;
  }

  /** Aborts when the program's signal does, or the session is closed. */
  signalFor(given: AbortSignal | undefined): AbortSignal {
    return given ? AbortSignal.any([given, this.closing.signal]) : this.closing.signal;
  }

  report(): Report {
    return this.recorder.report(this.rename);
  }

  /** What to throw for an error outside any turn. */
  failure(error: unknown, signal: AbortSignal, recorder = new Recorder(this.secrets)): unknown {
    return signal.aborted
      ? signal.reason
      : error instanceof TrotterError
        ? error
        : recorder.failure(error, this.rename);
  }

  now<Result>(action: () => Result, signal = this.closing.signal): Result {
    try {
      signal.throwIfAborted();
      return action();
    } catch (error) {
      throw this.failure(error, signal);
    }
  }

  inTurn<Result>(options: RunOptions, action: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const signal = this.signalFor(options.signal);
    const earlier = this.last;
    const result = unlessAborted(earlier, signal).then(async () => {
      signal.throwIfAborted();
      this.recorder = new Recorder(this.secrets, options.onOutput);
      try {
        return await action(signal);
      } catch (error) {
        throw this.failure(error, signal, this.recorder);
      } finally {
        await this.afterTurn();
      }
    });
    this.last = Promise.allSettled([earlier, result]).then(() => {});
    return result;
  }

  /** Cancels every call, and waits for them to end. */
  async close(): Promise<void> {
    const closed = new PigError('closed', 'this Pig has been closed');
    this.closing.abort(new Recorder(this.secrets).failure(closed, this.rename));
    await this.last;
  }
}
