import type { Collection, Literal } from '../../syntax/ast.ts';
import { caster } from '../../values/cast.ts';
import {
  BOOLEAN,
  BYTEARRAY,
  bagOf,
  CHARARRAY,
  mapOf,
  OPEN_TUPLE,
  type Type,
  unnamedTuple,
} from '../../values/types.ts';
import { commonType } from '../../values/unify.ts';
import { Bag, type Tuple, type Value } from '../../values/value.ts';
import { constant } from '../build.ts';
import type { Expr } from '../expr.ts';

export function bindLiteral(literal: Literal): Expr {
  switch (literal.kind) {
    case 'null':
      return constant(null, BYTEARRAY);
    case 'boolean':
      return constant(literal.value, BOOLEAN);
    case 'string':
      return constant(literal.value, CHARARRAY);
    case 'number': {
      const type = { kind: literal.type };
      return constant(caster(CHARARRAY, type)(literal.text), type);
    }
  }
}

/** A tuple, bag or map whose items are all constants. */
export function constantCollection(kind: Collection['kind'], items: readonly Expr[]): Expr {
  switch (kind) {
    case 'tuple':
      return constant(
        items.map((item) => valueAs(item, item.type)),
        items.length > 0 ? unnamedTuple(items.map((item) => item.type)) : OPEN_TUPLE,
      );
    case 'bag': {
      if (items.length === 0) return constant(Bag.of([]), { kind: 'bag', tuple: OPEN_TUPLE, bare: true });
      const type = items.map((item) => item.type).reduce(mergeTuples);
      const tuples = items.map((item) => valueAs(item, type) as Tuple);
      return constant(Bag.of(tuples), bagOf(type.kind === 'tuple' ? type : OPEN_TUPLE));
    }
    case 'map': {
      const entries = new Map<string, Value>();
      for (let index = 0; index < items.length; index += 2) {
        entries.set(String(valueAs(items[index], CHARARRAY)), valueAs(items[index + 1], BYTEARRAY));
      }
      return constant(entries, mapOf(BYTEARRAY));
    }
  }
}

function mergeTuples(left: Type, right: Type): Type {
  const [ours, theirs] = [left, right].map((type) => (type.kind === 'tuple' ? type.fields : undefined));
  if (!ours || !theirs || ours.length !== theirs.length) return OPEN_TUPLE;
  const types = ours.map((field, index) => commonType(field.type, theirs[index].type));
  return types.every((type) => type !== undefined) ? unnamedTuple(types) : OPEN_TUPLE;
}

function valueAs(expr: Expr, type: Type): Value {
  if (expr.kind !== 'constant') throw new Error('a constant collection holds an item that is not constant');
  return expr.value === null || expr.type === type ? expr.value : caster(expr.type, type)(expr.value);
}
