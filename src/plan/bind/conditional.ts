import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Span } from '../../diagnostics/span.ts';
import { describeType } from '../../values/schema.ts';
import { BYTEARRAY, bagOf, OPEN_TUPLE, type Schema, type Type, unnamedTuple } from '../../values/types.ts';
import { branchType, commonType, withoutGuarantees } from '../../values/unify.ts';
import { cast } from '../build.ts';
import type { Expr } from '../expr.ts';
import { earlyType } from './early-types.ts';
import { convert, isNullConstant } from './operations.ts';
import { type Term, termOf } from './relation.ts';

const OPEN_BAG = bagOf(OPEN_TUPLE);

/** `(condition ? whenTrue : whenFalse)`. As in Pig, the result has the name and the inner schema of the first branch. */
export function conditional(condition: Expr, whenTrue: Term, whenFalse: Term, span: Span): Term {
  const choose = (type: Type, otherwise: Term): Term => {
    const args = [condition, convert(whenTrue, type, span), convert(otherwise, type, span)];
    return { ...termOf({ kind: 'if', type, args }, whenTrue.name), early: earlyType(whenTrue) };
  };
  const type = resultType(whenTrue, whenFalse);
  const [ours, theirs] = [bagFields(whenTrue.type), bagFields(whenFalse.type)];
  if (ours && theirs && !printAlike(ours, theirs)) {
    const loose = { bag: choose(OPEN_BAG, whenFalse).expr, fields: (type && bagFields(type)) ?? ours };
    if (type) return { ...choose(type, whenFalse), loose };
    if (ours.length <= theirs.length) return { ...termOf(loose.bag, whenTrue.name), loose };
    return { ...choose(withoutGuarantees(whenTrue.type), widened(whenFalse, ours.length)), loose };
  }
  const [first, second] = [tupleFields(whenTrue.type), tupleFields(whenFalse.type)];
  if (type && first && second && !printAlike(first, second)) {
    // Pig casts neither tuple, so each field is written as the type that it had.
    return { ...choose(type, whenFalse), held: choose(unnamedTuple(first.map(() => BYTEARRAY)), whenFalse).expr };
  }
  if (type) return choose(type, whenFalse);
  const types = `${describeType(whenTrue.type)} and ${describeType(whenFalse.type)}`;
  throw new PigError('type-mismatch', `the branches have different types: ${types}`, {
    span,
    hint: 'give both branches the same type, with a cast if need be',
  });
}

function resultType(first: Term, second: Term): Type | undefined {
  if (first.type.kind === 'bytearray' && isNullConstant(first.expr)) return second.type;
  if (second.type.kind === 'bytearray' && isNullConstant(second.expr)) return first.type;
  return (first.type.kind === second.type.kind ? branchType : commonType)(first.type, second.type);
}

function bagFields(type: Type): Schema | undefined {
  return type.kind === 'bag' ? type.tuple.fields : undefined;
}

function tupleFields(type: Type): Schema | undefined {
  return type.kind === 'tuple' ? type.fields : undefined;
}

/** Whether tuples of both schemas can be given one type and still be written as they were. */
function printAlike(ours: Schema, theirs: Schema): boolean {
  const family = ({ kind }: Type): string => (kind === 'long' ? 'int' : kind);
  const alike = (left: Type, right: Type): boolean =>
    left.kind === 'bytearray' || (right.kind === 'bytearray' && !right.caster) || family(left) === family(right);
  return ours.length === theirs.length && ours.every(({ type }, index) => alike(type, theirs[index].type));
}

/** The bag with its tuples filled up with nulls. */
function widened(bag: Term, width: number): Term {
  const indexes = Array.from({ length: width }, (_, index) => index);
  const type = bagOf(unnamedTuple(indexes.map(() => BYTEARRAY)));
  return termOf({ kind: 'pick', indexes, type, args: [cast(bag.expr, OPEN_BAG)] });
}
