import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { Expression } from '../../syntax/ast.ts';
import { describeType } from '../../values/schema.ts';
import type { Schema } from '../../values/types.ts';
import { commonType } from '../../values/unify.ts';
import { pad } from '../build.ts';
import type { Expr } from '../expr.ts';
import type { Context } from './context.ts';
import { bindRuns } from './expressions.ts';
import { convert } from './operations.ts';
import { type Relation, rowOf, rowType, type Source, type Term, termOf, undeclared } from './relation.ts';
import { scopeOf } from './scope.ts';

/** The keys of one input of a GROUP or a JOIN. */
export interface KeyList {
  readonly terms: readonly Term[];
  readonly span: Span;
}

/** Where the input has no schema, `*` or `$1..` is one key: an open tuple. */
export async function bindKeys(
  keys: readonly Expression[],
  input: Source,
  span: Span,
  context: Context,
): Promise<KeyList> {
  const runs = await bindRuns(keys, scopeOf(input, context));
  const terms = runs.flatMap((run) => (run.tail ? [termOf(run.tail)] : run.terms));
  if (terms.length === 1 && terms[0].type.kind === 'bag') {
    throw new PigError('invalid-key', 'a bag cannot be a key', {
      span: keys[0].span,
      hint: 'FLATTEN it first, or turn it into a tuple with BagToTuple',
    });
  }
  return { terms, span };
}

/** Casts the keys of all the inputs to the same types. `fields` has those types, with the names of the first input. */
export function matchKeys(lists: readonly KeyList[]): { fields: Schema; keys: Expr[][] } {
  let fields: Schema = lists[0].terms.map(({ name, type }) => ({ name, type }));
  for (const { terms, span } of lists.slice(1)) {
    if (terms.length !== fields.length) {
      const counts = `the first has ${fields.length} and this has ${terms.length}`;
      throw new PigError('invalid-key', `each input needs the same number of keys, but ${counts}`, {
        span,
        hint: 'keys are matched by position, as in BY (x, y), b BY (x, y)',
      });
    }
    fields = fields.map(({ name, type }, index) => {
      const common = commonType(type, terms[index].type);
      if (common) return { name, type: common };
      const types = `${describeType(type)} and ${describeType(terms[index].type)}`;
      throw new PigError('type-mismatch', `keys of types ${types} cannot be matched`, {
        span,
        hint: 'cast one key to the type of the other',
      });
    });
  }
  const keys = lists.map(({ terms, span }) => terms.map((term, index) => convert(term, fields[index].type, span)));
  return { fields, keys };
}

/**
 * Pig takes key fields out of a row and puts them back later, so a row with no schema that stops short of a key grows.
 * Gives nothing where no row can change.
 */
export function paddedRow(input: Relation, keys: readonly Expr[]): Expr | undefined {
  if (undeclared(input).schema) return undefined;
  const width = keys.reduce(
    (widest, key) => (key.kind === 'field' && key.args[0].kind === 'column' ? Math.max(widest, key.index + 1) : widest),
    0,
  );
  const guaranteed = rowType(undeclared(input)).delimiter === undefined ? 0 : 1;
  return width > guaranteed ? pad(rowOf(input), width) : undefined;
}

export function checkDistinctInputs(operator: string, inputs: readonly Source[], span: Span): void {
  const seen = new Set<string>();
  for (const { alias } of inputs) {
    if (seen.has(alias)) {
      throw new PigError('duplicate-input', `${operator} cannot read ${alias} twice`, {
        span,
        hint: `give it a second name first: ${alias}2 = FOREACH ${alias} GENERATE *;`,
      });
    }
    seen.add(alias);
  }
}

/** Names a field after each input. Pig uses a relation's first alias, which must not make two inputs alike. */
export function inputNames(inputs: readonly Source[]): { name: string; synonym?: string }[] {
  const alike = new Set(inputs.map((input) => input.label)).size < inputs.length;
  return inputs.map(({ label, alias }) =>
    alike || label === alias ? { name: alias } : { name: label, synonym: alias },
  );
}
