import { BYTEARRAY, fieldType, type Type, tupleTypeOf } from '../values/types.ts';
import { type Code, choose, not } from './code.ts';
import {
  type BoxedVal,
  boxed,
  delimiterOf,
  type NumberVal,
  nullOf,
  number,
  type RowsVal,
  type SliceVal,
  slice,
  usualForm,
  type Val,
  zeroOf,
} from './val.ts';

// The conversions between the forms of a value. Each is emitted once for a value, on first use.

const conversions = new WeakMap<Val, Map<string, () => Val>>();

export function converted<Result extends Val>(code: Code, val: Val, name: string, emit: () => Result): Result {
  if (val.home === undefined || !code.isOpen(val.home)) return emit();
  const known = conversions.get(val) ?? new Map<string, () => Val>();
  conversions.set(val, known);
  const thunk = known.get(name) ?? code.lazy(() => homed(code, emit()), val.home);
  known.set(name, thunk);
  return thunk() as Result;
}

/** Marks a value that was just made as known from this block on. */
export function homed<Made extends Val>(code: Code, val: Made): Made {
  return val.home === undefined ? { ...val, home: code.current } : val;
}

/** The result of a call that gives a slice's start, or -1 for null. It is skipped where `isNull` holds. */
export function sliceFrom(code: Code, type: Type, call: string, isNull: string, mayFail = false): SliceVal {
  const result = code.const(choose(isNull, '-1', call));
  const failed = mayFail ? code.const(`${result} < 0`) : isNull;
  const start = code.named(choose(failed, '0', result));
  return slice(type, start, code.const(choose(failed, '0', 'scratch.end')), failed);
}

export function asNumber(code: Code, val: Val): NumberVal {
  if (val.form === 'number') return val;
  return converted(code, val, 'number', () =>
    number(val.type, code.const(`${asBoxed(code, val).value} ?? ${zeroOf(val.type)}`), val.isNull),
  );
}

export function asSlice(code: Code, val: Val): SliceVal {
  if (val.form === 'slice') return val;
  return converted(code, val, 'slice', () => {
    const { value } = asBoxed(code, val);
    const delimiter = delimiterOf(val.type);
    const ofField = val.type.kind === 'chararray' ? `sliceOfText(${value})` : `sliceOfBytes(${value})`;
    return sliceFrom(
      code,
      val.type,
      delimiter === undefined ? ofField : `lineOfTuple(${value}, ${delimiter})`,
      val.isNull,
    );
  });
}

export function asBoxed(code: Code, val: Val): BoxedVal {
  if (val.form === 'boxed') return val;
  return converted(code, val, 'boxed', () =>
    boxed(val.type, code.const(choose(val.isNull, 'null', boxedContent(code, val))), val.isNull),
  );
}

function boxedContent(code: Code, val: Exclude<Val, BoxedVal>): string {
  switch (val.form) {
    case 'number':
      return val.value;
    case 'slice': {
      const delimiter = delimiterOf(val.type);
      if (delimiter !== undefined) return `tupleOfLine(${val.start}, ${val.end}, ${delimiter})`;
      return `${val.type.kind === 'chararray' ? 'textAt' : 'bytesAt'}(${val.start}, ${val.end})`;
    }
    case 'struct':
      return `[${val.fields.map((field) => asBoxed(code, field()).value).join(', ')}]`;
    case 'joined':
      return val.box();
    case 'rows': {
      if (val.view) return val.view();
      const tuples = code.const('new BagBuilder()');
      eachTuple(code, val, (tuple) => code.line(`${tuples}.add(${asBoxed(code, tuple).value});`));
      return `${tuples}.finish()`;
    }
  }
}

export function asRows(code: Code, val: Val): RowsVal {
  if (val.form === 'rows') return val;
  const { value } = asBoxed(code, val);
  const each = (consume: (tuple: Val) => void): void => {
    const tuple = code.name('tuple');
    code.block('loop', `for (const ${tuple} of ${value} ?? [null])`, () =>
      consume(homed(code, boxed(tupleTypeOf(val.type), tuple))),
    );
  };
  return { form: 'rows', type: val.type, isNull: val.isNull, each, size: `(${value}?.size ?? 0)` };
}

/** Loops over a bag's tuples, of which a null bag has none. */
export function eachTuple(code: Code, bag: Val, consume: (tuple: Val) => void): void {
  code.when('branch', not(bag.isNull), () => asRows(code, bag).each(consume));
}

export function asUsual(code: Code, val: Val): NumberVal | SliceVal | BoxedVal {
  const form = usualForm(val.type);
  return form === 'number' ? asNumber(code, val) : form === 'slice' ? asSlice(code, val) : asBoxed(code, val);
}

/** The same value under a type that differs only in its names and guarantees. */
export function retype(code: Code, val: Val, type: Type): Val {
  if (val.type === type) return val;
  const sameForm = usualForm(val.type) === usualForm(type) && delimiterOf(val.type) === delimiterOf(type);
  if (sameForm) return val.type.kind === type.kind ? val : { ...val, type };
  if (val.form !== 'slice' || val.type.kind !== 'tuple' || usualForm(type) !== 'boxed')
    return { ...asBoxed(code, val), type };
  const box = (): string => asBoxed(code, val).value;
  return { form: 'joined', type, isNull: val.isNull, parts: [{ tuple: val, isEmpty: val.isNull }], box };
}

export function fieldOf(code: Code, tuple: Val, index: number): Val {
  const type = tuple.type.kind === 'tuple' ? fieldType(tuple.type, index) : BYTEARRAY;
  if (tuple.form === 'struct') return tuple.fields[index]?.() ?? nullOf(type);
  return converted(code, tuple, `field ${index}`, (): Val => {
    if (tuple.form !== 'slice') return boxed(type, code.const(`${asBoxed(code, tuple).value}?.[${index}] ?? null`));
    if (tuple.field) return tuple.field(index);
    const start = code.const(`fieldOfLine(${tuple.start}, ${tuple.end}, ${delimiterOf(tuple.type)}, ${index})`);
    const end = code.const('scratch.end');
    return { ...slice(type, start, end, `(${start} === ${end})`), clean: tuple.clean };
  });
}
