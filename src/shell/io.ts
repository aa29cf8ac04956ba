import type { Resources } from '../driver/job-types.ts';

/** All that one run of the command touches, so that several can share a process. */
export interface CommandIo {
  /** Absolute. */
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The whole of standard input, or undefined on a terminal. Called only when no script is named. */
  stdin(): Promise<string | undefined>;
  /** The bytes may be reused once the call, or the promise that it returns, has ended. */
  stdout(bytes: Uint8Array): unknown;
  stderr(text: string): unknown;
  /** Whether messages may have colour. The default is no. */
  color?(): boolean;
  readonly signal: AbortSignal;
  /** Defaults that `--threads` and `--memory` override. */
  readonly resources?: Resources;
}
