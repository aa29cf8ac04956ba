import type { Node } from '../../plan/nodes.ts';
import type { Tuple, Value } from '../../values/value.ts';
import type { Row } from './rows.ts';
import { type Path, partAt, type Want, withPart } from './wants.ts';

/** A row to be made at a node, as much like `model` as it can be. */
export interface Draft {
  readonly node: Node;
  readonly model: Row | undefined;
}

/** What made-up records must be like. The drafts in it are those of LOADs. */
export type Goal =
  | { readonly kind: 'all' | 'any'; readonly goals: readonly Goal[] }
  /** Worked out only if the search gets to it. */
  | { readonly kind: 'later'; goal(): Goal }
  | { readonly kind: 'value'; readonly draft: Draft; readonly path: Path; readonly want: Want }
  | { readonly kind: 'copies'; readonly draft: Draft; readonly count: number };

export const all = (goals: readonly Goal[]): Goal => ({ kind: 'all', goals });
export const any = (goals: readonly Goal[]): Goal => ({ kind: 'any', goals });
export function later(make: () => Goal): Goal {
  let made: Goal | undefined;
  return { kind: 'later', goal: () => (made ??= make()) };
}
/** Also stands for what cannot be worked out, which may hold by luck. */
export const MET: Goal = { kind: 'all', goals: [] };
export const IMPOSSIBLE: Goal = { kind: 'any', goals: [] };

export interface Proposal {
  readonly records: readonly { readonly load: Node; readonly record: Tuple; readonly count: number }[];
  /** The number of values changed and of records added. */
  readonly cost: number;
}

type Demand = Extract<Goal, { draft: Draft }>;
type ValueDemand = Extract<Goal, { kind: 'value' }>;

const MAX_STEPS = 2000;
const MAX_PROPOSALS = 16;

const modelRecord = ({ model }: Draft): Value => model?.values[0] ?? null;

/** The value that meets all the demands on one field: the one that it has, if that does. */
function valueFor({ draft, path }: ValueDemand, demands: readonly Demand[]): Value | undefined {
  const wants = demands.flatMap((other) =>
    other.kind === 'value' && other.draft === draft && String(other.path) === String(path) ? [other.want] : [],
  );
  const candidates = [partAt(modelRecord(draft), path), ...wants.flatMap((want) => want.candidates)];
  return candidates.find((value) => wants.every((want) => want.accepts(value)));
}

function proposalFor(demands: readonly Demand[]): Proposal {
  const made = new Map<Draft, { load: Node; record: Tuple; count: number }>();
  let cost = 0;
  for (const demand of demands) {
    const { draft } = demand;
    const entry = made.get(draft) ?? { load: draft.node, record: modelRecord(draft) as Tuple, count: 0 };
    made.set(draft, entry);
    if (demand.kind === 'copies') {
      entry.count = Math.max(entry.count, demand.count);
      continue;
    }
    const value = valueFor(demand, demands) ?? null;
    if (value === partAt(entry.record, demand.path)) continue;
    entry.record = withPart(entry.record, draft.node.columns[0], demand.path, value) as Tuple;
    entry.count ||= 1;
    cost++;
  }
  const records = [...made.values()].filter(({ count }) => count > 0);
  return { records, cost: records.reduce((sum, { count }) => sum + count, cost) };
}

/** Some ways to meet a goal, by a bounded depth-first search. */
export function solve(goal: Goal): Proposal[] {
  const proposals: Proposal[] = [];
  const stack: { open: readonly Goal[]; demands: readonly Demand[] }[] = [{ open: [goal], demands: [] }];
  for (let steps = 0; steps < MAX_STEPS && proposals.length < MAX_PROPOSALS; steps++) {
    const state = stack.pop();
    if (state === undefined) break;
    const { demands } = state;
    const [next, ...open] = state.open;
    if (state.open.length === 0) proposals.push(proposalFor(demands));
    else if ('draft' in next) {
      const more = [...demands, next];
      if (next.kind === 'copies' || valueFor(next, more) !== undefined) stack.push({ open, demands: more });
    } else if (next.kind === 'later') stack.push({ open: [next.goal(), ...open], demands });
    else if (next.kind === 'all') stack.push({ open: [...next.goals, ...open], demands });
    else for (const choice of next.goals.toReversed()) stack.push({ open: [choice, ...open], demands });
  }
  return proposals.filter(({ records }) => records.length > 0);
}
