import type { Expr } from '../../plan/expr.ts';
import { BYTEARRAY, OPEN_TUPLE, type Type, tupleTypeOf } from '../../values/types.ts';
import { any, type Code, choose } from '../code.ts';
import { asBoxed, asRows, asSlice, fieldOf, homed, sliceFrom } from '../convert.ts';
import { boxed, delimiterOf, slice, struct, type Val } from '../val.ts';
import { emitCast } from './casts.ts';
import type { Scope } from './scope.ts';

const openFields = (code: Code, tuple: Val): string => asBoxed(code, emitCast(code, tuple, OPEN_TUPLE, {})).value;

export function emitRest(code: Code, tuple: Val, index: number): Val {
  const sliced = (): string => `${openFields(code, tuple)}?.slice(${index}) ?? null`;
  if (tuple.form !== 'slice') return boxed(OPEN_TUPLE, code.const(sliced()));
  const start = code.const(`skipFields(${tuple.start}, ${tuple.end}, ${delimiterOf(tuple.type)}, ${index})`);
  const isEmpty = code.const(any([tuple.isNull, `${start} > ${tuple.end}`]));
  const parts = [{ tuple: slice(tuple.type, start, tuple.end), isEmpty }];
  return { form: 'joined', type: OPEN_TUPLE, isNull: tuple.isNull, parts, box: sliced };
}

export function emitPad(code: Code, tuple: Val, width: number): Val {
  const delimiter = delimiterOf(tuple.type);
  if (delimiter === undefined) {
    return boxed(OPEN_TUPLE, code.const(`padTuple(${openFields(code, tuple)}, ${width})`), 'false');
  }
  const line = asSlice(code, tuple);
  return sliceFrom(code, tuple.type, `padLine(${line.start}, ${line.end}, ${delimiter}, ${width})`, 'false');
}

export function emitConcat(scope: Scope, expr: Expr): Val {
  const { code } = scope;
  const parts = expr.args.map((arg) => scope.value(arg));
  const delimiter = delimiterOf(expr.type);
  if (delimiter !== undefined && parts.every((part) => delimiterOf(part.type) === delimiter)) {
    // A null line is an empty one, which is one null field.
    const lines = parts.map((part) => asSlice(code, part));
    const { start, end } = lines.reduce((left, right) => {
      const call = `joinLines(${left.start}, ${left.end}, ${right.start}, ${right.end}, ${delimiter})`;
      return sliceFrom(code, expr.type, call, 'false');
    });
    return slice(expr.type, start, end);
  }
  const box = (): string => boxedConcat(code, parts, expr);
  if (parts.some((part) => part.form === 'boxed' || (part.isNull !== 'false' && part.form !== 'slice'))) {
    return boxed(OPEN_TUPLE, code.const(box()), 'false');
  }
  const flat = parts.flatMap((tuple) => {
    if (tuple.form === 'joined') return tuple.parts;
    return tuple.form === 'struct' && tuple.fields.length === 0 ? [] : [{ tuple, isEmpty: 'false' }];
  });
  return { form: 'joined', type: OPEN_TUPLE, isNull: 'false', parts: flat, box };
}

function boxedConcat(code: Code, parts: readonly Val[], expr: Expr): string {
  const items = parts.flatMap((part, index) => {
    if (part.form === 'struct' && part.isNull === 'false') {
      return part.fields.map((field) => asBoxed(code, emitCast(code, field(), BYTEARRAY, {})).value);
    }
    const nulls = (tupleTypeOf(expr.args[index].type).fields ?? [undefined]).map(() => 'null');
    return `...${choose(part.isNull, `[${nulls.join(', ')}]`, openFields(code, part))}`;
  });
  return `[${items.join(', ')}]`;
}

export function emitPick(code: Code, bag: Val, indexes: readonly number[], type: Type): Val {
  const rows = asRows(code, bag);
  const each = (consume: (tuple: Val) => void): void =>
    rows.each((tuple) => {
      const fields = indexes.map((index) => code.lazy(() => homed(code, fieldOf(code, tuple, index))));
      consume(homed(code, struct(tupleTypeOf(type), fields, rows.isNull)));
    });
  return { form: 'rows', type, isNull: rows.isNull, size: rows.size, each };
}
