import type { ReadStream, WriteStream } from 'node:tty';
import type { Resources } from '../driver/job-types.ts';
import type { Env } from '../hosts/machine.ts';

/** Where a person types. */
export interface Terminal {
  readonly input: ReadStream;
  readonly output: WriteStream;
  /** Whether the last result or message since the previous call had no final newline. */
  takeOpenLine(): boolean;
  /** From now on, SIGINT calls the handler, and no longer aborts the command's signal. */
  onInterrupt(handler: () => void): void;
}

/** All that one run of the command touches, so that several can share a process. */
export interface CommandIo {
  /** Absolute. */
  readonly cwd: string;
  readonly env: Env;
  /** The whole of standard input, or undefined on a terminal. Called only when no script is named. */
  stdin(): Promise<string | undefined>;
  /** The bytes may be reused once the call, or the promise that it returns, has ended. */
  stdout(bytes: Uint8Array): unknown;
  stderr(text: string): unknown;
  /** Whether messages may have colour. The default is no. */
  color?(): boolean;
  /** The columns that a progress line may take on standard error. The default is to show none. */
  progressWidth?(): number | undefined;
  /** Called only when `stdin` has given undefined. */
  terminal?(): Terminal;
  readonly signal: AbortSignal;
  /** Defaults that `--threads` and `--memory` override. */
  readonly resources?: Resources;
}
