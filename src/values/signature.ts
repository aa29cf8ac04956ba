import type { Field, Schema, Type } from './types.ts';
import type { Value } from './value.ts';

/** One use of a function. It is plain data: a task finds the same implementation from it that the plan saw. */
export interface Call {
  /** The function's name or class name, after DEFINE. */
  readonly name: string;
  /** Constructor arguments, from DEFINE. */
  readonly options: readonly string[];
  /** The arguments as the script gives them, before any cast. */
  readonly args: readonly Argument[];
  /** Set when `*` or `$1..` of a row with no schema hides the count. `args` is then empty, and each is `Dynamic`. */
  readonly open?: boolean;
}

export interface Argument extends Field {
  /** Present when the argument is a constant chararray, int, boolean or null. */
  readonly literal?: Extract<Value, string | number | boolean | null>;
}

/** What the plan and the compiler know of a function, for one call. */
export interface Signature {
  /** Each argument is cast to its type here. */
  readonly takes: readonly Type[];
  readonly returns: Field;
  readonly convention: Convention;
  /** Equal arguments may give another result, or the call matters for itself. It is never folded, moved or repeated. */
  readonly volatile?: boolean;
  /** The result is `Dynamic`. It has the declared type wherever it could be given it, and is otherwise passed on. */
  readonly loose?: boolean;
  /** The arguments go to this function first, and its result is then the only one. */
  readonly through?: Signature;
  /** Absent for a function that is built in. */
  readonly origin?: Origin;
}

/** Where a task finds a user's code. It is plain data, and each kind in udf/ adds its own. */
export interface Origin {
  /** An object of the main thread, a JavaScript file, or code in another process. */
  readonly kind: 'closure' | 'module' | 'hosted';
  /** The files and folders that it needs. On another machine, their paths are replaced wherever the origin has them. */
  readonly files?: readonly string[];
}

/** How generated code calls a function. */
export type Convention =
  /** Boxed values in and out. Under `propagate`, a null argument gives null with no call. */
  | { readonly kind: 'boxed'; readonly nulls: 'propagate' | 'pass' }
  /** Text goes in and out as heap addresses, and null propagates. `pairwise` folds many arguments from the left. */
  | { readonly kind: 'slices'; readonly pairwise?: boolean }
  /** Takes text as heap addresses and gives a bag of one-field tuples, as a list of addresses. */
  | { readonly kind: 'pieces' }
  /** Takes the boxed arguments of many rows, and then gives all their results. */
  | { readonly kind: 'batched' }
  /** Takes one bag and reduces it by folds that can merge, so a GROUP before it needs no bag. */
  | { readonly kind: 'aggregate'; readonly folds: readonly FoldShape[] };

/** One running value of an aggregate. It is null until a tuple starts it, and two of them merge into one. */
export interface FoldShape {
  readonly state: Type;
  /**
   * What a tuple starts: `first`, its first field cast to `state`; `present`, 1 unless that field is null;
   * `one`, always 1; `tuple`, whatever the fold's own `start` makes of it.
   */
  readonly from: 'first' | 'present' | 'one' | 'tuple';
  /** The state is text, and `merge` takes two of them as heap addresses and tells whether the later one stands. */
  readonly chooses?: boolean;
  /** For `present`: the field counts only if it can be cast to this type. */
  readonly of?: Type;
}

/** A loader or storer as a script names it, after DEFINE. */
export interface FormatUse {
  readonly name: string;
  readonly options: readonly string[];
  /** Absent for one that is built in. */
  readonly origin?: Origin;
}

/** What the plan knows of a loader. */
export interface LoaderSignature {
  /** The schema that the loader itself knows, if any. */
  readonly schema?: Schema;
  /** The type of the one tuple that it gives for each record. Casts to the schema come after it. */
  readonly record: Extract<Type, { kind: 'tuple' }>;
  readonly origin?: Origin;
}
