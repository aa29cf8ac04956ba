import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { InputFile } from '../fs/file-system.ts';
import type { Load, Output } from '../plan/nodes.ts';

/** Outputs that run together and share their scans. None of them reads what another writes. */
export interface Job {
  readonly outputs: readonly JobOutput[];
  /** The files of every LOAD that the outputs need. */
  readonly files: ReadonlyMap<Load, readonly InputFile[]>;
  readonly properties: ReadonlyMap<string, string>;
  /** The working folder, for functions that read files. */
  readonly base: string;
}

export interface JobOutput {
  readonly output: Output;
  /** An empty folder for a STORE's files, or where the text of a DUMP goes. */
  readonly into: string | ((text: Uint8Array) => Promise<void>);
}

export interface JobResult {
  readonly read: readonly { readonly location: string; readonly records: number; readonly bytes: number }[];
  /** One for each output. */
  readonly written: readonly { readonly records: number; readonly bytes: number }[];
  readonly warnings: readonly Diagnostic[];
}

/** What `--threads` and `--memory` set. */
export interface Resources {
  readonly threads?: number;
  readonly memory?: number;
  /** From this many bytes of input on, work is split, and groups no longer come in key order. Tests lower it. */
  readonly smallInput?: number;
}
