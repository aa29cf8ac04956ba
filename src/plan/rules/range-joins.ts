import type { Type } from '../../values/types.ts';
import type { Expr } from '../expr.ts';
import { columnsUsed, conjuncts, exprsOf, isVolatile, substitution } from '../expressions.ts';
import { rewrite } from '../graph.ts';
import { isExactKey } from '../key-types.ts';
import type { Join, Node, Range } from '../nodes.ts';
import { bandRanges } from './bands.ts';
import { acrossSides } from './join-conditions.ts';

/** How many filters and projections may lie between a CROSS and its conditions. */
const REACH = 16;
const ORDERED_KINDS: readonly Type['kind'][] = ['datetime', 'biginteger', 'bigdecimal'];

/** A CROSS that is filtered by inequalities looks up the pairs that can pass. The filters stay, and decide. */
export function findRangeJoins(roots: readonly Node[]): Node[] {
  return rewrite(roots, (node) => (node.kind === 'filter' && withRanges(node, [], REACH)) || node);
}

/** Makes a copy, so any other reader of the CROSS still gets all its pairs. */
function withRanges(node: Node, conditions: readonly Expr[], reach: number): Node | undefined {
  if (node.kind === 'join') {
    const ranges = node.keys[0].length === 0 ? chooseRanges(node, conditions) : [];
    return ranges.length > 0 ? { ...node, ranges } : undefined;
  }
  if ((node.kind !== 'filter' && node.kind !== 'project') || reach === 0 || isVolatile(exprsOf(node))) return undefined;
  const below =
    node.kind === 'filter'
      ? [...conjuncts(node.condition), ...conditions]
      : conditions.map(substitution(({ index }) => node.exprs[index]));
  const input = withRanges(node.inputs[0], below, reach - 1);
  return input && { ...node, inputs: [input] };
}

function plainRange(join: Join, condition: Expr): Range[] {
  if (condition.kind !== 'compare' || condition.operator === '==' || condition.operator === '!=') return [];
  const [lower, upper] = condition.operator.startsWith('<') ? condition.args : condition.args.toReversed();
  const pair = acrossSides(join, lower, upper);
  const sortsAsItCompares = ({ type }: Expr): boolean => isExactKey(type) || ORDERED_KINDS.includes(type.kind);
  if (pair === undefined || !pair.exprs.every(sortsAsItCompares)) return [];
  return [{ exprs: pair.exprs, lower: pair.side, strict: condition.operator.length === 1 }];
}

/** Two that bound one value from both sides leave the fewest pairs, and after them any two that point opposite ways. */
function chooseRanges(join: Join, conditions: readonly Expr[]): Range[] {
  const ranges = [...conditions.flatMap((condition) => plainRange(join, condition)), ...bandRanges(join, conditions)];
  const opposite = ranges.flatMap((first) =>
    ranges.filter((second) => first.lower < second.lower).map((second) => [first, second]),
  );
  const sharesColumn = ([first, second]: Range[]): boolean =>
    [0, 1].some((side) => String(columnsUsed([first.exprs[side]])) === String(columnsUsed([second.exprs[side]])));
  return opposite.find(sharesColumn) ?? opposite[0] ?? ranges.slice(0, 2);
}
