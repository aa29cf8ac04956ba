import type { JoinMethod, Port } from '../../compile/ports.ts';
import type { Node } from '../../plan/nodes.ts';
import { measure, type Partition } from '../../runtime/exchange.ts';

/** A bucket is hot when it is this many times the work that a task should have. */
const HOT = 1.5;

/** A bucket that several tasks share: each takes some blocks of one input, and all of the others. */
export interface HotBucket {
  readonly input: number;
  readonly tasks: number;
}

/**
 * A join's matches can be found from any share of one side, unless the other side's unmatched rows are wanted. A sort's
 * bucket can be shared if it holds one key, since blocks are in the order of the input.
 */
function sharedInput(node: Node, ports: readonly Port[], sizes: readonly number[], bucket: number): number | undefined {
  if (node.kind === 'order') return ports[0].exchange.singleKeys?.includes(bucket) ? 0 : undefined;
  if (node.kind !== 'join') return undefined;
  const larger = sizes[0] >= sizes[1] ? 0 : 1;
  return node.keeps[1 - larger] ? undefined : larger;
}

/** By bucket. `share` is the bytes that a task should have. */
export function hotBuckets(
  node: Node,
  ports: readonly Port[],
  method: JoinMethod | undefined,
  buckets: readonly Partition[],
  share: number,
): Map<number, HotBucket> {
  const hot = new Map<number, HotBucket>();
  for (const bucket of node.kind === 'order' || method ? buckets : []) {
    const sizes = ports.map(({ blocks }) => measure(blocks, bucket).bytes);
    const input = sharedInput(node, ports, sizes, bucket.first);
    if (input !== undefined && sizes[input] > share * HOT)
      hot.set(bucket.first, { input, tasks: Math.ceil(sizes[input] / share) });
  }
  return hot;
}
