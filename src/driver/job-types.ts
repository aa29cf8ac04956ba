import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Application } from '../engines/spark/application.ts';
import type { InputFile } from '../fs/file-system.ts';
import type { Load, Node, Output } from '../plan/nodes.ts';

/** Outputs that run together and share their scans. None of them reads what another writes. */
export interface Job {
  readonly outputs: readonly JobOutput[];
  /** The files of every LOAD that the outputs need. */
  readonly files: ReadonlyMap<Load, readonly InputFile[]>;
  readonly properties: ReadonlyMap<string, string>;
  /** The working folder, for functions that read files. */
  readonly base: string;
  /** It cannot run on a cluster. */
  readonly staysHere?: boolean;
  /** Is told a few times a second how far a long stage has got. */
  watch?(progress: Progress): void;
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
  /** What STREAM's commands wrote to standard error. */
  readonly printed: string;
  /** The plan as it ran, after the rules: one root for each output. */
  readonly roots: readonly Node[];
  readonly stages: readonly StageProfile[];
}

/** What `--threads` and `--memory` set. */
export interface Resources {
  readonly threads?: number;
  readonly memory?: number;
  /** From this many bytes of input on, work is split, and groups no longer come in key order. Tests lower it. */
  readonly smallInput?: number;
  /** Where jobs run, if not on this machine. Whoever gives it stops it. */
  readonly spark?: Application;
}

/** How far the running stage of a job has got. */
export interface Progress {
  /** From 1, within the job. */
  readonly stage: number;
  /** Where its rows come from. */
  readonly source: Node;
  /** The bytes of input that it has read, and that it has in all. */
  readonly done: number;
  readonly total: number;
  readonly millis: number;
}

/** What one stage did. Its operators run fused, so time and bytes belong to the stage as a whole. */
export interface StageProfile {
  readonly source: Node;
  /** The rows that each node gave in this stage. They are counted only under `trotter.profile`. */
  readonly rows: ReadonlyMap<Node, number>;
  /** The nodes whose inputs it gathered for a later stage. */
  readonly feeds: readonly Node[];
  readonly tasks: number;
  readonly millis: number;
  readonly bytesRead: number;
  readonly bytesWritten: number;
  readonly bytesSpilled: number;
}
