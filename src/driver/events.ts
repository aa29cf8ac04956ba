import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Output } from '../plan/nodes.ts';
import type { Step } from '../plan/step.ts';
import type { JobResult, Progress } from './job-types.ts';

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
  /** With no progress, the job has ended, well or not. A listener's promise is not waited for. */
  | { readonly kind: 'progress'; readonly progress?: Progress }
  | {
      readonly kind: 'job';
      readonly outputs: readonly Output[];
      readonly steps: readonly Step[];
      readonly result: JobResult;
    }
  | { readonly kind: 'batch'; readonly summary: BatchSummary };

/** A session waits for a promise that this returns, so a slow reader holds back a DUMP. */
export type Listener = (event: SessionEvent) => unknown;
