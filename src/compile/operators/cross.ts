import type { Join } from '../../plan/nodes.ts';
import { any, not } from '../code.ts';
import type { Scope } from '../expressions/scope.ts';
import type { Pipeline } from '../pipeline.ts';
import { descending, keyPiece } from '../records/keys.ts';
import { eachOfCursor } from '../records/loops.ts';
import { type Piece, writeToScratch } from '../records/writing.ts';

/**
 * Gives `use` the key of a row of one side, unless it can match nothing. Each range's part is turned so that the range
 * holds where the build side's part is at most the other's. The first part's length ends the key.
 */
export function rangeKey(node: Join, side: number, build: number, scope: Scope, use: (key: Piece[]) => void): void {
  const { code } = scope;
  const ranges = node.ranges ?? [];
  const vals = ranges.map((range) => scope.value(range.exprs[side]));
  code.when('guard', not(any(vals.map((val) => val.isNull))), () => {
    const [first, ...rest] = ranges.map((range, index) => {
      const piece = keyPiece(code, vals[index], range.exprs[side].type, 'order', true);
      return range.lower === build ? piece : descending(code, piece);
    });
    const length = code.let('0');
    const measured = (at: string): void => {
      code.line(`${length} = ${at};`);
      first.write(at);
      code.line(`${length} = ${at} - ${length};`);
    };
    const trailer: Piece = { fixed: 4, varying: [], write: (at) => code.line(`${at} = putKeyInt(${at}, ${length});`) };
    use([{ ...first, write: measured }, ...rest, trailer]);
  });
}

export function probeCross(pipeline: Pipeline, node: Join, scope: Scope): void {
  const { code, plan } = pipeline;
  const { build, byRange } = plan.methodOf(node);
  const port = plan.portOf(node, build);
  const produce = (record: string): void => {
    const other = pipeline.readRow(port, record);
    pipeline.produce(node, build === 1 ? [...scope.row, ...other] : [...other, ...scope.row]);
  };
  const held = pipeline.once(node, () => {
    const allowance = code.allowance();
    const strict = node.ranges?.map((range) => range.strict).join(', ');
    const records = pipeline.broadcast(port);
    return code.declare(
      byRange ? `new RangeTable(${records}, [${strict}])` : `RecordList.of(${records}, ${allowance})`,
      'held',
    );
  });
  if (!byRange) {
    eachOfCursor(code, `${held}.cursor()`, produce);
    return;
  }
  rangeKey(node, 1 - build, build, scope, (key) => {
    const { start, end } = writeToScratch(code, key);
    const match = code.name('match');
    code.block(
      'loop',
      `for (let ${match} = ${held}.find(${start}, ${end}); ${match} !== 0; ${match} = ${held}.next())`,
      () => produce(match),
    );
  });
}
