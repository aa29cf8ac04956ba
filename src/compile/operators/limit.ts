import type { Expr } from '../../plan/expr.ts';
import { carriedNeed } from '../../plan/needs.ts';
import type { Limit, Node } from '../../plan/nodes.ts';
import { asNumber } from '../convert.ts';
import { Scope } from '../expressions/scope.ts';
import type { Pipeline } from '../pipeline.ts';
import { type Port, SCALAR } from '../ports.ts';
import { consumeCursor } from '../records/loops.ts';
import { payloadPieces, rowLayout } from '../records/payload.ts';
import { type Piece, writeRecord } from '../records/writing.ts';
import type { Row } from '../val.ts';

/** The payload of a port whose node passes its input's columns on. */
export function carriedPayload(pipeline: Pipeline, port: Port, row: Row): Piece[] {
  const { node, input } = port;
  const need = input === SCALAR ? 'all' : carriedNeed(node, input, pipeline.needs.of(node));
  port.layout ??= rowLayout(pipeline.code, row, (node.inputs[input] ?? node).columns, need);
  return payloadPieces(pipeline.code, port.layout, row);
}

export function writeKept(pipeline: Pipeline, port: Port, scope: Scope): void {
  writeRecord(pipeline.code, pipeline.writer(port.exchange), [], carriedPayload(pipeline, port, scope.row));
}

/** Emits a loop over the rows of a port of the stage's source, in the order that they were written. */
export function eachKept(pipeline: Pipeline, node: Node, body: (row: Row) => void): void {
  const { code, plan } = pipeline;
  code.block('loop', 'while (task.nextPartition())', () =>
    consumeCursor(code, 'task.input(0)', (record) => body(pipeline.readRow(plan.portOf(node, 0), record))),
  );
}

export function readKept(pipeline: Pipeline, node: Node): void {
  eachKept(pipeline, node, (row) => pipeline.produce(node, row));
}

export function limitCount(scope: Scope, count: Expr): string {
  const { value, isNull } = asNumber(scope.code, scope.value(count));
  return `rowLimit(${value}, ${isNull})`;
}

/** Each task passes on its own first rows. Once every sink of a task has enough, it stops reading. */
export function writeLimit(pipeline: Pipeline, port: Port, scope: Scope): void {
  const { code } = pipeline;
  const { node } = port;
  // Two rows are enough to tell that a relation is no scalar.
  const limit = port.input !== SCALAR && node.kind === 'limit' ? limitCount(scope, node.count) : '2';
  const counter = pipeline.once(port, () => pipeline.counter());
  const left = code.const(`${limit} - ${counter}.count++`);
  code.when('guard', `${left} > 0`, () => writeKept(pipeline, port, scope));
  code.line(`if (${left} === 0) task.haveEnough();`);
}

export function readLimit(pipeline: Pipeline, node: Limit): void {
  const counter = pipeline.counter();
  eachKept(pipeline, node, (row) => {
    const limit = limitCount(new Scope(pipeline, []), node.count);
    pipeline.code.when('guard', `${counter}.count++ < ${limit}`, () => pipeline.produce(node, row));
  });
}
