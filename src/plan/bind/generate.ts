import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { DeclaredField, GenerateItem } from '../../syntax/ast.ts';
import { describeType, sameType } from '../../values/schema.ts';
import {
  BYTEARRAY,
  bagOf,
  CHARARRAY,
  type Field,
  fieldType,
  OPEN_TUPLE,
  type Schema,
  tupleOf,
  tupleTypeOf,
} from '../../values/types.ts';
import { declaredType, withoutGuarantees } from '../../values/unify.ts';
import { cast, column, constant, field, project } from '../build.ts';
import type { Expr } from '../expr.ts';
import type { Node } from '../nodes.ts';
import { callBuiltin } from './calls.ts';
import type { Context } from './context.ts';
import { bindEach } from './each.ts';
import { earlyType, missesCast } from './early-types.ts';
import { bindRun } from './expressions.ts';
import { convert, isNull, isNullConstant } from './operations.ts';
import { isOpen, openTuple, type Relation, type Run, relationOf, type Term, termOf, termsOf } from './relation.ts';
import type { Scope } from './scope.ts';

/** One GENERATE item on its way to becoming fields. */
interface Part extends Run {
  readonly item: GenerateItem;
  /** The single term is a tuple whose fields take its place, or a bag whose tuples do. */
  readonly spread?: boolean;
  /** What Pig takes the fields of `tail` to be, though their number is not guaranteed. */
  readonly declared?: Schema;
}

export async function bindGenerate(
  input: Relation,
  items: readonly GenerateItem[],
  span: Span,
  scope: Scope,
): Promise<Relation> {
  const bound = await bindEach(items, async (item): Promise<Part> => {
    const run = await bindRun(item.expression, { ...scope, items });
    return item.flatten && run.terms.length === 1 ? flatten(run.terms[0], item, scope.context) : { ...run, item };
  });
  const { node, parts } = expandBags(input.node, bound, span);
  const spreadParts = parts.map(spread);
  const casts = spreadParts.some(asksForCast);
  const named = spreadParts.map((part) => rename(part, casts));
  const result = assemble(node, named, span);
  return { ...result, single: input.single && node === input.node };
}

/** Turns a map, or a value of unknown type, into the bag that stands for it. */
async function flatten(term: Term, item: GenerateItem, context: Context): Promise<Part> {
  const { name, type, loose } = term;
  if (loose) {
    const declared = loose.fields.map((inner) => ({ name: innerName(term, inner), type: inner.type }));
    return { item, terms: [termOf(loose.bag)], spread: true, declared };
  }
  if (type.kind === 'map') {
    const { expr } = await callBuiltin('$entries', [term], item.span, context);
    const fields = [
      { name: 'key', type: CHARARRAY },
      { name: 'value', type: type.value },
    ];
    // Pig has no schema for the entries of an untyped map.
    const bag = bagOf(type.value.kind === 'bytearray' ? OPEN_TUPLE : tupleOf(fields));
    return { item, terms: [{ name, type: bag, expr: cast(expr, bag) }], spread: true };
  }
  if (type.kind === 'bytearray' && !type.caster && !isNullConstant(term.expr)) {
    const terms = [await callBuiltin('$flatten', [term], item.span, context)];
    return { item, terms, spread: true, declared: [{ name, type: BYTEARRAY }] };
  }
  return { item, terms: [term], spread: type.kind === 'tuple' || type.kind === 'bag' };
}

/** Where bags are flattened, computes every item first, so that each is evaluated once for each input row. */
function expandBags(input: Node, parts: readonly Part[], span: Span): { node: Node; parts: readonly Part[] } {
  if (!parts.some((part) => part.spread && part.terms[0].type.kind === 'bag')) return { node: input, parts };
  const exprs: Expr[] = [];
  const bags: number[] = [];
  const keep = (expr: Expr): Expr => column(expr.type, exprs.push(expr) - 1);
  const moved = parts.map((part): Part => {
    const terms = part.terms.map((term): Term => {
      const { name, type, early, expr, held } = term;
      if (!part.spread || type.kind !== 'bag' || expr.type.kind !== 'bag') {
        const kept = keep(held ?? expr);
        return { name, type, early, expr: cast(kept, expr.type), held: held && kept };
      }
      bags.push(exprs.length);
      const bag = held?.type.kind === 'bag' ? held : expr;
      const each = column(tupleTypeOf(bag.type), exprs.push(bag) - 1);
      return { name, type: type.tuple, expr: cast(each, expr.type.tuple), held: bag === expr ? undefined : each };
    });
    return { ...part, terms, tail: part.tail && keep(part.tail) };
  });
  return {
    node: bags.reduce((node, index) => expand(node, index, span), project(input, exprs, span) as Node),
    parts: moved,
  };
}

export function expand(input: Node, index: number, span: Span): Node {
  const columns = input.columns.map((type, at) => (at === index && type.kind === 'bag' ? type.tuple : type));
  return { kind: 'expand', inputs: [input], columns, column: index, span };
}

function spread(part: Part): Part {
  const [term] = part.terms;
  if (!part.spread || term.type.kind !== 'tuple') return part;
  const { fields } = term.type;
  if (!fields || fields.length === 0) return { ...part, terms: [], tail: term.expr };
  const terms = fields.map((inner, index): Term => {
    const value = field(term.held ?? term.expr, index);
    const expr = term.held ? cast(value, inner.type) : value;
    return { ...inner, name: innerName(term, inner), expr, held: expr === value ? undefined : value };
  });
  return { ...part, terms };
}

