import { exprsOf, isVolatile } from '../expressions.ts';
import { countUses, isStreaming, rewrite, sortsAllRows } from '../graph.ts';
import type { Node } from '../nodes.ts';

/** Limits on one stage, which keep its code small enough for V8 to optimise. */
const MAX_LENGTH = 64;
const MAX_PATHS = 8;

/** What lies between a node and the sources of its stage. */
interface Pipeline {
  readonly length: number;
  /** How many ways lead from each source to the node. Each is compiled on its own. */
  readonly paths: ReadonlyMap<Node, number>;
  /** Running it twice could give other rows. */
  readonly volatile: boolean;
  /** A few pieces of its source are a fair sample of its rows, and cheap. */
  readonly sampled: boolean;
}

/** Keeps the rows of a node where computing them in its readers' stages would be wrong or slow. */
export function addCheckpoints(roots: readonly Node[]): Node[] {
  const uses = countUses(roots);
  const pipelines = new Map<Node, Pipeline>();
  const pipelineOf = (node: Node): Pipeline => {
    const pipeline =
      pipelines.get(node) ?? extend(node, isStreaming(node) || node.kind === 'join' ? node.inputs.map(pipelineOf) : []);
    pipelines.set(node, pipeline);
    return pipeline;
  };
  return rewrite(roots, (node, original) => {
    if (sortsAllRows(node) && !pipelineOf(node.inputs[0]).sampled)
      return { ...node, inputs: [checkpoint(node.inputs[0])] };
    const { length, paths, volatile } = pipelineOf(node);
    const cut =
      length >= MAX_LENGTH || Math.max(...paths.values()) > MAX_PATHS || (volatile && uses.get(original) !== 1);
    return cut ? checkpoint(node) : node;
  });
}

function checkpoint(node: Node): Node {
  return { kind: 'checkpoint', inputs: [node], columns: node.columns, span: node.span };
}

function extend(node: Node, inputs: readonly Pipeline[]): Pipeline {
  if (inputs.length === 0) {
    const sampled = node.kind === 'load' || node.kind === 'checkpoint';
    return { length: 0, paths: new Map([[node, 1]]), volatile: false, sampled };
  }
  const paths = new Map<Node, number>();
  for (const [source, count] of node.kind === 'join' ? [[node, 1] as const] : inputs.flatMap((one) => [...one.paths])) {
    paths.set(source, (paths.get(source) ?? 0) + count);
  }
  const volatile = node.kind === 'stream' || isVolatile(exprsOf(node)) || inputs.some((input) => input.volatile);
  const length = 1 + Math.max(...inputs.map((input) => input.length));
  const sampled = inputs[0].sampled && !volatile && (node.kind === 'filter' || node.kind === 'project');
  return { length, paths, volatile, sampled };
}
