import type { Type } from '../values/types.ts';
import type { Code } from './code.ts';
import { asBoxed, asUsual, retype } from './convert.ts';
import { boxed, number, slice, usualForm, type Val, zeroOf } from './val.ts';

/** A place for a value that can be set more than once. It starts as null. */
export interface Variable {
  read(): Val;
  write(val: Val): void;
}

export function variable(code: Code, type: Type, form = usualForm(type)): Variable {
  const isNull = form === 'boxed' ? '' : code.let('true');
  const first = code.let(form === 'boxed' ? 'null' : zeroOf(type));
  const second = form === 'slice' ? code.let('0') : '';
  return {
    read: () =>
      form === 'boxed'
        ? boxed(type, first)
        : form === 'number'
          ? number(type, first, isNull)
          : slice(type, first, second, isNull),
    write(given: Val): void {
      const val = form === 'boxed' ? asBoxed(code, given) : asUsual(code, retype(code, given, type));
      if (val.form === 'slice') code.line(`${first} = ${val.start}; ${second} = ${val.end};`);
      else code.line(`${first} = ${val.value};`);
      if (form !== 'boxed') code.line(`${isNull} = ${val.isNull};`);
    },
  };
}
