import type { Join, Range } from '../../plan/nodes.ts';
import { any, not } from '../code.ts';
import type { Scope } from '../expressions/scope.ts';
import type { Pipeline } from '../pipeline.ts';
import type { Port } from '../ports.ts';
import { descending, keyPiece } from '../records/keys.ts';
import { consumeCursor } from '../records/loops.ts';
import { type Piece, writeRecord } from '../records/writing.ts';
import { produceJoined } from './cross.ts';
import { carriedPayload } from './limit.ts';

/** Each range is a part of the key, turned so that it holds where the left's is at most the right's. */
export function writeRangeSide(pipeline: Pipeline, ranges: readonly Range[], port: Port, scope: Scope): void {
  const { code } = pipeline;
  const writer = pipeline.writer(port.exchange);
  const vals = ranges.map((range) => scope.value(range.exprs[port.input]));
  code.when('guard', not(any(vals.map((val) => val.isNull))), () => {
    const [first, ...rest] = ranges.map((range, index) => {
      const piece = keyPiece(code, vals[index], range.exprs[port.input].type, 'order', true);
      return range.lower === 0 ? piece : descending(code, piece);
    });
    const length = code.let('0');
    const measured = (at: string): void => {
      code.line(`${length} = ${at};`);
      first.write(at);
      code.line(`${length} = ${at} - ${length};`);
    };
    const trailer: Piece = { fixed: 4, varying: [], write: (at) => code.line(`${at} = putKeyInt(${at}, ${length});`) };
    writeRecord(
      code,
      writer,
      [{ ...first, write: measured }, ...rest, trailer],
      carriedPayload(pipeline, port, scope.row),
    );
  });
}

/** A task has all of the build side and some of the other, which it reads once for each tableful. */
export function readRangeJoin(pipeline: Pipeline, node: Join): void {
  const { code, plan } = pipeline;
  const { build } = plan.methodOf(node);
  const found = code.name('match');
  const strict = node.ranges?.map((range) => range.strict).join(', ');
  const table = code.declare(`new RangeTable(${code.allowance()}, ${build === 0 ? 1 : -1}, [${strict}])`, 'table');
  code.block('loop', `for (const built = task.input(${build}); ${table}.fill(built); )`, () =>
    consumeCursor(code, `task.input(${1 - build})`, (record) => {
      const row = pipeline.readRow(plan.portOf(node, 1 - build), record);
      code.block(
        'loop',
        `for (let ${found} = ${table}.find(${record}); ${found} !== 0; ${found} = ${table}.next())`,
        () => produceJoined(pipeline, node, 1 - build, row, pipeline.readRow(plan.portOf(node, build), found)),
      );
    }),
  );
}
