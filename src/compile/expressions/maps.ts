import type { Type } from '../../values/types.ts';
import type { Code } from '../code.ts';
import { asBoxed } from '../convert.ts';
import { boxed, type Val } from '../val.ts';

export function emitLookup(code: Code, map: Val, key: string, type: Type): Val {
  return boxed(type, code.const(`${asBoxed(code, map).value}?.get(${code.constant(key)}) ?? null`));
}
