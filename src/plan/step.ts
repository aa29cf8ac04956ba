import type { Span } from '../diagnostics/span.ts';
import type { Node, Output } from './nodes.ts';

/** A relation as the script names it, for showing a plan to its author. */
export interface Step {
  readonly alias: string;
  /** Its statement, which holds the span of every node that the statement made. */
  readonly span: Span;
  /** The nodes by which later statements read it. A plan uses the step if it holds one of them. */
  readonly nodes: readonly Node[];
  /** What a DUMP of it would run. */
  readonly output: Output;
}
