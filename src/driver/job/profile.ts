import type { TaskResult } from '../../compile/stage.ts';
import type { Node } from '../../plan/nodes.ts';
import type { StageProfile } from '../job-types.ts';
import { type Flow, sinksOf } from './planner.ts';

const sumOf = <Item>(items: readonly Item[], amount: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + amount(item), 0);

export function profileOf(
  flow: Flow,
  { results, counted }: { readonly results: readonly TaskResult[]; readonly counted: readonly Node[] },
  bytesRead: number,
  millis: number,
): StageProfile {
  const written = ({ blocks, stored }: TaskResult): number =>
    sumOf(blocks.flat(), ({ ends }) => ends[ends.length - 1]) + sumOf(stored, ({ bytes }) => bytes);
  return {
    source: flow.source,
    rows: new Map(counted.map((node, index) => [node, sumOf(results, ({ rowCounts }) => rowCounts[index])])),
    feeds: sinksOf(flow).flatMap((sink) => ('node' in sink ? sink.node : [])),
    tasks: results.length,
    millis,
    bytesRead,
    bytesWritten: sumOf(results, written),
    bytesSpilled: sumOf(results, ({ bytesSpilled }) => bytesSpilled),
  };
}
