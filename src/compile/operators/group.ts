import type { Group, Join } from '../../plan/nodes.ts';
import { NO_PARTS, partNeed } from '../../values/need.ts';
import type { Type } from '../../values/types.ts';
import type { Code } from '../code.ts';
import { asBoxed, homed } from '../convert.ts';
import type { Scope } from '../expressions/scope.ts';
import type { Pipeline } from '../pipeline.ts';
import type { Port } from '../ports.ts';
import { sortKeyPieces } from '../records/keys.ts';
import { eachOfCursor, payloadOf } from '../records/loops.ts';
import { layoutOf, payloadPieces, readPayload, usualLayout } from '../records/payload.ts';
import { type Piece, roomFor, writeRecord } from '../records/writing.ts';
import type { RowsVal, Val } from '../val.ts';
import { GroupKeys } from './group-keys.ts';

export function writeGroup(pipeline: Pipeline, node: Group, port: Port, scope: Scope): void {
  const { code } = pipeline;
  const keys = new GroupKeys(node, port);
  const { key, carried } = keys.write(scope, port.input);
  const expr = node.tuples[port.input];
  const tuple = scope.lazy(expr);
  const need = partNeed(pipeline.needs.of(node), keys.types.length + port.input) ?? NO_PARTS;
  port.layout ??= [...keys.carried.map(usualLayout), layoutOf(code, tuple, expr.type, need)];
  const writer = pipeline.writer(port.exchange);
  const payload = payloadPieces(code, port.layout, [...carried, tuple]);
  if (node.top === undefined) {
    writeRecord(code, writer, key, payload);
    return;
  }
  const { count } = node.top;
  const region = pipeline.once(port, () => {
    const tops = code.declare(`new GroupTops(${count}, ${code.allowance()}, ${writer})`, 'tops');
    pipeline.finishes.push({ node: undefined, statement: `${tops}.finish();` });
    return code.declare(`${tops}.region`, 'region');
  });
  writeRecord(code, region, key, [...payload, topPrefix(code, sortKeyPieces(scope, node.top.keys))]);
}

function topPrefix(code: Code, pieces: readonly Piece[]): Piece {
  const write = (at: string): void => {
    const start = code.const(at);
    for (const piece of pieces) piece.write(at);
    code.line(`${at} = endTopPrefix(${start}, ${at});`);
  };
  // There must be room for the whole key, and for the zeros after it.
  return { fixed: 16, varying: [`(${roomFor(pieces)})`], write };
}

/** Emits a loop over the keys of the stage's source. `body` is given the first record, and a list for each input. */
export function eachSortedGroup(
  pipeline: Pipeline,
  node: Group | Join,
  body: (first: string, lists: string[]) => void,
): void {
  const { code } = pipeline;
  const inputs = node.inputs.length;
  const groups = code.declare(`new SortedGroups(${inputs}, () => ${code.allowance(inputs * 2)})`, 'groups');
  const indexes = Array.from({ length: inputs }, (_, index) => index);
  const lists = indexes.map((index) => code.declare(`${groups}.bags[${index}]`, 'list'));
  const consume = code.function('consume', 0, () =>
    code.block('loop', `while (${groups}.next())`, () => body(code.const(`${groups}.first`), lists)),
  );
  code.block('loop', 'while (task.nextPartition())', () => {
    code.line(
      `${groups}.open([${indexes.map((index) => `task.input(${index})`).join(', ')}], ${node.keys[0].length > 0});`,
    );
    code.line(`${consume}();`);
  });
}

export function readGroup(pipeline: Pipeline, node: Group): void {
  const { code, plan } = pipeline;
  const keys = new GroupKeys(node, plan.portOf(node, 0));
  eachSortedGroup(pipeline, node, (first, lists) => {
    const key = keys.read(code, first, () => readPayload(code, keys.carried.map(usualLayout), payloadOf(first)));
    const bags = lists.map((list, input) =>
      homed(code, bagOfRecords(pipeline, plan.portOf(node, input), list, node.columns[key.length + input])),
    );
    pipeline.produce(node, [...key, ...bags.map((bag) => () => bag)]);
  });
}

function bagOfRecords(pipeline: Pipeline, port: Port, list: string, type: Type): RowsVal {
  const { code } = pipeline;
  const tupleOf = (record: string): Val => {
    const row = pipeline.readRow(port, record);
    return row[row.length - 1]();
  };
  const decoder = (): string =>
    code.function('decode', 1, (record) => code.line(`return ${asBoxed(code, tupleOf(record)).value};`));
  return {
    form: 'rows',
    type,
    isNull: 'false',
    size: `${list}.count`,
    each: (consume) => eachOfCursor(code, `${list}.cursor()`, (record) => consume(tupleOf(record))),
    view: () => `bagView(${list}, ${decoder()})`,
  };
}
