import type { Span } from '../diagnostics/span.ts';
import { inOrder } from '../plan/graph.ts';
import type { Needs } from '../plan/needs.ts';
import type { Node } from '../plan/nodes.ts';
import type { Scope } from './expressions/scope.ts';
import { readAggregate, writeAggregate } from './operators/aggregate.ts';
import { writeApply } from './operators/apply.ts';
import { readGroup, writeGroup } from './operators/group.ts';
import { probeBroadcast, readJoin, writeJoin } from './operators/join.ts';
import { readKept, readLimit, writeKept, writeLimit } from './operators/limit.ts';
import { inputOf, readLoad } from './operators/load.ts';
import { readOrder, readRank, writeSorted } from './operators/order.ts';
import { writeDump, writeStore } from './operators/output.ts';
import { writeStream } from './operators/stream.ts';
import { emitStreaming } from './operators/streaming.ts';
import { Pipeline } from './pipeline.ts';
import { type Port, type Route, SCALAR, type StagePlan } from './ports.ts';
import type { Stage } from './stage.ts';

export interface CompiledStage {
  readonly stage: Omit<Stage, 'id' | 'environment' | 'meter'>;
  /** The place in the script of each site that the code can name. */
  readonly sites: readonly Span[];
  /** The node of each of a task's `rowCounts`. */
  readonly counted: readonly Node[];
}

export function compileStage(plan: StagePlan, needs: Needs): CompiledStage {
  const pipeline = new Pipeline(plan, needs, follow);
  const { code, exchanges, stores, broadcasts, counted } = pipeline;
  const read = code.function('read', 0, () => readSource(pipeline, plan.source));
  const run = code.function('run', 0, () => {
    for (const statement of [...pipeline.starts, `${read}();`, ...finishesInOrder(pipeline)]) code.line(statement);
  });
  const input = plan.source.kind === 'load' && !plan.source.rows ? inputOf(pipeline, plan.source) : undefined;
  const { constants, holders, sites, origins } = code;
  for (const { format } of input ? [input, ...stores] : stores) if (format.origin) origins.add(format.origin.kind);
  const thread = origins.has('closure') ? 'main' : origins.size > 0 ? 'worker' : undefined;
  const source = code.finish(run);
  return { stage: { source, constants, holders, thread, input, exchanges, stores, broadcasts }, sites, counted };
}

/** An operator finishes before those that it feeds. */
function finishesInOrder({ plan, finishes }: Pipeline): string[] {
  const readers = (node: Node): Node[] =>
    (plan.routes.get(node) ?? []).flatMap((route) => (route.kind === 'node' ? [route.node] : []));
  const lastFirst = inOrder([plan.source], readers);
  const rank = (node: Node | undefined): number => (node === undefined ? -1 : lastFirst.indexOf(node));
  return finishes.toSorted((left, right) => rank(right.node) - rank(left.node)).map((finish) => finish.statement);
}

function readSource(pipeline: Pipeline, node: Node): void {
  if (node.kind === 'load') readLoad(pipeline, node);
  else if (node.kind === 'group') readGroup(pipeline, node);
  else if (node.kind === 'aggregate') readAggregate(pipeline, node);
  else if (node.kind === 'join') readJoin(pipeline, node);
  else if (node.kind === 'order') readOrder(pipeline, node);
  else if (node.kind === 'rank') readRank(pipeline, node);
  else if (node.kind === 'limit') readLimit(pipeline, node);
  else readKept(pipeline, node);
}

function writePort(pipeline: Pipeline, port: Port, scope: Scope): void {
  const { node } = port;
  if (port.input === SCALAR || node.kind === 'limit') writeLimit(pipeline, port, scope);
  else if (node.kind === 'group') writeGroup(pipeline, node, port, scope);
  else if (node.kind === 'aggregate') writeAggregate(pipeline, node, port, scope);
  else if (node.kind === 'join') writeJoin(pipeline, node, port, scope);
  else if (node.kind === 'order' || node.kind === 'rank') writeSorted(pipeline, node, port, scope);
  else writeKept(pipeline, port, scope);
}

function follow(pipeline: Pipeline, route: Route, scope: Scope): void {
  if (route.kind === 'port') writePort(pipeline, route.port, scope);
  else if (route.kind === 'dump') writeDump(pipeline, route.exchange, scope.row[0]());
  else if (route.kind === 'store') writeStore(pipeline, route.target, route.shape, scope.row[0]());
  else if (route.node.kind === 'join') probeBroadcast(pipeline, route.node, scope);
  else if (route.node.kind === 'apply') writeApply(pipeline, route.node, scope);
  else if (route.node.kind === 'stream') writeStream(pipeline, route.node, scope.row[0]());
  else
    emitStreaming(route.node, scope, (row) => {
      if (pipeline.plan.strict && ['load', 'stream'].includes(route.node.inputs[0].kind))
        for (const thunk of row) thunk();
      pipeline.produce(route.node, row);
    });
}