function innerName(flattened: Field, { name }: Field): string | undefined {
  return name === undefined ? undefined : `${flattened.name ?? 'null'}::${name}`;
}

function asksForCast({ item, terms, tail }: Part): boolean {
  const differs = ({ type }: Field, index: number): boolean => {
    const early = tail || index >= terms.length ? BYTEARRAY : earlyType(terms[index]);
    return !sameType(early, declaredType(early, type) ?? type);
  };
  return item.as?.some(differs) ?? false;
}

/** Applies the item's AS clause. `casts` tells whether Pig casts any field of this GENERATE. */
function rename(part: Part, casts: boolean): Part {
  const { item, terms, tail } = part;
  const { as } = item;
  if (!as) return tail && part.declared ? { ...part, tail: nullsIfNull(tail, part.declared.length) } : part;
  if (tail) {
    const declared = as.map(({ name, type }, index) => ({
      name,
      type: type.kind === 'bytearray' ? (part.declared?.[index]?.type ?? type) : type,
    }));
    return { ...part, declared, tail: part.spread ? nullsIfNull(tail, as.length) : tail };
  }
  const isRange = item.expression.kind === 'star' || item.expression.kind === 'range';
  if (as.length > terms.length || (as.length < terms.length && !isRange)) {
    const holdsFields = !item.flatten && terms.length === 1 && ['tuple', 'bag'].includes(terms[0].type.kind);
    throw new PigError('schema-mismatch', `AS names ${count(as.length)}, but this gives ${count(terms.length)}`, {
      span: item.span,
      hint: holdsFields ? 'wrap it in FLATTEN(...) to get its fields' : 'give one name for each field',
    });
  }
  return {
    ...part,
    terms: terms.map((term, index) => (index < as.length ? renameTerm(term, as[index], casts) : term)),
  };
}

/** Where Pig misses a cast, it shows the declared type, unless it casts another field and so learns the real ones. */
function renameTerm(term: Term, declared: DeclaredField, casts: boolean): Term {
  const { name, type, span } = declared;
  const misses = missesCast(term, type);
  const isUnchanged = type.kind === 'bytearray' || (term.held && sameType(type, term.type));
  if (isUnchanged || (misses && casts)) return { ...term, name };
  return { ...declare(term, declared, span), held: misses ? (term.held ?? term.expr) : undefined };
}

function count(fields: number): string {
  return fields === 1 ? '1 field' : `${fields} fields`;
}

/** A null that is flattened gives a null for each declared field. */
function nullsIfNull(tuple: Expr, width: number): Expr {
  if (width < 2) return tuple;
  const nulls = constant(new Array(width).fill(null), OPEN_TUPLE);
  return { kind: 'if', type: OPEN_TUPLE, args: [isNull(tuple), nulls, cast(tuple, OPEN_TUPLE)] };
}

export function declare(term: Term, declared: Field, span: Span): Term {
  const { name } = declared;
  const type = declaredType(term.type, declared.type);
  if (type) return { name, type, expr: convert({ ...term, name }, type, span) };
  const types = `${describeType(declared.type)}, but its value is ${describeType(term.type)}`;
  throw new PigError('schema-mismatch', `${name ?? 'this field'} is declared as ${types}`, { span });
}

function assemble(input: Node, parts: readonly Part[], span: Span): Relation {
  const known = parts.every((part) => !part.tail || part.declared);
  if (known) checkDistinctNames(parts);
  if (!isOpen(parts)) return relationOf(input, termsOf(parts), span);
  const [{ tail, spread }] = parts;
  const row = parts.length === 1 && tail && !spread ? tail : openTuple(parts);
  const node = project(input, [row], span);
  if (!known) return { node, packed: true };
  const typed = parts.some(({ tail, item }) => tail && item.as?.some(({ type }) => type.kind !== 'bytearray'));
  const terms = declaredTerms(parts, row);
  // Pig casts in a step of its own, which also cuts or pads each row to the declared width.
  if (typed) return relationOf(input, terms, span);
  const rowType = row.type.kind === 'tuple' ? row.type : OPEN_TUPLE;
  const schema = terms.map(({ name, type }, index) => ({
    name,
    type: declaredType(fieldType(rowType, index), withoutGuarantees(type)) ?? type,
  }));
  return { node, schema, packed: true };
}

/** From the first part of unknown width on, a field is whatever stands at its declared position in the row. */
function declaredTerms(parts: readonly Part[], row: Expr): Term[] {
  const first = parts.findIndex((part) => part.tail);
  const terms = termsOf(parts.slice(0, first));
  const { tail } = parts[first];
  const source = first === parts.length - 1 && tail ? tail : row;
  const offset = source === row ? 0 : terms.length;
  for (const part of parts.slice(first)) {
    for (const { name, type } of part.declared ?? part.terms) {
      const value = termOf(field(source, terms.length - offset));
      terms.push(declare(value, { name, type: withoutGuarantees(type) }, part.item.span));
    }
  }
  return terms;
}

function checkDistinctNames(parts: readonly Part[]): void {
  const seen = new Set<string>();
  for (const part of parts) {
    for (const { name } of part.declared ?? part.terms) {
      if (name === undefined) continue;
      if (seen.has(name)) {
        throw new PigError('duplicate-field', `two fields are called '${name}'`, {
          span: part.item.span,
          hint: 'give this one another name with AS',
        });
      }
      seen.add(name);
    }
  }
}
