import type { Expr } from '../../plan/expr.ts';
import { columnsUsed } from '../../plan/expressions.ts';
import { dependenciesOf, inOrder } from '../../plan/graph.ts';
import type { Node } from '../../plan/nodes.ts';
import type { Value } from '../../values/value.ts';
import { type Inputs, type Row, recordRow, rowsAt, type Trace, tellingRows } from './rows.ts';
import { Sketch, type Surroundings } from './sketch.ts';
import { all, MET, type Proposal, solve } from './solve.ts';
import { failureOf, type Tracer } from './tracer.ts';

/** How many real rows are tried as the model of a made-up one, and how many proposals are run. */
const MODELS = 24;
const TRIALS = 4;
/** Limits on the work, which is counted and not timed so that the answer is always the same. */
const MAX_JOBS = 150;
const MAX_SKETCH_STEPS = 4000;

export interface World {
  readonly inputs: Inputs;
  readonly trace: Trace;
}

/** The values of expressions for traced rows. One that is not known yet is null until `learn` has run it. */
class KnownValues {
  private readonly known = new Map<Node, Map<Expr, Map<Row | undefined, Value>>>();
  private readonly missing: { expr: Expr; node: Node; values: Map<Row | undefined, Value> }[] = [];

  get(expr: Expr, node: Node, row: Row | undefined): Value {
    if (expr.kind === 'constant') return expr.value;
    if (expr.kind === 'column') return row?.values[expr.index] ?? null;
    const ofNode = this.known.get(node) ?? new Map<Expr, Map<Row | undefined, Value>>();
    this.known.set(node, ofNode);
    const values = ofNode.get(expr) ?? new Map<Row | undefined, Value>();
    if (!ofNode.has(expr)) this.missing.push({ expr, node, values });
    ofNode.set(expr, values);
    return values.get(values.has(row) ? row : undefined) ?? null;
  }

  /** Tells whether there was anything to learn. */
  async learn(tracer: Tracer, trace: Trace, lastJob: number): Promise<boolean> {
    const missing = this.missing.splice(0);
    for (const { expr, node, values } of missing) {
      const rows = columnsUsed([expr]).length === 0 ? [undefined] : rowsAt(trace, node);
      if (rows.length === 0 || tracer.jobs >= lastJob) continue;
      const tuples = rows.map((row) => row?.values ?? node.columns.map(() => null));
      const results = await tracer.evaluate(expr, node, tuples, trace).catch((error) => void failureOf(error));
      for (const [position, value] of results?.entries() ?? []) values.set(rows[position], value);
    }
    return missing.length > 0;
  }
}

function proposalsFrom(target: Node, around: Surroundings): Proposal[] {
  const sketch = new Sketch(target, undefined, around);
  try {
    const meeting = target.kind === 'group' || target.kind === 'join' ? sketch.meeting(target) : MET;
    return solve(all([meeting, sketch.existence()]));
  } catch (error) {
    // Such as a malformed pattern, which the step itself reports.
    failureOf(error);
    return [];
  }
}

/** Records that may bring a row to a node, those nearest to real ones first. */
async function proposalsFor(target: Node, trace: Trace, tracer: Tracer, lastJob: number): Promise<Proposal[]> {
  const values = new KnownValues();
  let steps = 0;
  const from = (turn: number): Proposal[] =>
    proposalsFrom(target, { trace, turn, isSpent: () => ++steps > MAX_SKETCH_STEPS, valueOf: values.get.bind(values) });
  const proposals: Proposal[] = [];
  for (let turn = 0; turn < MODELS && steps < MAX_SKETCH_STEPS; turn++) {
    let found = from(turn);
    while (await values.learn(tracer, trace, lastJob)) found = from(turn);
    proposals.push(...found);
  }
  // Proposals of one cost tend to fail alike, so each cost is tried before any is tried again.
  proposals.sort((a, b) => a.cost - b.cost);
  const firsts = proposals.filter(({ cost }, index) => cost !== proposals[index - 1]?.cost).slice(0, TRIALS - 1);
  return [...new Set([...firsts, ...proposals])].slice(0, TRIALS);
}

/** Made-up records go first, so that a LIMIT lets them through. */
function withRecords(inputs: Inputs, { records }: Proposal): Inputs {
  const extended = new Map(inputs);
  for (const { load, record, count } of records) {
    const added = Array.from({ length: count }, () => recordRow(record, true));
    extended.set(load, [...added, ...(extended.get(load) ?? [])]);
  }
  return extended;
}

/** Adds records to the inputs until each FILTER, JOIN and COGROUP has a row to show, as far as it can. */
export async function makeUpRows(roots: readonly Node[], start: World, tracer: Tracer): Promise<World> {
  let world = start;
  const nodes = inOrder(roots);
  const lastJob = tracer.jobs + MAX_JOBS + nodes.length;
  const lacksRows = (node: Node): boolean =>
    ['filter', 'join', 'group'].includes(node.kind) && tellingRows(world.trace, node).length === 0;
  const fill = async (target: Node, trials: number): Promise<void> => {
    for (const proposal of (await proposalsFor(target, world.trace, tracer, lastJob)).slice(0, trials)) {
      if (tracer.jobs >= lastJob) return;
      const inputs = withRecords(world.inputs, proposal);
      const trial = await tracer.trace([target], inputs, world.trace);
      if (tellingRows(trial, target).length === 0) continue;
      world = {
        inputs,
        trace: await tracer.trace(roots, inputs, new Map([...world.trace, ...trial].filter(keptWith(trial)))),
      };
      return;
    }
  };
  /** Leaves out the old results that lie just after a new one, so that they are run again. */
  const keptWith =
    (trial: Trace) =>
    ([node]: readonly [Node, unknown]): boolean =>
      trial.has(node) ||
      dependenciesOf(node).every((other) => !trial.has(other) || trial.get(other) === world.trace.get(other));
  const tried = new Set<Node>();
  for (const node of nodes) {
    const isReached = node.inputs.every((input) => rowsAt(world.trace, input).length > 0);
    if (!isReached || !lacksRows(node) || world.trace.get(node)?.failure || tracer.jobs >= lastJob) continue;
    // One row that reaches the last empty step serves all those before it.
    const after = nodes.filter((other) => other !== node && lacksRows(other) && inOrder([other]).includes(node));
    for (const far of [after.at(-1), after.at(-2), after.at(after.length >> 1)]) {
      if (far === undefined || tried.has(far) || !lacksRows(node)) continue;
      tried.add(far);
      await fill(far, 1);
    }
    if (lacksRows(node)) await fill(node, TRIALS);
  }
  return world;
}
