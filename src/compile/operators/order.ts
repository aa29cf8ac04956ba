import type { Order, Rank } from '../../plan/nodes.ts';
import { LONG } from '../../values/types.ts';
import type { Code } from '../code.ts';
import type { Scope } from '../expressions/scope.ts';
import type { Pipeline } from '../pipeline.ts';
import type { Port } from '../ports.ts';
import { sortKeyPieces } from '../records/keys.ts';
import { consumeCursor } from '../records/loops.ts';
import { type Piece, rawBytes, writeRecord, writeToScratch } from '../records/writing.ts';
import { number, type Row } from '../val.ts';
import { carriedPayload, eachKept } from './limit.ts';

/** With a `top`, a row that cannot be among the first is dropped before the rest of it is read. */
export function addToSorter(
  code: Code,
  sorter: string,
  top: number | undefined,
  key: Piece[],
  payload: () => Piece[],
): void {
  const region = code.declare(`${sorter}.region`, 'region');
  if (top === undefined) {
    writeRecord(code, region, key, payload());
    return;
  }
  const { start, end } = writeToScratch(code, key);
  code.when('guard', `${sorter}.admits(${start}, ${end})`, () =>
    writeRecord(code, region, [rawBytes(code, start, end)], payload()),
  );
}

export function writeSorted(pipeline: Pipeline, node: Order | Rank, port: Port, scope: Scope): void {
  const { code } = pipeline;
  const writer = pipeline.writer(port.exchange);
  const key = sortKeyPieces(scope, node.keys);
  const payload = (): Piece[] => carriedPayload(pipeline, port, scope.row);
  if (node.kind === 'rank' || node.top === undefined) {
    writeRecord(code, writer, key, payload());
    return;
  }
  const sorter = pipeline.once(port, () => {
    const name = code.declare(`new Sorter(${code.allowance()}, ${node.top})`, 'sorter');
    pipeline.starts.push(`${name}.clear();`);
    pipeline.finishes.push({ node: undefined, statement: `copyRecords(${name}.sorted(), ${writer});` });
    return name;
  });
  addToSorter(code, sorter, node.top, key, payload);
}

function eachSorted(pipeline: Pipeline, node: Order | Rank, body: (row: Row, record: string) => void): void {
  const { code, plan } = pipeline;
  const sorter = code.declare(
    `new Sorter(${code.allowance()}, ${node.kind === 'order' ? node.top : undefined})`,
    'sorter',
  );
  code.block('loop', 'while (task.nextPartition())', () =>
    consumeCursor(code, `${sorter}.sort(task.input(0))`, (record) =>
      body(pipeline.readRow(plan.portOf(node, 0), record), record),
    ),
  );
}

export function readOrder(pipeline: Pipeline, node: Order): void {
  eachSorted(pipeline, node, (row) => pipeline.produce(node, row));
}

export function readRank(pipeline: Pipeline, node: Rank): void {
  const { code } = pipeline;
  const rows = pipeline.counter();
  const position = `task.rowsBefore + ${rows}.count`;
  const produce = (rank: string, row: Row): void => {
    const val = number(LONG, code.const(rank));
    pipeline.produce(node, [() => val, ...row]);
  };
  if (node.keys.length === 0) {
    eachKept(pipeline, node, (row) => produce(`${position}++ + 1`, row));
    return;
  }
  const rank = pipeline.counter();
  const last = code.declare('new KeptKey()', 'last');
  pipeline.starts.push(`${last}.clear();`);
  eachSorted(pipeline, node, (row, record) => {
    code.line(`${rows}.count++;`);
    code.line(`if (${last}.change(${record})) ${rank}.count = ${node.dense ? `${rank}.count + 1` : position};`);
    produce(`${rank}.count`, row);
  });
}
