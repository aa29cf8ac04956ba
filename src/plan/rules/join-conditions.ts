import type { Span } from '../../diagnostics/span.ts';
import { filter } from '../build.ts';
import type { Expr } from '../expr.ts';
import { columnsUsed, substitution } from '../expressions.ts';
import { isExactKey } from '../key-types.ts';
import type { Join, Node } from '../nodes.ts';

/** The input whose columns are all that an expression reads, if there is one. */
export function sideOf(join: Join, expr: Expr): 0 | 1 | undefined {
  const sides = new Set(columnsUsed([expr]).map((index) => (index < join.inputs[0].columns.length ? 0 : 1)));
  return sides.size === 1 ? [...sides][0] : undefined;
}

/** The same expression over the rows of that input. */
export function onSide(join: Join, side: number, expr: Expr): Expr {
  const offset = side * join.inputs[0].columns.length;
  return substitution((column) => ({ ...column, index: column.index - offset, depth: 0 }))(expr);
}

/** Two expressions that each read one input, as the left's and the right's, and the input that the first reads. */
export function acrossSides(join: Join, first: Expr, second: Expr): { exprs: [Expr, Expr]; side: 0 | 1 } | undefined {
  const side = sideOf(join, first);
  if (side === undefined || sideOf(join, second) !== 1 - side) return undefined;
  const [left, right] = side === 0 ? [first, second] : [second, first];
  return { exprs: [onSide(join, 0, left), onSide(join, 1, right)], side };
}

/** An inner join with a condition on both inputs. An equality becomes a key. */
export function withCondition(join: Join, condition: Expr, span: Span): Node | undefined {
  if (condition.kind !== 'compare' || condition.operator !== '==') return undefined;
  const pair = acrossSides(join, condition.args[0], condition.args[1]);
  if (pair === undefined) return undefined;
  const keyed = { ...join, keys: join.keys.map((keys, side) => [...keys, pair.exprs[side]]) };
  // Values with equal keys may still differ, as decimals do in their scale.
  return pair.exprs.every((expr) => isExactKey(expr.type)) ? keyed : filter(keyed, condition, span);
}
