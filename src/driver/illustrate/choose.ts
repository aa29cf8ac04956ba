import { inOrder } from '../../plan/graph.ts';
import type { Node } from '../../plan/nodes.ts';
import type { World } from './make-up.ts';
import { madeUpFirst, type Row, rowsAt, type Trace, tellingRows } from './rows.ts';
import type { Tracer } from './tracer.ts';

const ROWS_AT_END = 2;
/** How many rows of a group are kept, tried in turn: a test of a COUNT or a SUM may need many. */
const GROUP_SIZES = [2, 4, Infinity];

/** Lower is better: a real row, from groups of several rows and from matches, with no nulls. */
function flawCounter(nodes: readonly Node[], trace: Trace): (row: Row) => number {
  const flaws = new Map<Row, number>();
  for (const node of nodes) {
    for (const row of rowsAt(trace, node)) {
      const parents = row.parents.slice(0, node.inputs.length);
      const inherited = parents.reduce((most, [first]) => Math.max(most, flaws.get(first) ?? 0), 0);
      const isLone = node.kind === 'group' && parents.every((rows) => rows.length < 2);
      const isUnmatched = node.kind !== 'union' && parents.some((rows) => rows.length === 0);
      flaws.set(row, inherited + (isLone ? 4 : 0) + (isUnmatched ? 8 : 0) + Number(row.values.includes(null)));
    }
  }
  return (row) => (flaws.get(row) ?? 0) + (row.madeUp ? 1e6 : 0);
}

/** The rows that show each node at work, with all that they came of. Those that go furthest come first. */
export function witnesses(roots: readonly Node[], trace: Trace, groupSize: number): Set<Row> {
  const nodes = inOrder(roots);
  const flawsOf = flawCounter(nodes, trace);
  const chosen = new Set<Row>();
  const choose = (row: Row): void => {
    const waiting = [row];
    for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
      if (chosen.has(next)) continue;
      chosen.add(next);
      for (const rows of next.parents) waiting.push(...madeUpFirst(rows).slice(0, groupSize));
    }
  };
  const include = (rows: readonly Row[], count = 1): void => {
    const lacking = count - rows.filter((row) => chosen.has(row)).length;
    if (lacking <= 0) return;
    const best = rows.filter((row) => !chosen.has(row)).sort((a, b) => flawsOf(a) - flawsOf(b));
    for (const row of best.slice(0, lacking)) choose(row);
  };
  const backwards = nodes.toReversed();
  for (const root of roots) include(rowsAt(trace, root), ROWS_AT_END);
  for (const node of backwards) include(tellingRows(trace, node));
  for (const node of backwards) {
    const rows = rowsAt(trace, node);
    include(trace.get(node)?.rejected ?? []);
    if (node.kind === 'group' || node.kind === 'distinct') {
      include(rows.filter(({ parents }) => parents.some((members) => members.length > 1)));
    }
    if (node.kind === 'join') include(rows.filter(({ parents }) => parents[0].length !== parents[1].length));
  }
  return chosen;
}

/** Runs the plan again on the few records that show as much as all of them did, so that the tables agree. */
export async function narrow(roots: readonly Node[], { inputs, trace }: World, tracer: Tracer): Promise<World> {
  const shown = inOrder(roots).filter((node) => tellingRows(trace, node).length > 0);
  let size = 0;
  for (const groupSize of GROUP_SIZES) {
    const chosen = witnesses(roots, trace, groupSize);
    if (chosen.size === size) continue;
    size = chosen.size;
    const few = new Map([...inputs].map(([load, rows]) => [load, rows.filter((row) => chosen.has(row))]));
    const narrowed = await tracer.trace(roots, few);
    if (shown.every((node) => tellingRows(narrowed, node).length > 0)) return { inputs: few, trace: narrowed };
  }
  return { inputs, trace };
}
