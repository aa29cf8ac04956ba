import type { Env } from '../hosts/machine.ts';

/** What users' code may know of its session, at the statement that is being bound. */
export interface Setting {
  /** Tells its hosts from those of other sessions. */
  readonly session: number;
  /** Where the run started. Child processes run here. */
  readonly cwd: string;
  readonly env: Env;
  readonly properties: ReadonlyMap<string, string>;
  /** The absolute paths that REGISTER has added to the class path, in order. */
  readonly jars: readonly string[];
  readonly signal: AbortSignal;
  /** Runs when the session ends, after its hosts. */
  atClose(action: () => void): void;
}
