import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { Column, GenerateItem, NameReference, Range } from '../../syntax/ast.ts';
import { OPEN_TUPLE, type Schema } from '../../values/types.ts';
import { constant, rest } from '../build.ts';
import { groupedBag } from './call-hints.ts';
import { type Context, suggestion } from './context.ts';
import { shortName } from './field-names.ts';
import { type Relation, type Run, rowOf, type Source, type Term, termAt } from './relation.ts';

/** What the names in an expression can mean. */
export interface Scope {
  readonly context: Context;
  /** The relation whose fields are in sight. A LIMIT's count has none. */
  readonly row?: Relation;
  /** What a message calls the row. */
  readonly owner: string;
  /** Looks up an alias of the enclosing FOREACH block, for use over a row. */
  readonly local?: (name: string, scope: Scope) => Promise<Term> | undefined;
  /** Inside a nested operator, the row of the FOREACH. Its fields are out of sight, so it serves only for hints. */
  readonly outer?: Relation;
  /** The items of the GENERATE being bound, for hints. */
  readonly items?: readonly GenerateItem[];
}

const LISTED_FIELDS = 12;
const WIDEST_RANGE = 100_000;

export function scopeOf(input: Source, context: Context): Scope {
  return { context, row: input, owner: input.alias };
}

export function bindColumn(reference: Column, scope: Scope): Term {
  const row = rowInSight(reference, scope);
  return termAt(row, positionIn(row.schema, reference, scope));
}

/** `a .. b` or, with neither end, `*`. */
export function bindRange(range: Omit<Range, 'kind'>, scope: Scope): Run {
  const row = rowInSight(range, scope);
  const { schema } = row;
  // Pig lets an open range start past the last field, and then knows no schema.
  if (schema && !range.to && range.from?.kind === 'position' && range.from.index >= schema.length) {
    return { terms: [], tail: constant([], OPEN_TUPLE) };
  }
  const from = range.from ? positionIn(schema, range.from, scope) : 0;
  const to = range.to ? positionIn(schema, range.to, scope) : schema && schema.length - 1;
  if (to === undefined) return { terms: [], tail: from === 0 ? rowOf(row) : rest(rowOf(row), from) };
  if (from > to) {
    throw new PigError('invalid-range', 'this range starts after its end', { span: range.span, hint: 'swap its ends' });
  }
  if (to - from >= WIDEST_RANGE) {
    throw new PigError('invalid-range', `a range can have at most ${WIDEST_RANGE} fields`, { span: range.span });
  }
  return { terms: Array.from({ length: to - from + 1 }, (_, offset) => termAt(row, from + offset)) };
}

/** Where a name or a `$n` is, in the schema of whatever `scope.owner` names. */
export function positionIn(schema: Schema | undefined, reference: Column, scope: Scope): number {
  if (reference.kind === 'name') {
    const index = schema && scope.context.names.find(schema, reference.name, reference.span);
    if (index === undefined) throw unknownField(schema, reference, scope);
    return index;
  }
  if (schema && reference.index >= schema.length) {
    throw new PigError('unknown-field', `${scope.owner} has no field $${reference.index}`, {
      span: reference.span,
      hint: `positions start at $0, and its last field is $${schema.length - 1}`,
    });
  }
  return reference.index;
}

function rowInSight({ span }: Pick<Column, 'span'>, { row, owner }: Scope): Relation {
  if (row) return row;
  throw new PigError('not-a-scalar', `${owner} cannot depend on the fields of a row`, {
    span,
    hint: 'use a constant, or a field of a relation with one row, such as total.n',
  });
}

function unknownField(schema: Schema | undefined, { name, span }: NameReference, scope: Scope): PigError {
  return new PigError('unknown-field', `${scope.owner} has no field '${name}'`, {
    span,
    hint: unknownFieldHint(schema, name, span, scope),
  });
}

function unknownFieldHint(
  schema: Schema | undefined,
  name: string,
  at: Span,
  { context, outer, items }: Scope,
): string | undefined {
  const has = (fields: Schema | undefined, wanted: string): boolean =>
    fields !== undefined && context.names.matches(fields, wanted).length > 0;
  if (has(outer?.schema, name)) return 'a nested operator sees only the fields of its own bag';
  if (
    items?.some(({ as, span }) => span.end <= at.start && as?.some((field) => field.name === name)) &&
    !groupedBag(schema)
  ) {
    return 'a name from AS can be used only in later statements';
  }
  if (!schema) return 'it has no schema, so use a position such as $0, or name its fields with AS';
  for (const { name: holder, type } of schema) {
    const inner = type.kind === 'bag' ? type.tuple : type;
    if (!holder || inner.kind !== 'tuple' || !has(inner.fields, shortName(name))) continue;
    const inside = `${holder}.${shortName(name)}`;
    if (type.kind === 'bag' && groupedBag(schema)) {
      return `after GROUP, the key is called 'group', and a field of the rows is written ${inside}`;
    }
    return `did you mean '${inside}'?`;
  }
  if (has(schema, shortName(name))) return `did you mean '${shortName(name)}'?`;
  const names = schema.flatMap((field) => field.name ?? []);
  if (context.has(name)) {
    const bag = schema.find((field) => field.type.kind === 'bag')?.name;
    if (bag) return `${name} is a relation; did you mean the bag '${bag}'?`;
    return `${name} is a relation; to read it as a scalar, name one of its fields: ${name}.$0`;
  }
  const near = suggestion(name, [...names, ...names.map(shortName)]);
  if (near) return near;
  if (names.length === 0) return 'its fields have no names, so use a position such as $0';
  const listed = `its fields are ${names.slice(0, LISTED_FIELDS).join(', ')}${names.length > LISTED_FIELDS ? ', ...' : ''}`;
  const isCompared = /[=!]=\s*$/.test(at.source.text.slice(Math.max(0, at.start - 8), at.start));
  return isCompared ? `${listed}\nif it is text, put it in single quotes` : listed;
}
