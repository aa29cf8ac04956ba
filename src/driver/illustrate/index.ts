import { dependenciesOf, inOrder, loadsOf } from '../../plan/graph.ts';
import type { Node, Output } from '../../plan/nodes.ts';
import type { Step } from '../../plan/step.ts';
import { tupleTypeOf } from '../../values/types.ts';
import type { Tuple } from '../../values/value.ts';
import type { Workspace } from '../workspace.ts';
import { narrow, witnesses } from './choose.ts';
import { makeUpRows } from './make-up.ts';
import { notesOn } from './notes.ts';
import { assertedBy, type Row, rowsAt, type Trace } from './rows.ts';
import { type Sample, sampleOf, sampleSize } from './samples.ts';
import { type TableRow, tableLines, visible } from './table.ts';
import { type RunJob, Tracer } from './tracer.ts';

const MAX_SHOWN_ROWS = 8;
const TITLE_WIDTH = 100;
const NOTE_WIDTH = 400;

export interface IllustrateRequest {
  readonly outputs: readonly Output[];
  /** Every assignment so far, in order. */
  readonly steps: readonly Step[];
  readonly workspace: Workspace;
  /** Runs one quiet job, and gives the tuples of each output. */
  readonly run: RunJob;
  readonly signal: AbortSignal;
}

/** Prints a few rows as they pass through each step that the outputs use. */
export async function illustrate({ outputs, steps, workspace, run, signal }: IllustrateRequest): Promise<void> {
  const roots = outputs.map(({ rows }) => rows);
  const nodes = inOrder(roots);
  const samples = new Map<Node, Sample>();
  for (const load of loadsOf(outputs)) samples.set(load, await sampleOf(load, nodes, run));

  const tracer = new Tracer(run, signal, 2 * sampleSize(nodes));
  const inputs = new Map([...samples].map(([load, { rows }]) => [load, rows]));
  const sampled = await tracer.trace(roots, inputs);
  const few = await narrow(roots, await makeUpRows(roots, { inputs, trace: sampled }, tracer), tracer);

  const untold = new Set(nodes);
  const used = steps.filter((step) => step.nodes.some((node) => untold.has(node)));
  const trace = await tracer.trace([...roots, ...used.map(({ output }) => output.rows)], few.inputs, few.trace);
  const ranks = new Map([...witnesses(roots, trace, MAX_SHOWN_ROWS)].map((row, rank) => [row, rank]));
  const notes = (about: readonly Node[]): string[] =>
    about
      .flatMap((node) => samples.get(node)?.note ?? notesOn(node, sampled, trace))
      .map((note) => `note: ${visible(workspace.secrets.hide(note), NOTE_WIDTH)}`);
  for (const step of used) {
    const own = inOrder(step.nodes, (node) => (untold.has(node) ? dependenciesOf(node) : []));
    const told = own.filter((node) => untold.delete(node));
    await workspace.print(titleOf(step, workspace), ...stepTable(step, told, trace, ranks), ...notes(told), '');
  }
  await workspace.print(...notes([...untold]));
}

/** The step's statement on one line, after its alias where the statement does not start with that. */
function titleOf({ alias, span }: Step, { secrets }: Workspace): string {
  const statement = secrets.hideInSource(span.source.text).slice(span.start, span.end).replace(/\s+/g, ' ');
  return visible(statement.split(/[ =]/)[0] === alias ? statement : `${alias}: ${statement}`, TITLE_WIDTH);
}

function remarked(fields: Tuple, { madeUp }: Row, ...remarks: string[]): TableRow {
  return { fields, remark: [...(madeUp ? ['made up'] : []), ...remarks].join(', ') };
}

/** `own` are the nodes that the step's statement made. */
function stepTable({ output }: Step, own: readonly Node[], trace: Trace, ranks: ReadonlyMap<Row, number>): string[] {
  const rows = rowsAt(trace, output.rows);
  const rankOf = (row: Row): number => ranks.get(row) ?? ranks.get(row.parents[0]?.[0]) ?? ranks.size;
  const shown = new Set(rows.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, MAX_SHOWN_ROWS));
  const last = own.at(-1);
  const rejected = (last && trace.get(last)?.rejected) ?? [];
  // An ASSERT passes on the rows that break it, with the very same values.
  const broken = new Set(rejected.map(({ values }) => values));
  const body = rows
    .filter((row) => shown.has(row))
    .map((row) => {
      const { values } = last === output.rows ? row : (row.parents[0]?.[0] ?? row);
      return remarked((row.values[0] ?? []) as Tuple, row, ...(broken.has(values) ? ['breaks the assertion'] : []));
    });
  if (last && !assertedBy(last) && rejected.length > 0) {
    const [row] = rejected.toSorted((a, b) => rankOf(a) - rankOf(b));
    body.push(remarked(last === output.rows ? (row.values[0] as Tuple) : row.values, row, 'filtered out'));
  }
  const lines = tableLines(body, tupleTypeOf(output.rows.columns[0]), output.schema);
  const more = rows.length - shown.size;
  if (more > 0) lines.push(`… and ${more} more ${more === 1 ? 'row' : 'rows'}`);
  return rows.length === 0 ? [...lines, '(no rows)'] : lines;
}
