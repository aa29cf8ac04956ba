/** The records of a file that begin in a range of its bytes. */
export interface Split {
  readonly path: string;
  readonly start: number;
  readonly end: number;
  /** Of the whole file. */
  readonly size: number;
  /** That of the `InputFile`. */
  readonly piece?: unknown;
}
