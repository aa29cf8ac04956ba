import type { Join } from '../../plan/nodes.ts';
import { any, not } from '../code.ts';
import type { Scope } from '../expressions/scope.ts';
import type { Pipeline } from '../pipeline.ts';
import type { Port } from '../ports.ts';
import { keyPiece, nullSeparator, sharedKeyTypes } from '../records/keys.ts';
import { eachLookedUp, eachOfCursor } from '../records/loops.ts';
import { type Piece, writeRecord } from '../records/writing.ts';
import type { Row } from '../val.ts';
import { probeCross, produceJoined } from './cross.ts';
import { eachSortedGroup } from './group.ts';
import { carriedPayload } from './limit.ts';
import { readRangeJoin, writeRangeSide } from './range-join.ts';

/** A row with a null key matches nothing, so it goes on only if its side is kept. */
function writeSide(pipeline: Pipeline, node: Join, port: Port, scope: Scope, region: () => string): void {
  const { code } = pipeline;
  const vals = node.keys[port.input].map((expr) => scope.value(expr));
  const kept = node.keeps[port.input];
  code.when('guard', kept ? 'true' : not(any(vals.map((val) => val.isNull))), () => {
    const types = sharedKeyTypes(node.keys);
    const key: Piece[] = vals.map((val, index) => keyPiece(code, val, types[index], 'order'));
    if (kept) key.push(nullSeparator(code, vals, port.input));
    const payload = carriedPayload(pipeline, port, scope.row);
    writeRecord(code, region(), key, payload);
  });
}

export function writeJoin(pipeline: Pipeline, node: Join, port: Port, scope: Scope): void {
  const writer = pipeline.writer(port.exchange);
  if (node.ranges === undefined) writeSide(pipeline, node, port, scope, () => writer);
  else writeRangeSide(pipeline, node.ranges, port, scope);
}

/** Declares the function that joins records of one side with a table of the other. */
function prober(pipeline: Pipeline, node: Join, probe: Port, table: string): string {
  const { code, plan } = pipeline;
  const build = plan.portOf(node, 1 - probe.input);
  return code.function('probe', 2, (start, end) =>
    eachLookedUp(code, start, end, `${table}.probe`, `${table}.matches`, (record, first) => {
      const kept = node.keeps[probe.input];
      code.when('guard', kept ? 'true' : `${first} !== 0`, () => {
        const row = pipeline.readRow(probe, record);
        const match = code.name('match');
        // Zeros read as a row of nulls, with no row after it.
        const start = kept ? `${first} || ZEROS` : first;
        code.block(
          'loop',
          `for (let ${match} = ${start}; ${match} !== 0; ${match} = view.getInt32(${match}, true))`,
          () => produceJoined(pipeline, node, probe.input, row, pipeline.readRow(build, match)),
        );
      });
    }),
  );
}

/** Rows wait in a batch, so that their cache misses in the table overlap. */
export function probeBroadcast(pipeline: Pipeline, node: Join, scope: Scope): void {
  const { code, plan } = pipeline;
  if (node.keys[0].length === 0) {
    probeCross(pipeline, node, scope);
    return;
  }
  const build = plan.portOf(node, plan.methodOf(node).build);
  const probe = pipeline.once(node.keys, (): Port => ({ ...build, input: 1 - build.input, layout: undefined }));
  writeSide(pipeline, node, probe, scope, () =>
    pipeline.once(node, () => {
      code.allowance();
      const table = code.declare(`new JoinTable().build(${pipeline.broadcast(build)})`, 'table');
      const batch = code.declare(`Region.feeding(BATCH_BYTES, ${prober(pipeline, node, probe, table)})`, 'batch');
      pipeline.finishes.push({ node, statement: `${batch}.flush();` });
      return batch;
    }),
  );
}

export function readJoin(pipeline: Pipeline, node: Join): void {
  const { kind } = pipeline.plan.methodOf(node);
  (kind === 'sort' ? mergeSorted : kind === 'range' ? readRangeJoin : joinBuckets)(pipeline, node);
}

function joinBuckets(pipeline: Pipeline, node: Join): void {
  const { code, plan } = pipeline;
  const { build } = plan.methodOf(node);
  code.allowance();
  const table = code.declare('new JoinTable()', 'table');
  const probe = prober(pipeline, node, plan.portOf(node, 1 - build), table);
  code.block('loop', 'while (task.nextPartition())', () => {
    code.line(`${table}.build(task.input(${build}));`);
    code.line(`for (const rows = task.input(${1 - build}); rows.next(); ) ${probe}(rows.start, rows.end);`);
  });
}

function mergeSorted(pipeline: Pipeline, node: Join): void {
  const { code, plan } = pipeline;
  eachSortedGroup(pipeline, node, (_, lists) => {
    const eachRow = (side: number, body: (row: Row) => void): void => {
      const cursor = `${lists[side]}.${node.keeps[1 - side] ? 'cursorOrNulls' : 'cursor'}()`;
      eachOfCursor(code, cursor, (record) => body(pipeline.readRow(plan.portOf(node, side), record)));
    };
    eachRow(0, (left) => eachRow(1, (right) => produceJoined(pipeline, node, 0, left, right)));
  });
}
