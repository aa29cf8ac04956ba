/** A text that the user wrote: a script, an imported file or a `-e` argument. */
export interface Source {
  readonly name: string;
  readonly text: string;
}

/** A range of UTF-16 offsets in the user's own text, before parameters are replaced. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}
