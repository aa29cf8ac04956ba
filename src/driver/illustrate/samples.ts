import type { Expr } from '../../plan/expr.ts';
import type { Load, Node } from '../../plan/nodes.ts';
import { fieldType, tupleTypeOf } from '../../values/types.ts';
import type { Tuple, Value } from '../../values/value.ts';
import { filesOf } from '../preflight.ts';
import { type Row, recordRow } from './rows.ts';
import { failureOf, type RunJob } from './tracer.ts';
import { converted, exampleOf, withPart } from './wants.ts';

const MAX_RECORDS = 1000;
const MIN_RECORDS = 50;
/** About how many values one pass over the plan may handle. */
const MAX_VALUES = 24_000;

export interface Sample {
  readonly rows: readonly Row[];
  /** Why the rows are made up, if they are. */
  readonly note?: string;
}

const uncast = (expr: Expr): Expr => (expr.kind === 'cast' ? uncast(expr.args[0]) : expr);

/** A record that suits the fields which the script declares. */
function exampleRecord(load: Load, nodes: readonly Node[], serial: number): Tuple {
  const type = tupleTypeOf(load.columns[0]);
  const reader = nodes.find(({ inputs }) => inputs[0] === load);
  let record: Value = exampleOf(type, serial);
  for (const expr of reader?.kind === 'project' ? reader.exprs : []) {
    const raw = uncast(expr);
    if (raw.kind !== 'field') continue;
    const value = exampleOf(expr.type, serial, load.names?.[raw.index]);
    record = withPart(record, type, [raw.index], converted(value, expr.type, fieldType(type, raw.index)));
  }
  return record as Tuple;
}

/** About how many rows each node should have: fewer in a larger plan. */
export function sampleSize(nodes: readonly Node[]): number {
  const width = nodes.reduce((sum, { columns }) => sum + columns.length, 0);
  return Math.max(MIN_RECORDS, Math.min(MAX_RECORDS, Math.floor(MAX_VALUES / width)));
}

/** The first records of a LOAD. Where it has none, two are made up. */
export async function sampleOf(load: Load, nodes: readonly Node[], run: RunJob): Promise<Sample> {
  const sample = sampleSize(nodes);
  const madeUp = (reason: string): Sample => ({
    rows: [1, 2].map((serial) => recordRow(exampleRecord(load, nodes, serial), true)),
    note: `${reason}, so these rows are made up`,
  });
  try {
    const rows: Load = { ...load, sample };
    const [records] = await run([{ rows, span: load.span }], new Map([[rows, filesOf(load)]]));
    if (records.length === 0) return madeUp(`'${load.location}' has no records`);
    return { rows: records.slice(0, sample).map((record) => recordRow(record, false)) };
  } catch (error) {
    return madeUp(failureOf(error));
  }
}
