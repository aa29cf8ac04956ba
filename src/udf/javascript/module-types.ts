// What a file for `REGISTER ... USING javascript` may export. Each may also be a class, whose constructor is given the
// arguments of DEFINE or USING.

/** A field's value. */
export type Value = null | boolean | number | bigint | string | Date | Uint8Array | Value[] | Row;

/** A row by its fields' names. A field with no name goes by its position, such as `$1`. */
export interface Row {
  [field: string]: Value;
}

export interface Field {
  /** Its property in a row. */
  readonly name: string;
  /** As DESCRIBE prints it. */
  readonly type: string;
}

/** A function with state or settings. One that needs neither is a plain function with an `outputSchema`. */
export interface Evaluator {
  /** Such as `score: double`. Several fields mean a tuple. */
  readonly outputSchema?: string;
  exec(...args: never[]): unknown;
}

/** A function of one bag that is computed in parts, so that a GROUP before it builds no bag. */
export interface Aggregate<Item = Row, State = unknown> {
  readonly outputSchema?: string;
  /** The type of a state. Without it, a state is any numbers, strings, arrays and plain objects. */
  readonly stateSchema?: string;
  /** The state of one tuple, or null to leave it out. */
  start(item: Item): State | null;
  /** The result must not depend on the order or the grouping of merges. */
  merge(earlier: State, later: State): State;
  /** The state is null if nothing started one. The default gives the state. */
  finish?(state: State | null): unknown;
}

/** One task's share of a file. */
export interface Input {
  readonly path: string;
  /** Decompressed, and without their line ends. */
  lines(): Iterable<string>;
  /** The whole file as it is. */
  bytes(): Uint8Array;
}

export interface Loader {
  /** The fields of a row. The default is the LOAD's AS clause. */
  readonly outputSchema?: string;
  /** Each line stands alone, so several tasks may share a file through `lines`. */
  readonly splittable?: boolean;
  /** Each row is an array, or an object by its fields' names. */
  read(input: Input): Iterable<object>;
}

/** One task's part file. */
export interface Output {
  /** Such as `part-m-00000`. */
  readonly name: string;
  /** Undefined for a relation with no schema. */
  readonly fields: readonly Field[] | undefined;
  write(data: string | Uint8Array): void;
}

export interface RowWriter<Item = Row> {
  write(row: Item): void;
  close?(): void;
}

export interface Storer<Item = Row> {
  /** Throws for rows that it cannot store, before anything runs. */
  check?(fields: readonly Field[] | undefined): void;
  open(output: Output): RowWriter<Item>;
}
