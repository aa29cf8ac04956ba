import type { Join } from '../../plan/nodes.ts';
import type { Scope } from '../expressions/scope.ts';
import type { Pipeline } from '../pipeline.ts';
import { eachOfCursor } from '../records/loops.ts';
import type { Row } from '../val.ts';

/** `row` is of the input `side`, and `other` of the other one. */
export function produceJoined(pipeline: Pipeline, node: Join, side: number, row: Row, other: Row): void {
  pipeline.produce(node, side === 0 ? [...row, ...other] : [...other, ...row]);
}

export function probeCross(pipeline: Pipeline, node: Join, scope: Scope): void {
  const { code, plan } = pipeline;
  const { build } = plan.methodOf(node);
  const port = plan.portOf(node, build);
  const list = pipeline.once(node, () =>
    code.declare(`new RecordList(${code.allowance()}).fill(${pipeline.broadcast(port)})`, 'list'),
  );
  eachOfCursor(code, `${list}.cursor()`, (record) =>
    produceJoined(pipeline, node, 1 - build, scope.row, pipeline.readRow(port, record)),
  );
}
