import type { ComparisonOperator } from '../../plan/expr.ts';
import { BOOLEAN } from '../../values/types.ts';
import { any, type Code, choose } from '../code.ts';
import { asBoxed, asNumber, asSlice } from '../convert.ts';
import { number, usualForm, type Val } from '../val.ts';

export function emitCompare(code: Code, operator: ComparisonOperator, left: Val, right: Val): Val {
  const test = comparison(code, operator === '==' || operator === '!=' ? `${operator}=` : operator, left, right);
  const isNull = code.named(any([left.isNull, right.isNull]));
  return number(BOOLEAN, code.const(choose(isNull, 'false', test)), isNull);
}

function comparison(code: Code, operator: string, left: Val, right: Val): string {
  const { type } = left;
  const isEquality = operator === '===' || operator === '!==';
  if (usualForm(type) === 'number') {
    const [first, second] = [asNumber(code, left).value, asNumber(code, right).value];
    const isWhole = type.kind !== 'float' && type.kind !== 'double';
    return isWhole ? `${first} ${operator} ${second}` : `compareDoubles(${first}, ${second}) ${operator} 0`;
  }
  const isText = type.kind !== 'tuple' && usualForm(type) === 'slice' && usualForm(right.type) === 'slice';
  if (isText && (left.form === 'slice' || right.form === 'slice')) {
    const [first, second] = [asSlice(code, left), asSlice(code, right)];
    if (isEquality) {
      const length = `${first.end} - ${first.start}`;
      const equal = `${length} === ${second.end} - ${second.start} && equalBytes(${first.start}, ${second.start}, ${length}) === 1`;
      return operator === '===' ? equal : `!(${equal})`;
    }
    const compare = type.kind === 'chararray' ? 'compareUtf16' : 'compareBytes';
    return `${compare}(${first.start}, ${first.end}, ${second.start}, ${second.end}) ${operator} 0`;
  }
  const [first, second] = [asBoxed(code, left).value, asBoxed(code, right).value];
  if (type.kind === 'chararray') return `${first} ${operator} ${second}`;
  // Of two bytearrays, the one with no guarantee says how to compare them.
  const shared = code.constant(usualForm(type) === 'boxed' ? type : right.type);
  const compare = code.declare(`${isEquality ? 'equality' : 'comparator'}(${shared})`, 'compare');
  return `${compare}(${first}, ${second}) ${operator} ${isEquality ? 'true' : '0'}`;
}
