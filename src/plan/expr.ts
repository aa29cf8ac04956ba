import type { Span } from '../diagnostics/span.ts';
import type { Call, Signature } from '../values/signature.ts';
import type { Type } from '../values/types.ts';
import type { Value } from '../values/value.ts';
import type { Node } from './nodes.ts';

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%';
export type ComparisonOperator = '==' | '!=' | '<' | '<=' | '>' | '>=';

/**
 * A typed expression over one row. Every conversion is an explicit `cast`, so operands that must agree do.
 * An expression object that stands twice in one node is evaluated once.
 */
export type Expr = { readonly type: Type; readonly args: readonly Expr[] } & (
  | { readonly kind: 'constant'; readonly value: Value }
  /** Inside a nested operator, `depth` 1 is the row that holds the `nested` expression, and so on outwards. */
  | { readonly kind: 'column'; readonly index: number; readonly depth: number }
  /** Any conversion, also of a typed value to `Dynamic`. `label` names the field in a report of failed casts. */
  | { readonly kind: 'cast'; readonly span?: Span; readonly label?: string }
  | { readonly kind: 'arithmetic'; readonly operator: ArithmeticOperator }
  | { readonly kind: 'compare'; readonly operator: ComparisonOperator }
  /** `and` and `or` take two or more arguments. `if` takes a condition and two branches; a null condition gives null. */
  | { readonly kind: 'negate' | 'and' | 'or' | 'not' | 'isNull' | 'if' }
  /** A tuple of the arguments. */
  | { readonly kind: 'tuple' }
  /** One field of a tuple; null if the tuple is null or too short. */
  | { readonly kind: 'field'; readonly index: number }
  /** An open tuple: the fields of one from `index` on. */
  | { readonly kind: 'rest'; readonly index: number }
  /** An open tuple, filled up with nulls to at least `width` fields. */
  | { readonly kind: 'pad'; readonly width: number }
  /** An open tuple: the fields of all the argument tuples, made `Dynamic`. A null open tuple counts as one null. */
  | { readonly kind: 'concat' }
  | { readonly kind: 'lookup'; readonly key: string }
  /** A bag with these fields of each tuple of a bag; null for a null bag. */
  | { readonly kind: 'pick'; readonly indexes: readonly number[] }
  /** A bag of the rows of a nested operator chain, whose last node has one column: the tuple. It is never null. */
  | { readonly kind: 'nested'; readonly rows: Node }
  /** The only row of a relation with one column. Null if it has none; an error, when read, if it has several. */
  | { readonly kind: 'scalar'; readonly rows: Node; readonly alias: string; readonly span: Span }
  /** An open call has one argument: the open tuple of all the values to pass. */
  | { readonly kind: 'call'; readonly call: Call; readonly signature: Signature; readonly span: Span }
);
