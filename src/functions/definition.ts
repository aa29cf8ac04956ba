import type { Example, Problem } from '../diagnostics/troubles.ts';
import type { Call, Signature } from '../values/signature.ts';
import type { Tuple, Value } from '../values/value.ts';

/** One entry of the function table. The type checker, the compiler and the manual all read it. */
export interface FunctionDefinition {
  /** One sentence for the manual. */
  readonly summary: string;
  /** How it may be called, for the manual and for messages: `(text: chararray, start: int) → chararray`. */
  readonly forms: readonly string[];
  /** Picks the form that fits. Gives undefined if none does, or throws a `PigError` that says more. */
  bind(call: Call): Binding | undefined;
}

/** Functions by their short names. */
export type FunctionTable = Readonly<Record<string, FunctionDefinition>>;

export const BUILTIN = 'org.apache.pig.builtin';

export interface Section {
  /** Its heading in the manual. */
  readonly title: string;
  readonly javaPackage: string;
  readonly functions: () => FunctionTable;
}

export interface Binding extends Signature {
  /** Called once for each call site of a stage, on each thread. */
  create(context: TaskContext): Implementation | AggregateImplementation;
}

export type Implementation = (...args: never[]) => Value;

export interface AggregateImplementation {
  /** One for each of the convention's folds. `merge` never sees a null. */
  readonly folds: readonly { start?(tuple: Tuple): Value; merge(...states: never[]): Value }[];
  /** Takes the state of each fold, which is null if nothing started it. */
  finish(...states: never[]): Value;
}

export interface BatchImplementation {
  /** Tells whether the batch is now large enough to run. */
  add(args: Tuple): boolean;
  /** Gives a result for each `add` since the last run. */
  run(): Value[];
}

/** What a function may ask of the task that runs it. */
export interface TaskContext {
  /** Set by SET and `-D`. */
  readonly properties: ReadonlyMap<string, string>;
  /** When the run began, in milliseconds since 1970. */
  readonly startedAt: number;
  /** Differs between the tasks of a run, and changes while a function lives. */
  readonly taskId: number;
  /** From 0 up to 1. A task that runs again gets the same numbers. */
  random(): number;
  /** The bytes of each file that a location names, as for LOAD. */
  readFiles(location: string): Uint8Array[];
  /** Counts a value that became null, for the run's report. */
  warn(message: string): void;
  /** Counts anything else for that report. */
  report(problem: Problem, example?: () => Example, count?: number): void;
  /** Runs an action once the current task has handled all its rows. */
  atEnd(action: () => void): void;
}
