import { javaHashCode } from '../../../values/map-order.ts';
import type { Call } from '../../../values/signature.ts';
import { BYTEARRAY, bagOf, type Field, type TupleType, type Type, tupleOf } from '../../../values/types.ts';

const SIMPLE = /^(?:boolean|int|long|float|double|biginteger|bigdecimal|chararray|datetime)$/;
const NESTED = /^(?:tuple|bag|map)$/;

/** The field that DEFINE's option asks for: `type`, `name:type`, or `true` for the bag's own. */
function declaredField(option: string | undefined, tuple: TupleType, gives: Type): Field {
  if (option === undefined) return { type: BYTEARRAY };
  if (option.toLowerCase() === 'true') {
    const [first] = tuple.fields ?? [];
    return first ? { name: first.name && `${first.name}_over`, type: first.type } : { type: BYTEARRAY };
  }
  const colon = option.indexOf(':');
  const name = colon < 0 ? 'result' : option.slice(0, colon);
  const kind = option.slice(colon + 1).toLowerCase();
  if (SIMPLE.test(kind)) return { name, type: { kind } as Type };
  if (NESTED.test(kind)) return { name, type: gives };
  return kind === 'bytearray' ? { name, type: BYTEARRAY } : { type: BYTEARRAY };
}

/** Pig never casts to the declared type. So where a cast could change a value, the value's own type stands. */
export function resultField(call: Call, tuple: TupleType, gives: Type, windowName: string): Field {
  const { name, type } = declaredField(call.options[0], tuple, gives);
  if (type.kind === 'bytearray') return { name, type: BYTEARRAY };
  const whole = type.kind === 'int' || type.kind === 'long';
  const harmless = gives.kind === 'bytearray' || (whole && (gives.kind === 'int' || windowName === 'count'));
  return { name, type: harmless ? type : gives };
}

/** The bag's name keeps the fields of two flattened calls apart. Pig ends it with a counter. */
export function resultBag(call: Call, field: Field): Field {
  const type = bagOf(tupleOf([field]));
  if (field.name === undefined) return { type };
  const parts = ['over', call.args[0].name ?? [], javaHashCode(JSON.stringify(call)) >>> 0].flat();
  return { name: `org.apache.pig.piggybank.evaluation.${parts.join('_')}`, type };
}
