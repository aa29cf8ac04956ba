import { DateTime } from '../../values/datetime.ts';
import { Decimal } from '../../values/decimal.ts';
import type { Type } from '../../values/types.ts';
import { Bag, Tagged, type Value } from '../../values/value.ts';
import type { Code } from '../code.ts';
import { boxed, nullOf, number, usualForm, type Val } from '../val.ts';

export function emitConstant(code: Code, value: Value, type: Type): Val {
  if (value === null) return nullOf(type);
  const name = code.named(literal(code, value));
  return usualForm(type) === 'number' ? number(type, name) : boxed(type, name, 'false');
}

/** Instances of classes do not survive the trip to another thread, so the code builds them again. */
function literal(code: Code, value: Value): string {
  const list = (values: Iterable<Value>): string => `[${Array.from(values, (item) => literal(code, item)).join(', ')}]`;
  if (value === null || typeof value === 'boolean') return String(value);
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : String(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'string' || value instanceof Uint8Array) return code.constant(value);
  if (value instanceof Tagged) return `new Tagged('${value.kind}', ${literal(code, value.value)})`;
  if (value instanceof Decimal) return `new Decimal(${value.unscaled}n, ${value.scale})`;
  if (value instanceof DateTime) return `new DateTime(${value.millis}, ${code.constant(value.zone)})`;
  if (value instanceof Bag) return `Bag.of(${list(value)})`;
  return Array.isArray(value) ? list(value) : `new Map(${list(value)})`;
}
