import type { Span } from '../diagnostics/span.ts';
import type { FormatUse, Origin } from '../values/signature.ts';
import type { Schema, Type } from '../values/types.ts';
import type { Tuple } from '../values/value.ts';
import type { Expr } from './expr.ts';

/**
 * The typed plan: an immutable graph, in which a relation used twice is one shared node. Names are gone, and every
 * node has a fixed list of columns. A relation whose width is not guaranteed is one column holding an open tuple.
 */
export type Node =
  | Load
  | Unnest
  | Filter
  | Project
  | Expand
  | Apply
  | Stream
  | Group
  | Aggregate
  | Join
  | Union
  | Order
  | Distinct
  | Limit
  | Rank
  | Checkpoint;

interface Base {
  readonly inputs: readonly Node[];
  readonly columns: readonly Type[];
  /** The statement that it comes from. */
  readonly span: Span;
}

/** An operator that takes PARALLEL, which sets the number of output files. */
interface Gathering extends Base {
  readonly parallel?: number;
}

/** One column: the loader's record. A `Project` above it picks and casts the fields. */
export interface Load extends Base {
  readonly kind: 'load';
  /** As the script has it: a file, a folder, a glob or a comma list. */
  readonly location: string;
  /** The working folder at the time of the statement. */
  readonly base: string;
  readonly format: FormatUse;
  /** The name of each field that the script or the loader declares, if either does. */
  readonly names?: readonly (string | undefined)[];
  /** It reads no file, and gives these records. */
  readonly rows?: readonly Tuple[];
  /** It gives only this many first records. */
  readonly sample?: number;
}

/** The start of a nested operator chain. One column: each tuple of a bag of the enclosing row. A null bag is empty. */
export interface Unnest extends Base {
  readonly kind: 'unnest';
  /** Evaluated as if it stood in place of the enclosing `nested` expression. */
  readonly bag: Expr;
}

export interface Filter extends Base {
  readonly kind: 'filter';
  readonly condition: Expr;
}

export interface Project extends Base {
  readonly kind: 'project';
  readonly exprs: readonly Expr[];
}

/** Repeats the row with each tuple of a bag in the bag's place. An empty bag drops the row; a null one gives null. */
export interface Expand extends Base {
  readonly kind: 'expand';
  readonly column: number;
}

/** Made by a rule. Adds a column for each call of another process, which is null unless its `when` holds. */
export interface Apply extends Base {
  readonly kind: 'apply';
  readonly calls: readonly { readonly call: Extract<Expr, { kind: 'call' }>; readonly when?: Expr }[];
}

/** What the plan knows of a STREAM's command. */
export interface CommandOrigin extends Origin {
  readonly text: string;
  readonly delimiters: { readonly input: number; readonly output: number };
  /** Two copies of it must not run at once. */
  readonly runsAlone: boolean;
}

/** Its input has one column: the tuple to print for the command. So has it: each line that the command writes. */
export interface Stream extends Base {
  readonly kind: 'stream';
  readonly command: CommandOrigin;
  /** The name of each field of its AS clause, if it has one. */
  readonly names?: readonly (string | undefined)[];
}

/**
 * The columns are each key, then one bag for each input. All inputs have keys of the same types. Where any key is null,
 * rows group within their own input only.
 */
export interface Group extends Gathering {
  readonly kind: 'group';
  /** For each input. GROUP ALL has no keys. */
  readonly keys: readonly (readonly Expr[])[];
  /** For each input, the tuple that a row puts in its bag. */
  readonly tuples: readonly Expr[];
  /** Set by a rule when only this many first rows of each group's one bag are read, in this order. */
  readonly top?: { readonly keys: readonly SortKey[]; readonly count: number };
}

/** A `Group` with no bags, made by a rule. The columns are each key, then the result of each measure. */
export interface Aggregate extends Gathering {
  readonly kind: 'aggregate';
  readonly keys: readonly (readonly Expr[])[];
  /** For each input, the input of the group that it stands for. Null keys group together within one of those. */
  readonly origins: readonly number[];
  readonly measures: readonly Measure[];
}

export interface Measure {
  /** A call of an aggregate function. Its argument is not evaluated. */
  readonly call: Extract<Expr, { kind: 'call' }>;
  readonly input: number;
  /** The tuple that a row of that input adds, where `when` holds. */
  readonly tuple: Expr;
  readonly when?: Expr;
}

/** Two inputs; the columns are the left's, then the right's. A null key never matches. With no keys, it is CROSS. */
export interface Join extends Gathering {
  readonly kind: 'join';
  /** For each input, with the same types. */
  readonly keys: readonly (readonly Expr[])[];
  /** For each input, whether its rows are kept when they have no match. */
  readonly keeps: readonly [boolean, boolean];
  /** Set by a rule on a CROSS: one or two tests that a `Filter` above implies, so pairs that fail them may be left out. */
  readonly ranges?: readonly Range[];
}

/** Holds where neither value is null, and the one of input `lower` is at most the other. */
export interface Range {
  /** For each input, with the same type. */
  readonly exprs: readonly [Expr, Expr];
  readonly lower: 0 | 1;
  /** Equal values fail. */
  readonly strict: boolean;
}

/** Every input has the node's column types. */
export interface Union extends Base {
  readonly kind: 'union';
}

export interface SortKey {
  readonly expr: Expr;
  readonly descending: boolean;
  /** Chararrays in it compare by UTF-16 unit, where the default is by UTF-8 byte. */
  readonly utf16?: boolean;
}

/** Stable. Null is lowest. */
export interface Order extends Gathering {
  readonly kind: 'order';
  readonly keys: readonly SortKey[];
  /** Set by a rule when only this many first rows are read. */
  readonly top?: number;
}

export interface Distinct extends Gathering {
  readonly kind: 'distinct';
}

export interface Limit extends Base {
  readonly kind: 'limit';
  /** A long that reads no column of the input. */
  readonly count: Expr;
}

/** Puts a long before the columns. With no keys, it numbers the rows as they come. */
export interface Rank extends Gathering {
  readonly kind: 'rank';
  readonly keys: readonly SortKey[];
  readonly dense: boolean;
}

/** Made by a rule. Its rows are computed once and kept, and what reads them is another stage. */
export interface Checkpoint extends Base {
  readonly kind: 'checkpoint';
}

/** A STORE or a DUMP: where a plan ends. */
export interface Output {
  /** Has one column: the tuple to write. */
  readonly rows: Node;
  readonly schema?: Schema;
  /** Absent for DUMP. */
  readonly target?: { readonly location: string; readonly base: string; readonly format: FormatUse };
  readonly span: Span;
}
