import { columnsOf } from '../build.ts';
import { rewrite } from '../graph.ts';
import type { Node } from '../nodes.ts';

/** DISTINCT is a grouping by every column with nothing to compute. */
export function distinctAsAggregate(roots: readonly Node[]): Node[] {
  return rewrite(roots, (node) =>
    node.kind === 'distinct'
      ? { ...node, kind: 'aggregate', keys: [columnsOf(node.inputs[0])], origins: [0], measures: [] }
      : node,
  );
}
