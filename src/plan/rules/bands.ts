import { BOOLEAN, DOUBLE } from '../../values/types.ts';
import { and, cast, constant } from '../build.ts';
import type { ArithmeticOperator, ComparisonOperator, Expr } from '../expr.ts';
import { columnsUsed } from '../expressions.ts';
import type { Join, Range } from '../nodes.ts';
import { acrossSides } from './join-conditions.ts';

const WIDENING = ['int', 'long', 'float', 'double'];
const ABS = /^(?:org\.apache\.pig\.builtin\.)?(?:ABS|(?:Int|Long|Float|Double)Abs)$/;

/** `lower - upper` is at most `gap`. */
interface Difference {
  readonly lower: Expr;
  readonly upper: Expr;
  readonly gap: number;
}

const double = (value: number): Expr => constant(value, DOUBLE);
const compute = (left: Expr, operator: ArithmeticOperator, right: Expr): Expr => ({
  kind: 'arithmetic',
  operator,
  type: DOUBLE,
  args: [left, right],
});
const compare = (left: Expr, operator: ComparisonOperator, right: number): Expr => ({
  kind: 'compare',
  operator,
  type: BOOLEAN,
  args: [left, double(right)],
});
const choose = (...args: [Expr, Expr, Expr]): Expr => ({ kind: 'if', type: DOUBLE, args });

function withoutWidening(expr: Expr): Expr {
  const from = expr.kind === 'cast' ? WIDENING.indexOf(expr.args[0].type.kind) : -1;
  return from >= 0 && WIDENING.indexOf(expr.type.kind) > from ? withoutWidening(expr.args[0]) : expr;
}

function numberOf(given: Expr): number | undefined {
  const expr = withoutWidening(given);
  if (expr.kind === 'constant')
    return typeof expr.value === 'number' && Math.abs(expr.value) < 2 ** 53 ? expr.value : undefined;
  const [left, right] = expr.args.map(numberOf);
  if (left === undefined) return undefined;
  if (expr.kind === 'negate') return -left;
  const product = expr.kind === 'arithmetic' && expr.operator === '*' ? left * (right ?? Number.NaN) : Number.NaN;
  return Math.abs(product) < 2 ** 31 ? product : undefined;
}

function differencesIn(condition: Expr): Difference[] {
  if (condition.kind !== 'compare' || condition.operator === '==' || condition.operator === '!=') return [];
  const [small, large] = condition.operator.startsWith('<') ? condition.args : condition.args.toReversed();
  const subtraction = (given: Expr): readonly Expr[] | undefined => {
    const expr = withoutWidening(given);
    return expr.kind === 'arithmetic' && expr.operator === '-' && WIDENING.includes(expr.type.kind)
      ? expr.args
      : undefined;
  };
  const [least, most] = [numberOf(small), numberOf(large)];
  const inner = withoutWidening(small);
  const isAbsolute = inner.kind === 'call' && ABS.test(inner.call.name);
  const [left, right] = subtraction(most === undefined ? large : isAbsolute ? inner.args[0] : small) ?? [];
  if (left === undefined) return [];
  if (most === undefined) return least === undefined ? [] : [{ lower: right, upper: left, gap: -least }];
  return [{ lower: left, upper: right, gap: most }, ...(isAbsolute ? [{ lower: right, upper: left, gap: most }] : [])];
}

/** A value moved by a little more than `by`, for rounding. Outside the safe values it is infinite, and so matches all. */
function widened(expr: Expr, by: number, direction: 1 | -1, safe: readonly [number, number]): Expr {
  const value = cast(expr, DOUBLE);
  const scaled = (sign: number): Expr => compute(value, '*', double(1 + sign * direction * 1e-14));
  const slack = direction * (Math.abs(by) * 1e-6 + Number.MIN_VALUE);
  const moved = compute(choose(compare(value, '<', 0), scaled(-1), scaled(1)), '+', double(by + slack));
  const isSafe = and([compare(value, '>=', safe[0]), compare(value, '<=', safe[1])]);
  return choose(isSafe, moved, double(direction * Number.POSITIVE_INFINITY));
}

/** The ranges behind conditions such as `ABS(a.t - b.t) < 5` and `a.t - b.t >= 0`. */
export function bandRanges(join: Join, conditions: readonly Expr[]): Range[] {
  const differences = conditions.flatMap(differencesIn);
  const sameColumns = (left: Expr, right: Expr): boolean =>
    String(columnsUsed([left])) === String(columnsUsed([right]));
  return differences.flatMap(({ lower, upper, gap }) => {
    // A subtraction that overflows, or gives NaN, can pass although its values are far apart.
    const { kind } = lower.type;
    const other = differences.find((one) => sameColumns(one.lower, upper) && sameColumns(one.upper, lower));
    const intLimit = 2 ** 31 - 2 - Math.max(Math.abs(gap), Math.abs(other?.gap ?? 0));
    const limit = kind === 'int' ? intLimit : kind === 'long' ? 2 ** 61 : 1e37;
    const leastUpper = kind === 'int' && other === undefined ? 0 : -limit;
    const pair = acrossSides(join, widened(lower, 0, -1, [-limit, limit]), widened(upper, gap, 1, [leastUpper, limit]));
    return pair === undefined ? [] : [{ exprs: pair.exprs, lower: pair.side, strict: false }];
  });
}
