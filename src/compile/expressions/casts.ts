import type { Span } from '../../diagnostics/span.ts';
import { isIdentityCast } from '../../values/cast-rules.ts';
import type { Need } from '../../values/need.ts';
import { sameType } from '../../values/schema.ts';
import { fieldType, type Type, tupleTypeOf } from '../../values/types.ts';
import { type Code, choose } from '../code.ts';
import { asBoxed, asNumber, asSlice, converted, homed, retype, sliceFrom } from '../convert.ts';
import { boxed, nullOf, number, type SliceVal, slice, struct, usualForm, type Val } from '../val.ts';

export interface CastPlace {
  readonly span?: Span;
  readonly label?: string;
  /** What is read of the result. Other parts of a tuple, a bag or a map may be left out. */
  readonly need?: Need;
}

const SCANS: Partial<Record<Type['kind'], string>> = {
  int: 'scanInt',
  long: 'scanLong',
  float: 'scanFloat',
  double: 'scanDouble',
};

/** The casts between numbers that are one operation. */
const WIDENINGS: Record<string, (value: string) => string> = {
  'int long': (value) => value,
  'int double': (value) => value,
  'float double': (value) => value,
  'int float': (value) => `Math.fround(${value})`,
  'double float': (value) => `Math.fround(${value})`,
  'long double': (value) => `Number(${value})`,
  'double long': (value) => `truncateToLong(${value})`,
  'float long': (value) => `truncateToLong(${value})`,
  'double int': (value) => `truncateToInt(${value})`,
  'float int': (value) => `truncateToInt(${value})`,
};

export function emitCast(code: Code, val: Val, to: Type, place: CastPlace): Val {
  if (val.isNull === 'true') return nullOf(to);
  if (sameType(val.type, to)) return retype(code, val, to);
  const isSimple = usualForm(to) !== 'boxed' && to.kind !== 'tuple';
  return isSimple ? converted(code, val, to.kind, () => cast(code, val, to, place)) : cast(code, val, to, place);
}

function cast(code: Code, val: Val, to: Type, place: CastPlace): Val {
  const widen = WIDENINGS[`${val.type.kind} ${to.kind}`];
  if (widen) return number(to, code.named(widen(asNumber(code, val).value)), val.isNull);
  const isText = usualForm(val.type) === 'slice' && val.type.kind !== 'tuple';
  if (isText && SCANS[to.kind]) return parseNumber(code, asSlice(code, val), to, place);
  if (isText && val.form === 'slice') {
    if (to.kind === 'chararray') return checkText(code, val, to);
    if (to.kind !== 'bytearray') return boxed(to, code.const(choose(val.isNull, 'null', parsed(code, val, to, place))));
  }
  if (val.form === 'number' && to.kind === 'chararray' && val.type.kind !== 'boolean') {
    return sliceFrom(
      code,
      to,
      `keep(${numberPrinter(val.type)}(scratchRoom(${NUMBER_ROOM}), ${val.value}))`,
      val.isNull,
    );
  }
  if (val.form === 'struct' && to.kind === 'tuple' && (to.fields?.length ?? val.fields.length) === val.fields.length) {
    return castFields(code, val, to, place);
  }
  if (val.form === 'slice' && val.type.kind === 'tuple' && to.kind === 'tuple' && !to.fields)
    return retype(code, val, to);
  if (val.form === 'rows' && to.kind === 'bag') {
    const each = (consume: (tuple: Val) => void): void =>
      val.each((tuple) => consume(castInBag(code, tuple, to, place)));
    return { form: 'rows', type: to, isNull: val.isNull, size: val.size, each };
  }
  const { value } = asBoxed(code, val);
  if (isIdentityCast(val.type, to)) return boxed(to, value, val.isNull);
  const general = choose(val.isNull, 'null', `${generalCast(code, val.type, to, place)}(${value})`);
  const shortcut = val.type.kind === 'bytearray' ? untagged(value, to) : undefined;
  return boxed(to, code.const(shortcut ? `${shortcut} : ${general}` : general));
}

/** The test and the result for a `Dynamic` value that has the wanted type already, as a user's result mostly has. */
function untagged(value: string, { kind }: Type): string | undefined {
  if (kind === 'int' || kind === 'boolean' || kind === 'chararray') {
    return `typeof ${value} === '${kind === 'int' ? 'number' : kind === 'boolean' ? kind : 'string'}' ? ${value}`;
  }
  return SCANS[kind] && `${value} instanceof Tagged && ${value}.kind === '${kind}' ? ${value}.value`;
}

/** Enough for any number, and for what the kernels write past its end. */
export const NUMBER_ROOM = 32;

export function numberPrinter(type: Type): string {
  if (type.kind === 'int') return 'putWhole';
  return type.kind === 'long' ? 'printLong' : type.kind === 'float' ? 'printFloat' : 'printDouble';
}

function castSite(code: Code, from: Type, to: Type, { span, label, need }: CastPlace): string {
  return code.constant({ from, to, label, need, site: span ? code.site(span) : -1 });
}

/** A function of a boxed value, which counts its failures for the run's report. */
function generalCast(code: Code, from: Type, to: Type, place: CastPlace): string {
  return code.declare(`task.casts.caster(${castSite(code, from, to, place)})`, 'cast');
}

/** The same for text that is not null, read where it lies. */
function parsed(code: Code, text: SliceVal, to: Type, place: CastPlace): string {
  return `${code.declare(`task.casts.parser(${castSite(code, text.type, to, place)})`, 'parse')}(${text.start}, ${text.end})`;
}

function parseNumber(code: Code, text: SliceVal, to: Type, place: CastPlace): Val {
  const value = code.let(`${SCANS[to.kind]}(${text.start}, ${text.end})`);
  const isNull = code.let('false');
  const general = parsed(code, text, to, place);
  code.when('branch', to.kind === 'int' ? `${value} === -2147483648` : `${value} !== ${value}`, () => {
    const result = code.const(choose(text.isNull, 'null', general));
    code.line(`${isNull} = ${result} === null;`);
    // Telling V8 the type keeps the value unboxed on the usual path.
    const typed = to.kind === 'int' ? `${result} | 0` : to.kind === 'long' ? `${result} ?? 0` : `+${result}`;
    code.line(`${value} = ${typed};`);
  });
  return number(to, value, isNull);
}

function checkText(code: Code, bytes: SliceVal, to: Type): Val {
  const start = code.let(bytes.start);
  const end = code.let(bytes.end);
  code.line(`if (!${bytes.clean ?? 'false'}) { ${start} = validText(${start}, ${end}); ${end} = scratch.end; }`);
  return slice(to, start, end, bytes.isNull);
}

function castFields(code: Code, val: Extract<Val, { form: 'struct' }>, to: Type, place: CastPlace): Val {
  const tuple = tupleTypeOf(to);
  const fields = val.fields.map((field, index) =>
    code.lazy(() => homed(code, emitCast(code, field(), fieldType(tuple, index), { ...place, need: 'all' }))),
  );
  return struct(tuple, fields, val.isNull);
}

/** Inside a bag, a tuple of another width is kept. */
function castInBag(code: Code, tuple: Val, to: Type, place: CastPlace): Val {
  if (tuple.form === 'struct') return castFields(code, tuple, to, place);
  const cast = generalCast(code, { kind: 'bag', tuple: tupleTypeOf(tuple.type) }, to, place);
  const only = `[...${cast}(Bag.of([${asBoxed(code, tuple).value}]))][0]`;
  return homed(code, boxed(tupleTypeOf(to), code.const(choose(tuple.isNull, 'null', only))));
}
