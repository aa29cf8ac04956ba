import type { Example, Problem } from '../diagnostics/troubles.ts';
import type { FileSystem, InputFile } from '../fs/file-system.ts';
import type { Split } from '../runtime/split.ts';
import type { Need } from '../values/need.ts';
import type { LoaderSignature } from '../values/signature.ts';
import type { Schema, TupleType } from '../values/types.ts';
import type { Tuple, Value } from '../values/value.ts';
import type { ByteSource } from './byte-source.ts';

/** One entry of the format table. Each method takes the constructor's arguments, and throws a `PigError` for bad ones. */
export interface FormatDefinition {
  loader?(options: readonly string[]): Loader;
  storer?(options: readonly string[]): Storer;
}

/** Formats by their class names. */
export type FormatTable = Readonly<Record<string, FormatDefinition>>;

/** A LOAD, as it is bound. */
export interface LoadStatement {
  readonly location: string;
  readonly base: string;
  /** Its AS clause. */
  readonly declared?: Schema;
  /** Its files as they are now. There are none if the input is missing, or is still to be stored. */
  inputs(): readonly InputFile[];
  readonly files: FileSystem;
}

/** What a loader is told for one stage on one thread. The heap is reset between stages, so allocate under one of these. */
export interface Reading {
  readonly files: FileSystem;
  /** The type that `signature` gave. */
  readonly record: TupleType;
  /** The fields that are read. Others may be left out, or be null. */
  readonly need: Need;
  /** The name of each field that the script or the loader declares, if either does. */
  readonly names?: readonly (string | undefined)[];
  /** The first of the LOAD's files that is not empty. */
  readonly firstFile?: InputFile;
  readonly properties: ReadonlyMap<string, string>;
  /** Counts something for the load report. */
  report(problem: Problem, example?: () => Example, count?: number): void;
}

/** Some records of a split, by column. It is good until the next one is asked for. */
export interface ColumnBatch {
  readonly count: number;
  /**
   * For each needed field of the record. A chararray or `TEXT_BYTES` field is the index in `i32` of a start and an end
   * for each row, which are heap addresses, or two zeros for null. Any other field is its boxed values.
   */
  readonly columns: readonly (number | ArrayLike<Value> | undefined)[];
  /** All `TEXT_BYTES` in it are UTF-8. A chararray always must be. */
  readonly clean: boolean;
  /** The line of a row within its split, from 1. */
  lineOf?(row: number): number;
}

export type Loader = {
  signature(statement: LoadStatement): LoaderSignature;
  /** Whether several tasks may share a file. */
  splits(path: string): boolean;
  /** Even a file of no records has a header, so an empty one has been cut short. */
  readonly hasHeader?: boolean;
  /** Finds its own input as the job starts. The LOAD's location then need not name files. */
  list?(properties: ReadonlyMap<string, string>, signal: AbortSignal): Promise<InputFile[]>;
} & (LinesLoader | RecordsLoader);

/** `delimiter` is the record's, which may differ from the file's own. */
export type OpenLines = (split: Split, files: FileSystem, delimiter?: number) => ByteSource;

/** Generated code reads the lines itself, cut at the delimiter or whole. */
interface LinesLoader {
  readonly kind: 'lines';
  readonly delimiter?: number;
  /** The default is `openLines`. */
  readonly open?: OpenLines;
}

/** `columns` is the fast way, and is taken where it is given and the record has a fixed list of fields. */
interface RecordsLoader {
  readonly kind: 'records';
  /** What separates its fields, if one byte does, for the load report. */
  readonly delimiter?: number;
  columns?(reading: Reading): (split: Split) => Iterable<ColumnBatch>;
  tuples?(reading: Reading): (split: Split) => Iterable<Tuple>;
}

/** A STORE, as it runs. */
export interface Storing {
  /** As the script has it. */
  readonly location: string;
  /** The working folder at the time of the statement. */
  readonly base: string;
  /** The hidden folder that becomes the output. */
  readonly folder: string;
  /** The type of the rows. */
  readonly tuple: TupleType;
  readonly schema?: Schema;
  readonly properties: ReadonlyMap<string, string>;
}

/** Where one task's rows go. A task may run again, and must then replace what it wrote. */
export interface Part extends Storing {
  /** Such as `part-r-00000`. */
  readonly name: string;
  readonly number: number;
  /** The bytes that the writer may hold. */
  readonly memory: number;
}

/** A STORE whose tasks have all ended. */
export interface Publishing {
  /** Holds what the tasks wrote, and is removed afterwards. */
  readonly folder: string;
  readonly schema?: Schema;
  /** Where the run started. */
  readonly base: string;
  readonly signal: AbortSignal;
  /** Lets a Ctrl-C be seen, and throws if there was one. */
  pause(): Promise<void>;
}

/** What a storer does on the main thread, in this order, around the tasks of one STORE. */
export interface StoreSteps {
  /** Refuses an output that it must not touch. No other step follows a refusal. */
  check(): Promise<void>;
  start(): Promise<void>;
  /** Runs after every task, and before the output appears. */
  commit(): Promise<void>;
  /** Runs once the output has appeared. */
  succeed(): Promise<void>;
  /** Takes the place of the steps that are left when the STORE fails. */
  abort(): Promise<void>;
}

export interface TupleWriter {
  write(tuple: Tuple): void;
  /** Gives the number of bytes written. */
  close(): number;
}

export type Storer = {
  readonly overwrites?: boolean;
  /** Throws a `PigError` for rows that it cannot store, before anything runs. */
  check?(schema: Schema | undefined, base: string): void;
  /** Runs once, after every task, to add files such as a schema's. */
  finish?(storing: Storing, files: FileSystem): void;
  /** Sends the rows elsewhere, all or none, in place of making a folder. The STORE's location is then only a name. */
  publish?(publishing: Publishing, files: FileSystem): Promise<void>;
  /** `folder` is that of `Storing`. */
  steps?(folder: string, properties: ReadonlyMap<string, string>, signal: AbortSignal): StoreSteps;
} & (LinesStorer | TuplesStorer);

/** Generated code prints the lines itself. */
interface LinesStorer {
  readonly kind: 'lines';
  readonly delimiter: number;
}

interface TuplesStorer {
  readonly kind: 'tuples';
  /** Where there is a schema, each row is first given exactly its fields and their types. */
  readonly followsSchema?: boolean;
  open(part: Part, files: FileSystem): TupleWriter;
}
