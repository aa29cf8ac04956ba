import type { JoinMethod, Port } from '../../compile/ports.ts';
import type { Join, Load, Node } from '../../plan/nodes.ts';
import type { Budget } from '../job/budget.ts';
import type { RunningOutput } from '../job/outputs.ts';
import { type Flow, Planner, type Sink, sinksOf } from '../job/planner.ts';
import { sizeOfPort } from '../job/ports.ts';

const ROW_BYTES = 64;
/** A block's offsets have 32 bits. */
const BLOCK_BYTES = 2 ** 30;

/** A stage as the planner would run it, if no step changed the size of its rows. */
export interface ExpectedStage {
  readonly flow: Flow;
  readonly sinks: readonly Sink[];
  readonly joins: ReadonlyMap<Join, JoinMethod>;
}

/** Takes the planner through a job, and fills each port with a guess instead of rows. */
export function forecast(
  outputs: readonly RunningOutput[],
  budget: Budget,
  sizeOfLoad: (load: Load) => number,
): ExpectedStage[] {
  const planner = new Planner(outputs, budget, sizeOfLoad);
  const stages: ExpectedStage[] = [];
  const sizeOf = (source: Node): number =>
    source.kind === 'load'
      ? sizeOfLoad(source)
      : Math.min(
          mostBytesOf(source),
          source.inputs.reduce((sum, _, input) => sum + sizeOfPort(planner.ports.get(source, input)).bytes, 0),
        );
  while (outputs.some((output) => !output.done)) {
    const round = planner.nextRound().sinks;
    if (round.length === 0) throw new Error('no stage can run');
    for (const flow of planner.flowsTo(round)) {
      const sinks = sinksOf(flow);
      const joins = [...flow.readers.keys()].filter((node) => node.kind === 'join');
      stages.push({ flow, sinks, joins: new Map(joins.map((join) => [join, planner.methodOf(join)])) });
      for (const sink of sinks) if ('node' in sink) fill(sink, sizeOf(flow.source));
    }
    for (const sink of round) {
      if ('node' in sink) planner.ports.markWritten(sink);
      else sink.done = true;
    }
  }
  return stages;
}

/** Where the plan itself bounds the number of rows. */
function mostBytesOf(node: Node): number {
  if (node.kind === 'aggregate' && node.keys[0].length === 0) return ROW_BYTES;
  if (node.kind === 'order' && node.top !== undefined) return node.top * ROW_BYTES;
  return node.kind === 'limit' && node.count.kind === 'constant' ? Number(node.count.value) * ROW_BYTES : 2 ** 44;
}

function fill({ blocks, exchange: { buckets } }: Port, bytes: number): void {
  const share = Math.ceil(bytes / BLOCK_BYTES);
  const each = Math.ceil(bytes / share / buckets);
  const ends = Int32Array.from({ length: buckets }, (_, bucket) => each * (bucket + 1));
  const block = { file: -1, position: 0, ends, counts: new Int32Array(buckets).fill(Math.ceil(each / ROW_BYTES)) };
  for (let count = 0; count < share; count++) blocks.push(block);
}
