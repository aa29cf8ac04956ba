import type { FileSystem } from '../fs/file-system.ts';
import type { Split } from '../runtime/split.ts';
import type { LoaderSignature } from '../values/signature.ts';
import type { Schema, TupleType } from '../values/types.ts';
import type { Tuple } from '../values/value.ts';

/** One entry of the format table. Each method takes the constructor's arguments, and throws a `PigError` for bad ones. */
export interface FormatDefinition {
  loader?(options: readonly string[]): Loader;
  storer?(options: readonly string[]): Storer;
}

export type Loader = {
  signature(location: string, base: string): LoaderSignature;
  /** Whether several tasks may share a file. */
  splits(path: string): boolean;
} & (
  | {
      /** Generated code reads the lines itself, cut at the delimiter or whole. */ readonly kind: 'lines';
      readonly delimiter?: number;
    }
  | { readonly kind: 'tuples'; read(split: Split, files: FileSystem): Iterable<Tuple> }
);

/** Where one task's rows go. */
export interface Part {
  readonly folder: string;
  /** Such as `part-r-00000`. */
  readonly name: string;
  readonly number: number;
  readonly tuple: TupleType;
  readonly schema?: Schema;
  /** The bytes that the writer may hold. */
  readonly memory: number;
}

export interface TupleWriter {
  write(tuple: Tuple): void;
  /** Gives the number of bytes written. */
  close(): number;
}

export type Storer = { readonly overwrites?: boolean } & (
  | { /** Generated code prints the lines itself. */ readonly kind: 'lines'; readonly delimiter: number }
  | { readonly kind: 'tuples'; open(part: Part, files: FileSystem): TupleWriter }
);
