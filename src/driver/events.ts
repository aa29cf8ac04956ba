import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { JobResult } from './job-types.ts';

export interface StoreSummary {
  readonly location: string;
  readonly records: number;
  readonly bytes: number;
}

export interface BatchSummary {
  readonly read: JobResult['read'];
  readonly stored: readonly StoreSummary[];
  /** The location of each STORE that failed or was not tried. */
  readonly failed: readonly string[];
}

/** All that a session has to say. It prints nothing itself. */
export type SessionEvent =
  /** What a DUMP, `cat` or `sh` gives. The bytes are valid until the listener is done. */
  | { readonly kind: 'bytes'; readonly bytes: Uint8Array }
  /** The answer to a command such as DESCRIBE or `ls`, as one line. */
  | { readonly kind: 'line'; readonly text: string }
  /** What a child process writes to its standard error. */
  | { readonly kind: 'log'; readonly text: string }
  | { readonly kind: 'diagnostic'; readonly diagnostic: Diagnostic }
  | { readonly kind: 'batch'; readonly summary: BatchSummary };

/** A session waits for a promise that this returns, so a slow reader holds back a DUMP. */
export type Listener = (event: SessionEvent) => unknown;
