import { isNumeric } from '../../values/schema.ts';
import { DOUBLE, type Field, LONG, type Type } from '../../values/types.ts';

// Pig decides whether `value AS name:type` needs a cast before it has checked types. It then takes arithmetic to have
// the type of its left operand, a conditional that of its first branch, and a function that of its first form.
// So `SUM(ints) AS total:double` is never cast, and is written as a whole number.

const DOUBLE_AT_FIRST = ['SUM', 'AVG', 'MIN', 'MAX', 'ABS', 'ROUND_TO'];

export interface EarlyTyped extends Field {
  /** What Pig takes the type to be at first. Absent where it is right. */
  readonly early?: Type;
}

export function earlyType({ early, type }: EarlyTyped): Type {
  return early ?? type;
}

export function earlyResult(functionName: string): Type | undefined {
  const name = functionName.replace('org.apache.pig.builtin.', '');
  if (name === 'ROUND') return LONG;
  return DOUBLE_AT_FIRST.includes(name) ? DOUBLE : undefined;
}

/** Whether Pig leaves a number as it is, though AS gives it another type. */
export function missesCast(value: EarlyTyped, declared: Type): boolean {
  const { early, type } = value;
  return early?.kind === declared.kind && type.kind !== declared.kind && isNumeric(type) && isNumeric(declared);
}
