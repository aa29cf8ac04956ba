import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Example, Trouble } from '../diagnostics/troubles.ts';
import type { Block } from '../runtime/blocks.ts';
import type { Exchange, Partition } from '../runtime/exchange.ts';
import type { Split } from '../runtime/split.ts';
import type { Need } from '../values/need.ts';
import type { FormatUse } from '../values/signature.ts';
import type { Schema, TupleType } from '../values/types.ts';

/** One generated program and what it reads and writes. It is plain data, and all that an engine is given. */
export interface Stage {
  readonly id: number;
  /** The body of a function of `task` and `constants`, which gives the function that runs one task. */
  readonly source: string;
  /** Everything that came from the user's text. */
  readonly constants: readonly unknown[];
  /** The number of operators that hold rows, and so share a thread's memory. */
  readonly holders: number;
  /** A closure is known only to the main thread. Other code of the user's must not be cut off and run again there. */
  readonly thread?: 'main' | 'worker';
  readonly input?: StageInput;
  readonly exchanges: readonly Exchange[];
  readonly stores: readonly StoreTarget[];
  /** Exchanges that every task reads whole: a side of a join, or a scalar. */
  readonly broadcasts: readonly (readonly Block[])[];
  readonly environment: Environment;
  /** Shared memory in which its tasks add up the bytes that they have read. */
  readonly meter?: BigInt64Array;
}

export interface StageInput {
  readonly format: FormatUse;
  readonly record: TupleType;
  readonly need: Need;
  readonly names?: readonly (string | undefined)[];
  readonly firstFile?: { readonly path: string; readonly size: number };
  /** The site of the LOAD. */
  readonly site: number;
  /** The sites that run while the reader is at the record that they work on. */
  readonly sitesInScan: readonly number[];
}

export interface Environment {
  readonly properties: ReadonlyMap<string, string>;
  readonly base: string;
  readonly startedAt: number;
  readonly seed: number;
  /** Stands for the job where an exchange's number would: it owns what must last as long as the job. */
  readonly jobId: number;
  /** Whether a task can read the spill files of another. */
  readonly sharesFiles: boolean;
  /** The bytes that one thread's operators may hold. */
  readonly memory: number;
  /** The hosts of the remote files that the stage touches, by service. Only tasks look inside them. */
  readonly fileHosts?: Readonly<Record<string, object | undefined>>;
}

export interface StoreTarget {
  readonly format: FormatUse;
  readonly location: string;
  readonly base: string;
  readonly folder: string;
  readonly tuple: TupleType;
  readonly schema?: Schema;
  /** As in `part-m-00000`. */
  readonly phase: 'm' | 'r';
  /** The number of the file that the stage's first task writes. */
  readonly firstPart: number;
}

export interface Task {
  readonly index: number;
  readonly splits: readonly Split[];
  /** For each input of the stage's source, the blocks to read, and which of their buckets to take together. */
  readonly inputs: readonly (readonly Block[])[];
  readonly partitions: readonly Partition[];
  /** Whether groups must come out in the order of their keys. */
  readonly inKeyOrder: boolean;
  /** The number of rows that earlier tasks read, for RANK. */
  readonly rowsBefore: number;
  /** Set by an engine that may run a task more than once at a time. Its files then go to folders of its own. */
  readonly attempt?: string;
}

/** A fault in the user's script or data, at a site of the stage if it is known. */
export interface TaskFailure {
  readonly diagnostic: Diagnostic;
  readonly site: number;
  /** The record that it was working on. */
  readonly record?: Example;
}

/** Part of a DUMP, which a task hands over while it runs. */
export interface TextBlock {
  readonly exchange: number;
  readonly block: Block;
}

export interface TaskResult {
  /** For each exchange of the stage that holds records. */
  readonly blocks: readonly (readonly Block[])[];
  /** For each store. */
  readonly stored: readonly { readonly records: number; readonly bytes: number }[];
  readonly attempt?: string;
  readonly recordsRead: number;
  readonly rowCounts: readonly number[];
  readonly bytesSpilled: number;
  readonly troubles: readonly Trouble[];
  /** What its commands wrote to standard error. */
  readonly printed: string;
}

/** How generated code takes a loader's records: as marked lines of text, as columns, or as boxed tuples. */
export type LoadShape = 'lines' | 'columns' | 'tuples';

/** How it hands rows to a storer: printed as lines of text, or as tuples. */
export type StoreShape = { readonly kind: 'lines'; readonly delimiter: number } | { readonly kind: 'tuples' };

export const partName = (phase: StoreTarget['phase'], number: number): string =>
  `part-${phase}-${String(number).padStart(5, '0')}`;
