import { EVERYTHING, findNeeds, type Needs } from '../needs.ts';
import type { Node } from '../nodes.ts';
import { batchCalls, separateKeys } from './batch-calls.ts';
import { addCheckpoints } from './checkpoints.ts';
import { distinctAsAggregate } from './distinct-as-aggregate.ts';
import { fuseAggregates } from './fuse-aggregates.ts';
import { keepGroupTops } from './group-top.ts';
import { pushFilters } from './push-filters.ts';
import { findRangeJoins } from './range-joins.ts';
import { keepOnlyTop } from './top-k.ts';

/** In the order they run. One with a name can be turned off by it, and has Pig's name where Pig has the rule. */
const RULES: readonly { name?: string; apply(roots: readonly Node[]): readonly Node[] }[] = [
  { apply: separateKeys },
  { name: 'PushUpFilter', apply: pushFilters },
  { name: 'RangeJoin', apply: findRangeJoins },
  { name: 'LimitOptimizer', apply: keepOnlyTop },
  { name: 'LimitOptimizer', apply: keepGroupTops },
  { name: 'PartialAggregation', apply: fuseAggregates },
  { apply: distinctAsAggregate },
  { apply: batchCalls },
  { apply: addCheckpoints },
];

export interface OptimizedPlan {
  readonly roots: readonly Node[];
  readonly needs: Needs;
}

/** `disabled` holds names of rules, or `All`. */
export function optimize(original: readonly Node[], disabled: readonly string[]): OptimizedPlan {
  const off = new Set(disabled.map((name) => name.trim().toLowerCase()));
  const isOn = (name?: string): boolean => name === undefined || !(off.has('all') || off.has(name.toLowerCase()));
  const roots = RULES.reduce((plan, rule) => (isOn(rule.name) ? rule.apply(plan) : plan), original);
  return { roots, needs: isOn('ColumnMapKeyPrune') ? findNeeds(roots) : EVERYTHING };
}
