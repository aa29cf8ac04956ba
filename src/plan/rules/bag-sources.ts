import { and, columnsOf, field, filter, project, tuple } from '../build.ts';
import type { Expr } from '../expr.ts';
import { exprMapper, exprsOf } from '../expressions.ts';
import type { Group, Node } from '../nodes.ts';

/** The tuples of a bag in a nested block, told in terms of the rows that go into the group. Their order is left out. */
export interface BagSource {
  /** The input of the group that they come from. */
  readonly origin: number;
  /** That input, or a relation made from it, with the group's keys over its rows. */
  readonly rows: Node;
  readonly keys: readonly Expr[];
  readonly columns: readonly Expr[];
  readonly conditions: readonly Expr[];
}

const fieldOf = (source: Expr, index: number): Expr =>
  (source.kind === 'tuple' && source.args[index]) || field(source, index);

/** Traces bags back to a group's inputs. */
export class BagTracer {
  private readonly group: Group;
  private readonly distincts = new Map<Node, BagSource | undefined>();

  constructor(group: Group) {
    this.group = group;
  }

  /** Under `inAnyOrder`, a nested ORDER may be passed over. */
  ofBag(bag: Expr, inAnyOrder: boolean): BagSource | undefined {
    const { group } = this;
    if (bag.kind === 'nested') return this.ofRows(bag.rows, inAnyOrder);
    if (bag.kind === 'column') {
      const origin = bag.index - group.keys[0].length;
      if (origin < 0) return undefined;
      return {
        origin,
        rows: group.inputs[origin],
        keys: group.keys[origin],
        columns: [group.tuples[origin]],
        conditions: [],
      };
    }
    if (bag.type.kind !== 'bag' || (bag.kind !== 'pick' && bag.kind !== 'cast')) return undefined;
    const source = this.ofBag(bag.args[0], inAnyOrder);
    if (source === undefined) return undefined;
    const [whole] = source.columns;
    if (bag.kind === 'pick') return { ...source, columns: [tuple(bag.indexes.map((index) => fieldOf(whole, index)))] };
    const isPlainCast = whole.kind === 'tuple' && whole.args.length === bag.type.tuple.fields?.length;
    return isPlainCast ? { ...source, columns: [{ ...bag, type: bag.type.tuple, args: [whole] }] } : undefined;
  }

  ofRows(node: Node, inAnyOrder: boolean): BagSource | undefined {
    if (node.kind === 'unnest') return this.ofBag(node.bag, inAnyOrder);
    if (node.kind === 'order') return inAnyOrder ? this.ofRows(node.inputs[0], true) : undefined;
    if (node.kind === 'distinct') return inAnyOrder ? this.ofDistinct(node) : undefined;
    if (node.kind !== 'filter' && node.kind !== 'project') return undefined;
    const source = this.ofRows(node.inputs[0], inAnyOrder);
    const exprs = source && inline(exprsOf(node), source);
    if (source === undefined || exprs === undefined) return undefined;
    return node.kind === 'filter'
      ? { ...source, conditions: [...source.conditions, ...exprs] }
      : { ...source, columns: exprs };
  }

  /** A nested DISTINCT becomes one of the keys and the values together, before the group. */
  private ofDistinct(node: Node): BagSource | undefined {
    if (!this.distincts.has(node)) {
      const source = this.ofRows(node.inputs[0], true);
      this.distincts.set(node, source && distinctOf(source, node));
    }
    return this.distincts.get(node);
  }
}

/** Rewrites the expressions of a nested operator over the rows that go into the group. */
export function inline(exprs: readonly Expr[], source: BagSource): Expr[] | undefined {
  let fits = true;
  const replace = exprMapper((expr): Expr | undefined => {
    if (expr.kind === 'field') return fieldOf(replace(expr.args[0]), expr.index);
    if (expr.kind !== 'column' && expr.kind !== 'nested') return undefined;
    fits &&= expr.kind === 'column' && expr.depth === 0;
    return expr.kind === 'column' && fits ? source.columns[expr.index] : expr;
  });
  const inlined = exprs.map(replace);
  return fits ? inlined : undefined;
}

function distinctOf({ origin, rows, keys, columns, conditions }: BagSource, { span }: Node): BagSource {
  const parts = columns.map((expr) => (expr.kind === 'tuple' ? expr.args : [expr]));
  const kept = conditions.length > 0 ? filter(rows, and(conditions), span) : rows;
  const values = project(kept, [...keys, ...parts.flat()], span);
  const distinct: Node = { kind: 'distinct', inputs: [values], columns: values.columns, span };
  const rest = columnsOf(distinct);
  const newKeys = rest.splice(0, keys.length);
  const rebuilt = columns.map((expr, index) => {
    const args = rest.splice(0, parts[index].length);
    return expr.kind === 'tuple' ? { ...expr, args } : args[0];
  });
  return { origin, rows: distinct, keys: newKeys, columns: rebuilt, conditions: [] };
}
