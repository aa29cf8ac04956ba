import type { Expr } from '../expr.ts';
import { exprMapper, withExprs } from '../expressions.ts';
import { rewrite } from '../graph.ts';
import type { Node } from '../nodes.ts';

/** Beyond this, a full sort on all threads is the faster way. */
const MAX_TOP = 1_000_000;
const MAX_PROJECTS = 16;

/** An ORDER that a LIMIT follows keeps only its first rows, also inside a nested block. */
export function keepOnlyTop(roots: readonly Node[]): Node[] {
  const chains = new Map<Node, Node>();
  const limitChain = (node: Node): Node => {
    const limited = chains.get(node) ?? limitOrder({ ...node, inputs: node.inputs.map(limitChain) });
    chains.set(node, limited);
    return limited;
  };
  const inChains = (expr: Expr): Expr | undefined =>
    expr.kind === 'nested' ? { ...expr, rows: limitChain(expr.rows) } : undefined;
  return rewrite(roots, (node) => limitOrder(node.kind === 'project' ? withExprs(node, exprMapper(inChains)) : node));
}

function constantCount(expr: Expr): number | undefined {
  if (expr.kind === 'cast' && expr.args[0].type.kind === 'int') return constantCount(expr.args[0]);
  return expr.kind === 'constant' && typeof expr.value === 'number' ? expr.value : undefined;
}

function limitOrder(node: Node): Node {
  const count = node.kind === 'limit' ? constantCount(node.count) : undefined;
  const input = count !== undefined && count >= 0 && count <= MAX_TOP && withTop(node.inputs[0], count, MAX_PROJECTS);
  return input ? { ...node, inputs: [input] } : node;
}

/** Makes a copy, so any other reader of the ORDER still gets all its rows. */
function withTop(node: Node, top: number, reach: number): Node | undefined {
  if (node.kind === 'order') return { ...node, top };
  const input = node.kind === 'project' && reach > 0 ? withTop(node.inputs[0], top, reach - 1) : undefined;
  return input && { ...node, inputs: [input] };
}
