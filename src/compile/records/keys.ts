import type { Expr } from '../../plan/expr.ts';
import type { SortKey } from '../../plan/nodes.ts';
import { BYTEARRAY, fieldType, type TupleType, TYPE_CODES, type Type } from '../../values/types.ts';
import { any, type Code, choose, not } from '../code.ts';
import { asBoxed, asNumber, asSlice, homed, retype, sliceFrom } from '../convert.ts';
import { emitCast } from '../expressions/casts.ts';
import type { Scope } from '../expressions/scope.ts';
import { isWide } from '../outline.ts';
import { delimiterOf, number, type Row, type StructVal, usualForm, type Val, zeroOf } from '../val.ts';
import { payloadOf } from './loops.ts';
import { HEADER, type Piece, rawBytes, roomFor } from './writing.ts';

/** `equality` is for keys that only need to be told apart. Under it, a row with no schema is its line of text. */
export type KeyUse = 'order' | 'equality';

const NUMBER_KEYS: Partial<Record<Type['kind'], { name: string; size: number }>> = {
  boolean: { name: 'Int', size: 4 },
  int: { name: 'Int', size: 4 },
  long: { name: 'Long', size: 8 },
  float: { name: 'Double', size: 8 },
  double: { name: 'Double', size: 8 },
};

/** Whether a value can be read back from its key. Other values are also carried beside it. */
export function isReadableKey(type: Type, use: KeyUse): boolean {
  return usualForm(type) !== 'boxed' && (type.kind !== 'tuple' || use === 'equality');
}

/** For each key, a type that fits it in every input. They can differ in their guarantees. */
export function sharedKeyTypes(keys: readonly (readonly Expr[])[]): Type[] {
  return keys[0].map(({ type }, index) => {
    const types = keys.map((exprs) => exprs[index].type);
    if (type.kind === 'tuple' && keys.length > 1) return { ...type, delimiter: undefined };
    return types.find((other) => usualForm(other) === 'boxed') ?? type;
  });
}

export function keyPiece(code: Code, given: Val, type: Type, use: KeyUse, utf16 = false): Piece {
  const val = retype(code, given, type);
  if (val.form === 'struct' && type.kind === 'tuple' && val.fields.length === type.fields?.length)
    return structKey(code, val, type, utf16);
  const flag = utf16 && type.kind !== 'bytearray' ? 1 : 0;
  if (!isReadableKey(type, use)) {
    const { start, end } = sliceFrom(code, type, encodedKey(code, val, type, flag), 'false');
    return rawBytes(code, start, end);
  }
  const tagged = (put: (at: string) => string) => (at: string) => {
    code.line(`u8[${at}++] = ${choose(val.isNull, '0', '1')};`);
    code.line(`if (${not(val.isNull)}) ${at} = ${put(at)};`);
  };
  const fixed = NUMBER_KEYS[type.kind];
  if (fixed) {
    const { value } = asNumber(code, val);
    return { fixed: fixed.size + 1, varying: [], write: tagged((at) => `putKey${fixed.name}(${at}, ${value})`) };
  }
  const { start, end } = asSlice(code, val);
  const write = tagged((at) => `putKeyText(${at}, ${start}, ${end}, ${flag})`);
  return { fixed: 2, varying: [`(${end} - ${start}) * 2`], write };
}

function encodedKey(code: Code, val: Val, type: Type, utf16: 0 | 1): string {
  const general = (value: string): string => `boxedKey(${value}, ${code.constant(type)}, ${utf16})`;
  if (val.form !== 'slice' || type.kind !== 'tuple' || type.fields) return general(asBoxed(code, val).value);
  return choose(val.isNull, general('null'), `lineKey(${val.start}, ${val.end}, ${delimiterOf(val.type)})`);
}

/** The same bytes as `boxedKey` gives for the tuple. */
function structKey(code: Code, { fields, isNull }: StructVal, type: TupleType, utf16: boolean): Piece {
  const pieces = fields.map((field, index): Piece => {
    const val = field();
    const wanted = fieldType(type, index);
    if (wanted.kind !== 'bytearray') return keyPiece(code, val, wanted, 'order', utf16);
    if (usualForm(val.type) !== 'slice' || val.type.kind !== 'bytearray') {
      return keyPiece(code, emitCast(code, val, BYTEARRAY, {}), BYTEARRAY, 'order', utf16);
    }
    // Inside a tuple, bytes are tagged with their type, as any untyped value is.
    const piece = keyPiece(code, val, val.type, 'order');
    const write = (at: string): void => {
      const tag = code.const(at);
      piece.write(at);
      code.line(`u8[${tag}] *= ${TYPE_CODES.bytearray + 1};`);
    };
    return { ...piece, write };
  });
  const write = (at: string): void => {
    code.line(`u8[${at}++] = ${choose(isNull, '0', '1')};`);
    code.when('branch', not(isNull), () => {
      code.line(`${at} = putKeyInt(${at}, ${fields.length});`);
      for (const piece of pieces) piece.write(at);
    });
  };
  return { fixed: 5, varying: [`(${roomFor(pieces)})`], write };
}

export function descending(code: Code, piece: Piece): Piece {
  const write = (at: string): void => {
    const start = code.const(at);
    piece.write(at);
    code.line(`invertKey(${start}, ${at});`);
  };
  return { ...piece, write };
}

export function sortKeyPieces(scope: Scope, keys: readonly SortKey[]): Piece[] {
  return keys.map((key) => {
    const piece = keyPiece(scope.code, scope.value(key.expr), key.expr.type, 'order', key.utf16);
    return key.descending ? descending(scope.code, piece) : piece;
  });
}

/** Keys with a null in them match only within one input, so the input's number follows them. */
export function nullSeparator(code: Code, keys: readonly Val[], input: number): Piece {
  const anyNull = any(keys.map((key) => key.isNull));
  return { fixed: 4, varying: [], write: (at) => code.line(`if (${anyNull}) ${at} = putKeyInt(${at}, ${input});`) };
}

/** Reads back the keys of a record, which must all be readable. */
export function readKeys(code: Code, types: readonly Type[], record: string): Row {
  let next = code.const(`${record} + ${HEADER}`);
  const keyEnd = code.const(payloadOf(record));
  return types.map((type) => {
    const at = next;
    const fixed = NUMBER_KEYS[type.kind];
    const endOfValue = fixed ? `${at} + ${fixed.size + 1}` : `findByte(${at}, ${keyEnd}, 0) + 1`;
    const end = code.apart(isWide(types), () => `u8[${at}] === 0 ? ${at} + 1 : ${endOfValue}`);
    next = end;
    const read = (): Val => {
      const isNull = code.const(`u8[${at}] === 0`);
      if (fixed === undefined) return sliceFrom(code, type, `keyText(${at} + 1, ${end} - 1)`, isNull);
      const value = `key${fixed.name}(${at} + 1)${type.kind === 'boolean' ? ' === 1' : ''}`;
      return number(type, code.const(choose(isNull, zeroOf(type), value)), isNull);
    };
    return code.lazy(() => homed(code, read()));
  });
}
