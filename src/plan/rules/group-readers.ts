import type { Span } from '../../diagnostics/span.ts';
import { type Need, partNeed } from '../../values/need.ts';
import { and, constant, filter, project } from '../build.ts';
import type { Expr } from '../expr.ts';
import { columnsUsed, exprsOf, isVolatile, substitution } from '../expressions.ts';
import type { Group, Node, Project } from '../nodes.ts';

/** How many filters and projections may lie between a GROUP and what reads its bags. */
const REACH = 16;

/** A projection and the filters below it, written over the columns of the group that they read. */
export interface GroupReader {
  readonly group: Group;
  readonly conditions: readonly Expr[];
  /** Those that are never read are null. */
  readonly exprs: readonly Expr[];
}

export function groupReaderOf(top: Project, need: Need): GroupReader | undefined {
  const chain: Node[] = [];
  let [group] = top.inputs;
  for (; (group.kind === 'filter' || group.kind === 'project') && chain.length < REACH; [group] = group.inputs) {
    chain.push(group);
  }
  if (group.kind !== 'group' || isVolatile([...chain, group].flatMap(exprsOf))) return undefined;
  let all = top.exprs.map((expr, index) => (partNeed(need, index) ? expr : constant(null, expr.type)));
  for (const node of chain) {
    if (node.kind === 'filter') all = [node.condition, ...all];
    if (node.kind === 'project') all = all.map(substitution(({ index }) => node.exprs[index]));
  }
  return { group, conditions: all.slice(0, -top.exprs.length), exprs: all.slice(-top.exprs.length) };
}

/** Builds a reader again over another input, with each of its expressions replaced. */
export function rebuild({ conditions, exprs }: GroupReader, input: Node, map: (expr: Expr) => Expr, span: Span): Node {
  return project(conditions.length > 0 ? filter(input, and(conditions.map(map)), span) : input, exprs.map(map), span);
}

/** The group's bags that expressions read. */
export function bagsUsed(group: Group, exprs: readonly Expr[]): number[] {
  return columnsUsed(exprs).filter((index) => index >= group.keys[0].length && index < group.columns.length);
}
