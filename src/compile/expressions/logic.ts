import type { Expr } from '../../plan/expr.ts';
import { conjuncts } from '../../plan/expressions.ts';
import { BOOLEAN } from '../../values/types.ts';
import { any, type Code, not } from '../code.ts';
import { asNumber } from '../convert.ts';
import { number, type Val } from '../val.ts';
import { variable } from '../variable.ts';
import type { Scope } from './scope.ts';

/** Beyond this, the parts of a condition share one block, to keep the code shallow. */
const MAX_GUARDS = 8;

/** Emits `body` for the rows where a condition is true. Each part reads its columns only if those before it pass. */
export function guard(scope: Scope, condition: Expr, body: () => void): void {
  const parts = conjuncts(condition);
  const nest = (part: Expr, inner: () => void): (() => void) => {
    return () => scope.code.when('guard', asNumber(scope.code, scope.value(part)).value, inner);
  };
  (parts.length > MAX_GUARDS ? [condition] : parts).reduceRight((inner, part) => nest(part, inner), body)();
}

/** Stops at the first operand that decides it. Otherwise a null operand makes it null. */
export function emitJunction(scope: Scope, kind: 'and' | 'or', operands: readonly Expr[]): Val {
  const { code } = scope;
  const value = code.let(String(kind === 'or'));
  const isNull = code.let('false');
  const label = code.name('decided');
  code.block('branch', `${label}:`, () => {
    const sawNull = code.let('false');
    for (const operand of operands) {
      const val = asNumber(code, scope.value(operand));
      code.line(`if (${kind === 'or' ? val.value : not(any([val.isNull, val.value]))}) break ${label};`);
      if (val.isNull !== 'false') code.line(`${sawNull} ||= ${val.isNull};`);
    }
    code.line(`${isNull} = ${sawNull};`);
    code.line(`${value} = ${kind === 'or' ? 'false' : not(sawNull)};`);
  });
  return number(BOOLEAN, value, isNull);
}

export function emitNot(code: Code, val: Val): Val {
  return number(BOOLEAN, code.const(not(any([val.isNull, asNumber(code, val).value]))), val.isNull);
}

export function emitIsNull(val: Val): Val {
  return number(BOOLEAN, val.isNull);
}

/** A chain of conditions, as CASE makes, stays flat. */
export function emitIf(scope: Scope, expr: Expr): Val {
  const { code } = scope;
  const result = variable(code, expr.type);
  const label = code.name('chosen');
  code.block('branch', `${label}:`, () => {
    let rest = expr;
    for (; rest.kind === 'if'; rest = rest.args[2]) {
      const [test, chosen] = rest.args;
      const condition = asNumber(code, scope.value(test));
      code.when('branch', condition.value, () => {
        result.write(scope.value(chosen));
        code.line(`break ${label};`);
      });
      if (condition.isNull !== 'false') code.line(`if (${condition.isNull}) break ${label};`);
    }
    result.write(scope.value(rest));
  });
  return result.read();
}
