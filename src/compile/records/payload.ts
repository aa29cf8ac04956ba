import { type Need, partNeed } from '../../values/need.ts';
import { fieldType, TEXT_BYTES, type Type } from '../../values/types.ts';
import { type Code, choose } from '../code.ts';
import { asBoxed, asNumber, asSlice, fieldOf, homed, retype, sliceFrom } from '../convert.ts';
import { isWide } from '../outline.ts';
import {
  boxed,
  type NumberVal,
  nullOf,
  number,
  type Row,
  type SliceVal,
  slice,
  struct,
  type Thunk,
  usualForm,
  type Val,
} from '../val.ts';
import { type Piece, piecesOfColumns } from './writing.ts';

/**
 * How a value lies in a record. A number is a tag and its bytes. A slice or an encoded boxed value follows its length.
 * A struct is a tag and its fields. In each, zeros are null. What is never read is `absent`.
 */
export type Layout =
  | { readonly form: 'absent' | 'number' | 'slice' | 'boxed'; readonly type: Type }
  | { readonly form: 'struct'; readonly type: Type; readonly fields: readonly Layout[] };

export const usualLayout = (type: Type): Layout => ({ form: usualForm(type), type });

/** Follows the form that the value has where it is first written, so a tuple that was never built is not built now. */
export function layoutOf(code: Code, thunk: Thunk, type: Type, need: Need | undefined): Layout {
  if (need === undefined) return { form: 'absent', type };
  const val = type.kind === 'tuple' ? thunk() : undefined;
  const partOfLine = val?.form === 'slice' && need !== 'all';
  if (type.kind !== 'tuple' || val === undefined || (val.form !== 'struct' && !partOfLine)) return usualLayout(type);
  const length =
    val.form === 'struct'
      ? val.fields.length
      : Math.max(-1, ...(need === 'all' ? [] : [...need.keys()].map(Number))) + 1;
  const fields = Array.from({ length }, (_, index) =>
    layoutOf(code, () => fieldOf(code, val, index), fieldType(type, index), partNeed(need, index)),
  );
  return { form: 'struct', type, fields };
}

export function rowLayout(code: Code, row: Row, types: readonly Type[], need: Need): Layout[] {
  return row.map((thunk, index) => layoutOf(code, thunk, types[index], partNeed(need, index)));
}

const codecOf = ({ kind }: Type): string => (kind === 'datetime' ? 'DateTime' : 'Value');

/** A boxed value as bytes. */
export function encoded(code: Code, val: Val): SliceVal {
  return sliceFrom(code, TEXT_BYTES, `encode${codecOf(val.type)}(${asBoxed(code, val).value})`, val.isNull);
}

export function decoded(code: Code, { start, isNull }: SliceVal, type: Type): Val {
  return boxed(type, code.const(choose(isNull, 'null', `decode${codecOf(type)}(${start})`)), isNull);
}

export const numberSize = ({ kind }: Type): number => (kind === 'boolean' ? 1 : kind === 'int' ? 5 : 9);

export function writeNumber(code: Code, at: string, { type, value, isNull }: NumberVal): void {
  const tag = `u8[${at}] = ${choose(isNull, '0', type.kind === 'boolean' ? `(${value} ? 2 : 1)` : '1')};`;
  const plain = `${tag} view.set${type.kind === 'int' ? 'Int32' : 'Float64'}(${at} + 1, ${value}, true);`;
  if (type.kind !== 'long') code.line(type.kind === 'boolean' ? tag : plain);
  else code.line(`if (typeof ${value} === 'number') { ${plain} } else putBigLong(${at}, ${value});`);
}

export function readNumber(code: Code, at: string, type: Type): NumberVal {
  const tag = code.const(`u8[${at}]`);
  const plain = `view.get${type.kind === 'int' ? 'Int32' : 'Float64'}(${at} + 1, true)`;
  const long = `${tag} === 2 ? view.getBigInt64(${at} + 1, true) : ${plain}`;
  const value = type.kind === 'boolean' ? `${tag} === 2` : type.kind === 'long' ? long : plain;
  return number(type, code.const(value), `(${tag} === 0)`);
}

export function payloadPieces(code: Code, layouts: readonly Layout[], row: Row): Piece[] {
  const present = [...layouts.keys()].filter((index) => layouts[index].form !== 'absent');
  return piecesOfColumns(code, present, (index) => piecesOf(code, layouts[index], row[index]()));
}

function piecesOf(code: Code, layout: Layout, given: Val): Piece[] {
  if (layout.form === 'struct') {
    const tag = choose(given.isNull, '0', '1');
    const fields = layout.fields.map((_, index) => () => fieldOf(code, given, index));
    return [
      { fixed: 1, varying: [], write: (at) => code.line(`u8[${at}++] = ${tag};`) },
      ...payloadPieces(code, layout.fields, fields),
    ];
  }
  const val = retype(code, given, layout.type);
  if (layout.form === 'number') {
    const unboxed = asNumber(code, val);
    const write = (at: string): void => {
      writeNumber(code, at, unboxed);
      code.line(`${at} += ${numberSize(layout.type)};`);
    };
    return [{ fixed: numberSize(layout.type), varying: [], write }];
  }
  const { start, end, isNull } = layout.form === 'slice' ? asSlice(code, val) : encoded(code, val);
  // A length is one byte, which is one more than it, or 255 and then four bytes.
  const write = (at: string): void => {
    const length = code.const(`${end} - ${start}`);
    code.line(`if (${length} < 254) u8[${at}++] = ${choose(isNull, '0', `${length} + 1`)};`);
    code.line(`else { u8[${at}] = 255; view.setInt32(${at} + 1, ${length}, true); ${at} += 5; }`);
    code.line(`${at} = copyBytes(${at}, ${start}, ${end});`);
  };
  return [{ fixed: 5, varying: [`(${end} - ${start})`], write }];
}

const presentIn = (layouts: readonly Layout[]): Layout[] =>
  layouts.flatMap((layout) =>
    layout.form === 'struct' ? presentIn(layout.fields) : layout.form === 'absent' ? [] : layout,
  );

/** Finds where each value lies at once, and reads it on first use. */
export function readPayload(code: Code, layouts: readonly Layout[], address: string): Row {
  const wide = isWide(presentIn(layouts));
  let base = code.const(address, 'payload');
  let offset = 0;
  const take = (size: number): string => {
    offset += size;
    return `${base} + ${offset - size}`;
  };
  const lazy = (emit: () => Val): Thunk => code.lazy(() => homed(code, emit()));
  const read = (layout: Layout): Thunk => {
    const { form, type } = layout;
    if (form === 'absent') return () => nullOf(type);
    if (form === 'struct') {
      const isNull = `(u8[${take(1)}] === 0)`;
      const val = homed(code, struct(type, layout.fields.map(read), isNull));
      return () => val;
    }
    const at = take(form === 'number' ? numberSize(type) : 1);
    if (form === 'number') return lazy(() => readNumber(code, at, type));
    const tagOf = code.lazy(() => code.const(`u8[${at}]`));
    const end = code.apart(wide, () => {
      const tag = tagOf();
      return `${at} + (${tag} === 255 ? 5 + view.getInt32(${at} + 1, true) : ${tag} || 1)`;
    });
    base = end;
    offset = 0;
    return lazy(() => {
      const start = code.const(`${at} + (${tagOf()} === 255 ? 5 : 1)`);
      const bytes = slice(type, start, end, `(${tagOf()} === 0)`);
      return form === 'slice' ? bytes : decoded(code, bytes, type);
    });
  };
  return layouts.map(read);
}
