import type { Type } from '../values/types.ts';

const EXACT_KINDS: readonly Type['kind'][] = ['boolean', 'int', 'long', 'float', 'double', 'chararray'];

/** Whether equal values of a type are alike in every way. Equal datetimes, for one, may differ in their zones. */
export function isExactKey(type: Type): boolean {
  return EXACT_KINDS.includes(type.kind) || (type.kind === 'bytearray' && type.caster === 'text');
}
