import type { Span } from '../../diagnostics/span.ts';
import { and, filter } from '../build.ts';
import type { Expr } from '../expr.ts';
import { columnsUsed, conjuncts, exprsOf, isVolatile, substitution } from '../expressions.ts';
import { countUses, rewrite } from '../graph.ts';
import { isExactKey } from '../key-types.ts';
import type { Join, Node } from '../nodes.ts';
import { onSide, sideOf, withCondition } from './join-conditions.ts';

/** How many nodes a condition may pass. */
const REACH = 24;

/** Moves each part of a FILTER's condition below the joins, groups, sorts and FLATTENs that it does not depend on. */
export function pushFilters(roots: readonly Node[]): Node[] {
  const uses = countUses(roots);
  const shared = new Set<Node>();
  return rewrite(roots, (node, original) => {
    let result = node;
    if (node.kind === 'filter' && !isVolatile([node.condition])) {
      const pusher = new Pusher(shared, node.span);
      let [input] = node.inputs;
      const staying = conjuncts(node.condition).filter((condition) => {
        const pushed = pusher.push(input, condition, REACH);
        input = pushed ?? input;
        return pushed === undefined;
      });
      result = staying.length === 0 ? input : filter(input, and(staying), node.span);
    }
    if (uses.get(original) !== 1) shared.add(result);
    return result;
  });
}

class Pusher {
  private readonly shared: ReadonlySet<Node>;
  private readonly span: Span;

  constructor(shared: ReadonlySet<Node>, span: Span) {
    this.shared = shared;
    this.span = span;
  }

  /** The node with the condition somewhere below it, or undefined where that gains nothing or is not safe. */
  push(node: Node, condition: Expr, reach: number): Node | undefined {
    if (reach === 0 || this.shared.has(node) || isVolatile(exprsOf(node))) return undefined;
    const below = (conditionFor: (input: number) => Expr): Node => ({
      ...node,
      inputs: node.inputs.map((input, index) => this.place(input, conditionFor(index), reach)),
    });
    const used = columnsUsed([condition]);
    const usesExactColumns = used.every((index) => isExactKey(node.columns[index]));
    switch (node.kind) {
      case 'filter':
      case 'project': {
        // Within one stage, a column is computed only when it is first read, so passing these alone gains nothing.
        const inner = node.kind === 'project' ? substitution(({ index }) => node.exprs[index])(condition) : condition;
        const input = this.push(node.inputs[0], inner, reach - 1);
        return input && { ...node, inputs: [input] };
      }
      case 'order':
        return below(() => condition);
      case 'distinct':
        return usesExactColumns ? below(() => condition) : undefined;
      case 'expand':
        return used.includes(node.column) ? undefined : below(() => condition);
      case 'group':
        if (!usesExactColumns) return undefined;
        return below((input) => substitution(({ index }) => node.keys[input][index])(condition));
      case 'join':
        return this.pushIntoJoin(node, condition, reach);
      default:
        return undefined;
    }
  }

  private place(node: Node, condition: Expr, reach: number): Node {
    return this.push(node, condition, reach - 1) ?? filter(node, condition, this.span);
  }

  private pushIntoJoin(join: Join, condition: Expr, reach: number): Node | undefined {
    const side = sideOf(join, condition);
    if (side === undefined) return join.keeps.includes(true) ? undefined : withCondition(join, condition, this.span);
    if (join.keeps[1 - side]) return undefined;
    const input = this.place(join.inputs[side], onSide(join, side, condition), reach);
    return { ...join, inputs: join.inputs.with(side, input) };
  }
}
