import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { Column, NameReference } from '../../syntax/ast.ts';
import { describeType } from '../../values/schema.ts';
import { BYTEARRAY, bagOf, fieldType, mapOf, OPEN_TUPLE, tupleOf } from '../../values/types.ts';
import { constant, field, project, tuple } from '../build.ts';
import type { Context } from './context.ts';
import { explicitCast } from './operations.ts';
import { type Term, termOf } from './relation.ts';
import { bindColumn, positionIn, type Scope } from './scope.ts';

/** `tuple.a`, `bag.a` and `bag.(a, b)`. A bytearray is read as a tuple. */
export function bindProjection(operand: Term, columns: readonly Column[], span: Span, context: Context): Term {
  const { name, type, expr } = operand.type.kind === 'bytearray' ? explicitCast(operand, OPEN_TUPLE, span) : operand;
  if (type.kind !== 'tuple' && type.kind !== 'bag') {
    throw new PigError('type-mismatch', `only a tuple or a bag has fields, and this is ${describeType(type)}`, {
      span,
      hint: type.kind === 'map' ? "read a map with #'key'" : undefined,
    });
  }
  const inner = type.kind === 'bag' ? type.tuple : type;
  const scope = { context, owner: name ?? `this ${type.kind}` };
  const indexes = columns.map((reference) => positionIn(inner.fields, reference, scope));
  const fields = indexes.map((index) => ({ ...inner.fields?.[index], type: fieldType(inner, index) }));
  if (type.kind === 'bag') return termOf({ kind: 'pick', indexes, type: bagOf(tupleOf(fields)), args: [expr] });
  if (indexes.length === 1) return { ...fields[0], expr: field(expr, indexes[0]) };
  const parts = [name, ...fields.map((picked) => picked.name)];
  return {
    name: parts.includes(undefined) ? undefined : parts.join('_'),
    type: tupleOf(fields),
    expr: tuple(indexes.map((index) => field(expr, index))),
  };
}

/** `map#'key'`. A bytearray is read as a map. */
export function bindLookup(operand: Term, key: string | null, span: Span): Term {
  const { type, expr } = operand.type.kind === 'bytearray' ? explicitCast(operand, mapOf(BYTEARRAY), span) : operand;
  if (type.kind !== 'map') {
    throw new PigError('type-mismatch', `only a map has keys, and this is ${describeType(type)}`, {
      span,
      hint:
        type.kind === 'tuple' || type.kind === 'bag' ? 'read its fields with a dot' : 'declare it as map[] in the LOAD',
    });
  }
  return termOf(key === null ? constant(null, type.value) : { kind: 'lookup', key, type: type.value, args: [expr] });
}

/** `relation.field`, where the row has no field of the relation's name. */
export function bindScalar(reference: NameReference, columns: readonly Column[], span: Span, scope: Scope): Term {
  const { context, row } = scope;
  const alias = reference.name;
  const [picked] = columns;
  const prefixed = picked.kind === 'name' ? `${alias}::${picked.name}` : undefined;
  const mistaken = prefixed && row?.schema && context.names.matches(row.schema, prefixed).length > 0;
  const hint = `to read the field of ${scope.owner}, write ${prefixed}`;
  if (!context.has(alias)) {
    if (mistaken) throw new PigError('unknown-field', `${scope.owner} has no field '${alias}'`, { span, hint });
    return bindColumn(reference, scope);
  }
  if (columns.length > 1) {
    throw new PigError('not-a-scalar', `a scalar is one field of ${alias}, not several`, { span });
  }
  const relation = context.relation(alias, reference.span);
  const term = bindColumn(picked, { context, row: relation, owner: alias });
  const isOwnInput = alias === scope.owner;
  if ((mistaken || isOwnInput) && !relation.single) {
    const message = `this reads ${alias} as a scalar, which fails if ${alias} has more than one row`;
    const bare = picked.kind === 'name' ? picked.name : `$${picked.index}`;
    const advice = mistaken
      ? { code: 'scalar-after-join', hint }
      : { code: 'scalar-of-own-input', hint: `to read the field of each row, write just ${bare}` };
    context.warnings.push({ severity: 'warning', message, span, ...advice });
  }
  const rows = project(relation.node, [term.expr], span);
  return { ...term, expr: { kind: 'scalar', rows, alias, span, type: term.expr.type, args: [] } };
}
