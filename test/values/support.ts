import { caster } from '../../src/values/cast.ts';
import { parseSchema } from '../../src/values/schema-parser.ts';
import { TEXT_BYTES, type Type } from '../../src/values/types.ts';
import type { Value } from '../../src/values/value.ts';

export function typeOf(text: string): Type {
  return parseSchema(`field: ${text}`)[0].type;
}

/** What a text loader makes of a field. */
export function loaded(type: string, text: string): Value {
  return caster(TEXT_BYTES, typeOf(type))(Buffer.from(text));
}
