import type { ArithmeticOperator } from '../../plan/expr.ts';
import { any, type Code, choose } from '../code.ts';
import { asBoxed, asNumber } from '../convert.ts';
import { boxed, number, usualForm, type Val } from '../val.ts';

const LONG_OPERATIONS: Record<ArithmeticOperator, string> = {
  '+': 'addLong',
  '-': 'subtractLong',
  '*': 'multiplyLong',
  '/': 'divideLong',
  '%': 'remainderLong',
};

function operation(kind: string, operator: ArithmeticOperator, left: string, right: string): string {
  const plain = `(${left} ${operator} ${right})`;
  if (kind === 'int') return operator === '*' ? `Math.imul(${left}, ${right})` : `${plain} | 0`;
  if (kind === 'long') return `${LONG_OPERATIONS[operator]}(${left}, ${right})`;
  return kind === 'float' ? `Math.fround${plain}` : plain;
}

export function emitArithmetic(code: Code, operator: ArithmeticOperator, left: Val, right: Val): Val {
  const { type } = left;
  if (usualForm(type) !== 'number') {
    const apply = code.declare(`bigArithmetic('${operator}', '${type.kind}')`, 'apply');
    const call = `${apply}(${asBoxed(code, left).value}, ${asBoxed(code, right).value})`;
    return boxed(type, code.const(choose(any([left.isNull, right.isNull]), 'null', call)));
  }
  const first = asNumber(code, left).value;
  const second = asNumber(code, right).value;
  // Dividing by zero gives null, but dividing by -0.0 gives an infinity.
  const byZero = operator === '/' || operator === '%' ? `(${second} === 0 && 1 / ${second} > 0)` : 'false';
  const isNull = code.named(any([left.isNull, right.isNull, byZero]));
  return number(type, code.const(choose(isNull, '0', operation(type.kind, operator, first, second))), isNull);
}

export function emitNegate(code: Code, val: Val): Val {
  const { type, isNull } = val;
  if (usualForm(type) !== 'number') {
    const negate = code.declare(`negator('${type.kind}')`, 'negate');
    return boxed(type, code.const(choose(isNull, 'null', `${negate}(${asBoxed(code, val).value})`)));
  }
  const { value } = asNumber(code, val);
  const negated = type.kind === 'int' ? `-${value} | 0` : type.kind === 'long' ? `negateLong(${value})` : `-${value}`;
  return number(type, code.const(negated), isNull);
}
