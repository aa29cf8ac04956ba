/** Each row is an array in the schema's order, or an object by its fields' names. */
export type Rows = Iterable<object> | AsyncIterable<object>;

/** Values for `$name`. A string is always text: it cannot end a quotation or add a statement. */
export type Params = Readonly<Record<string, string | number | bigint | boolean>>;

export interface PigOptions {
  /** Where relative paths start. The default is the process's working folder. */
  readonly cwd?: string;
  /** The environment of commands that a script starts. The default is the process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly params?: Params;
  /** What `SET` and `-D` set. */
  readonly properties?: Readonly<Record<string, string | number | boolean>>;
  readonly threads?: number;
  /** The memory budget, in bytes. */
  readonly memory?: number;
  /** Check a script, but run no STORE, DUMP, DESCRIBE, file or shell command. For unit tests. */
  readonly skipOutputs?: boolean;
}

export interface CallOptions {
  /** Cancels the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface RunOptions extends CallOptions {
  /** They keep their values for later calls. */
  readonly params?: Params;
  /** Takes what would be `Report.output`, piece by piece. A promise that it returns holds the script back. */
  readonly onOutput?: (text: string) => unknown;
}

export interface ReadOptions extends CallOptions {
  /** The form of rows and of the tuples in them. The default is `objects`. */
  readonly tuples?: 'objects' | 'arrays';
  /** The form of a bytearray. The default is `buffers`. */
  readonly bytes?: 'buffers' | 'text';
  /** Takes the job's statistics and warnings, before the first row. */
  readonly onReport?: (report: Report) => void;
}

export interface Diagnostic {
  readonly severity: 'error' | 'warning';
  /** A stable name, such as `unknown-field`. */
  readonly code: string;
  readonly message: string;
  readonly hint?: string;
  readonly file?: string;
  /** Lines and columns count from 1. */
  readonly line?: number;
  readonly column?: number;
  /** All of it as the `pig` command prints it, with the source line. */
  readonly text: string;
}

export interface Transfer {
  readonly location: string;
  readonly records: number;
  readonly bytes: number;
}

/** What one call did. */
export interface Report {
  /** What DUMP, DESCRIBE and other commands printed. */
  readonly output: string;
  /** What child processes wrote to their standard error. */
  readonly log: string;
  readonly diagnostics: readonly Diagnostic[];
  /** One for each LOAD of each job. */
  readonly read: readonly Transfer[];
  readonly stored: readonly Transfer[];
  /** The location of each STORE that failed. */
  readonly failed: readonly string[];
}
