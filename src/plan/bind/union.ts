import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import type { Operator } from '../../syntax/ast.ts';
import { describeType, sameType } from '../../values/schema.ts';
import { type Field, OPEN_TUPLE, type Schema, type Type } from '../../values/types.ts';
import { commonType } from '../../values/unify.ts';
import { cast, constant, project } from '../build.ts';
import type { Expr } from '../expr.ts';
import type { Node } from '../nodes.ts';
import { shortName } from './field-names.ts';
import { checkDistinctInputs } from './keys.ts';
import { convert } from './operations.ts';
import {
  isDeclared,
  openTuple,
  type Relation,
  relationOf,
  rowOf,
  runOf,
  type Source,
  type Term,
  termOf,
} from './relation.ts';

/** One field of the result, with what each input puts in it. */
interface Slot {
  field: Field;
  readonly terms: Map<Source, Term>;
}

export function bindUnion(operator: Extract<Operator, { kind: 'union' }>, inputs: readonly Source[]): Relation {
  const { span } = operator;
  checkDistinctInputs('UNION', inputs, span);
  const width = inputs[0].schema?.length;
  const aligned = width !== undefined && inputs.every((input) => input.schema?.length === width);
  if (!operator.onSchema && !aligned) return openUnion(inputs, span);
  const slots: Slot[] = [];
  const byName = new Map<string, Slot[]>();
  for (const [position, input] of inputs.entries()) {
    const place = operator.inputs[position].span;
    if (operator.onSchema) checkNamed(input, place);
    for (const [index, term] of runOf(input).terms.entries()) {
      const name = term.name ?? '';
      const namesakes = byName.get(shortName(name)) ?? [];
      const slot = operator.onSchema ? slotNamed(name, input, namesakes) : slots[index];
      if (slot) {
        slot.field = mergeFields(slot.field, term, operator.onSchema, place);
        slot.terms.set(input, term);
        continue;
      }
      const added = { field: { name: term.name, type: term.type }, terms: new Map([[input, term]]) };
      slots.push(added);
      namesakes.push(added);
      byName.set(shortName(name), namesakes);
    }
  }
  const schema: Schema = slots.map((slot) => slot.field);
  const rows = inputs.map((input) =>
    slots.map(({ field, terms }) => {
      const term = terms.get(input);
      return term ? convert(term, field.type, span) : constant(null, field.type);
    }),
  );
  const needsNoCast = (input: Source): boolean =>
    input.schema?.length === slots.length &&
    slots.every(({ field }, index) => {
      const own = input.schema?.[index];
      return own !== undefined && sameType(own.type, field.type) && (!operator.onSchema || own.name === field.name);
    });
  // Pig casts each input by itself, and passes on the rows of the others as they are.
  const asPigHasIt = (input: Source, index: number): Relation =>
    needsNoCast(input)
      ? input
      : relationOf(
          input.node,
          rows[index].map((expr) => termOf(expr)),
          span,
        );
  const keepsWidths = inputs.some((input) => isDeclared(input) && needsNoCast(input));
  const uncut = keepsWidths ? openUnion(inputs.map(asPigHasIt), span) : undefined;
  return { node: union(inputs, rows, span), schema, packed: false, uncut };
}

function openUnion(inputs: readonly Relation[], span: Span): Relation {
  const tuples = inputs.map((input) => (input.packed ? rowOf(input) : openTuple([runOf(input)])));
  const type = tuples.map((row) => row.type).reduce((left: Type, right) => commonType(left, right) ?? OPEN_TUPLE);
  const rows = tuples.map((row) => [cast(row, type)]);
  return { node: union(inputs, rows, span), packed: true };
}

function union(inputs: readonly Relation[], rows: readonly (readonly Expr[])[], span: Span): Node {
  const nodes = inputs.map((input, index) => project(input.node, rows[index], span));
  return { kind: 'union', inputs: nodes, columns: nodes[0].columns, span };
}

function checkNamed({ schema, alias }: Source, span: Span): void {
  if (schema?.every((field) => field.name !== undefined)) return;
  throw new PigError('schema-needed', `UNION ONSCHEMA needs a name for every field of ${alias}`, {
    span,
    hint: 'name its fields with AS',
  });
}

/** `a::x` goes with `x`, but not with `b::x`. */
function slotNamed(name: string, input: Source, namesakes: readonly Slot[]): Slot | undefined {
  const free = namesakes.filter((slot) => !slot.terms.has(input));
  return (
    free.find(({ field }) => field.name === name) ??
    free.find(({ field }) => field.name?.endsWith(`::${name}`) || name.endsWith(`::${field.name}`))
  );
}

function mergeFields(first: Field, next: Field, onSchema: boolean, span: Span): Field {
  const plainer = onSchema && first.name?.endsWith(`::${next.name}`);
  const name = plainer ? next.name : (first.name ?? next.name);
  const type = commonType(first.type, next.type);
  if (type) return { name, type };
  const types = `${describeType(next.type)} here, but ${describeType(first.type)} in an earlier input`;
  throw new PigError('type-mismatch', `${next.name ?? 'a field'} is ${types}`, {
    span,
    hint: 'cast it to one type before the UNION',
  });
}
