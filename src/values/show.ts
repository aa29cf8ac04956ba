import { printer } from './print.ts';
import { fieldType, type TupleType, type Type } from './types.ts';
import { Bag, type Tuple, type Value } from './value.ts';

const SHOWN_LENGTH = 100;
const SHOWN_TUPLES = 20;

function* firstTuples(bag: Bag): Generator<Tuple> {
  let count = 0;
  for (const tuple of bag) {
    if (count++ === SHOWN_TUPLES) return;
    yield tuple;
  }
}

/** A value in a message: short, with text in quotes, and null by name. */
export function showValue(value: Value, type: Type): string {
  if (value === null) return 'null';
  const isCut = value instanceof Bag && value.size > SHOWN_TUPLES;
  const text = printer(type)(isCut ? Bag.of([...firstTuples(value)]) : value);
  const shown = text.slice(0, SHOWN_LENGTH);
  const isText = typeof value === 'string' || value instanceof Uint8Array;
  return (isText ? JSON.stringify(shown) : shown) + (isCut || text.length > SHOWN_LENGTH ? '...' : '');
}

/** The fields of a tuple in a message, each with its name if it has one. */
export function showFields(tuple: Tuple, type: TupleType): string {
  const show = (value: Value, index: number): string => {
    const name = type.fields?.[index]?.name;
    return (name === undefined ? '' : `${name} = `) + showValue(value, fieldType(type, index));
  };
  return tuple.map(show).join(', ');
}
