import { type JoinMethod, type Port, SCALAR } from '../../compile/ports.ts';
import { dependenciesOf, inOrder, isStreaming, loadsOf, scalarsOf } from '../../plan/graph.ts';
import type { Join, Load, Node } from '../../plan/nodes.ts';
import type { Budget } from './budget.ts';
import { buildSide, chooseMethod } from './join-methods.ts';
import type { RunningOutput } from './outputs.ts';
import { Ports, partitioningOf, sizeOfPort } from './ports.ts';

/** Where a stage's rows end up. */
export type Sink = Port | RunningOutput;

export type Reader = { readonly node: Node; readonly input: number } | { readonly sink: Sink };

/** One source, and every way from it to a sink that can be filled now. */
export interface Flow {
  readonly source: Node;
  readonly readers: Map<Node, Reader[]>;
}

/** More would divide a thread's memory, and its open files, too finely. */
const MAX_SINKS = 64;

const rowsOfSink = (sink: Sink): Node => ('rows' in sink ? sink.rows : (sink.node.inputs[sink.input] ?? sink.node));

export function sinksOf({ readers }: Flow): Sink[] {
  return [...readers.values()].flat().flatMap((reader) => ('sink' in reader ? reader.sink : []));
}

/**
 * Decides what to run next, a round at a time, from the sizes of what has run. A round fills every sink whose sources
 * are ready, and reads each source once for all of them.
 */
export class Planner {
  readonly ports: Ports;
  private readonly isSmall: boolean;
  private readonly outputs: readonly RunningOutput[];
  private readonly budget: Budget;
  private readonly sizeOfLoad: (load: Load) => number;
  private readonly methods = new Map<Node, JoinMethod>();
  /** For each node whose rows can be read now, the bytes that its stage would read. */
  private ready = new Map<Node, number>();

  constructor(outputs: readonly RunningOutput[], budget: Budget, sizeOfLoad: (load: Load) => number) {
    this.outputs = outputs;
    this.budget = budget;
    this.sizeOfLoad = sizeOfLoad;
    this.ports = new Ports(budget);
    this.isSmall = loadsOf(outputs).reduce((sum, load) => sum + sizeOfLoad(load), 0) < budget.smallInput;
  }

  methodOf(join: Join): JoinMethod {
    const method = this.methods.get(join);
    if (method === undefined) throw new Error('a join has no method yet');
    return method;
  }

  /** The number of files that PARALLEL asks of a node, if a STORE writes its rows. */
  filesWantedOf(node: Node): number | undefined {
    return this.outputs.find((output) => output.parallel?.node === node)?.parallel?.files;
  }

  /** The sinks to fill now, and the ports that are no longer needed. */
  nextRound(): { sinks: Sink[]; finished: Port[] } {
    const pending = this.outputs.filter((output) => !output.done);
    const nodes = inOrder(
      pending.map((output) => output.rows),
      (node) => this.stillReads(node),
    );
    const live = new Set(nodes);
    const scalars = new Set(nodes.flatMap(scalarsOf));
    const finished = this.ports.dropUnless((node, input) => (input === SCALAR ? scalars : live).has(node));
    const sinks: Sink[] = [];
    this.ready = new Map();
    for (const node of nodes) {
      this.visit(node, sinks);
      if (scalars.has(node) && this.ready.has(node) && !this.ports.isWritten(node, SCALAR)) {
        sinks.push(this.ports.open(node, SCALAR, 0, undefined));
      }
    }
    sinks.push(...pending.filter((output) => this.ready.has(output.rows)));
    return { sinks: sinks.slice(0, MAX_SINKS), finished };
  }

  flowsTo(sinks: readonly Sink[]): Flow[] {
    const flows = new Map<Node, Flow>();
    const sourcesOf = new Map<Node, Node[]>();
    const link = (from: Node, reader: Reader): void => {
      for (const source of sourcesOf.get(from) ?? []) {
        const flow = flows.get(source) ?? { source, readers: new Map() };
        flows.set(source, flow);
        flow.readers.set(from, [...(flow.readers.get(from) ?? []), reader]);
      }
    };
    for (const node of inOrder(sinks.map(rowsOfSink), (node) => this.streamedNodes(node))) {
      const sources = this.streamedNodes(node).flatMap((input) => sourcesOf.get(input) ?? []);
      sourcesOf.set(node, sources.length === 0 ? [node] : [...new Set(sources)]);
      if (sources.length === 0) flows.set(node, { source: node, readers: new Map() });
      for (const input of this.streamedInputs(node)) link(node.inputs[input], { node, input });
    }
    for (const sink of sinks) link(rowsOfSink(sink), { sink });
    return [...flows.values()];
  }

  /** About how many rows each row of a flow's source is paired with. */
  pairingsIn({ readers }: Flow): number {
    let pairings = 1;
    for (const node of readers.keys()) {
      const method = this.methods.get(node);
      if (method === undefined || partitioningOf(node) !== undefined) continue;
      const { count } = sizeOfPort(this.ports.get(node, method.build));
      pairings *= Math.max(1, method.kind === 'range' ? Math.log2(count + 1) : count / 8);
    }
    return pairings;
  }

  /** The inputs whose rows pass through a node within their own stage. */
  private streamedInputs(node: Node): number[] {
    const method = this.methods.get(node);
    if (method?.kind === 'broadcast') return [1 - method.build];
    return isStreaming(node) ? [...node.inputs.keys()] : [];
  }

  private streamedNodes(node: Node): Node[] {
    return this.streamedInputs(node).map((input) => node.inputs[input]);
  }

  private stillReads(node: Node): Node[] {
    return dependenciesOf(node).filter((other, index) =>
      index < node.inputs.length ? !this.ports.isWritten(node, index) : !this.ports.isWritten(other, SCALAR),
    );
  }

  /** Marks the node ready, or adds the ports that bring it nearer to that. */
  private visit(node: Node, sinks: Sink[]): void {
    const { ports, ready } = this;
    if (!scalarsOf(node).every((rows) => ports.isWritten(rows, SCALAR))) return;
    const sizes = node.inputs.map((input, index) =>
      ports.isWritten(node, index) ? sizeOfPort(ports.get(node, index)).bytes : ready.get(input),
    );
    if (!sizes.every((size) => size !== undefined)) return;
    const bytes = node.kind === 'load' ? this.sizeOfLoad(node) : sizes.reduce((sum, size) => sum + size, 0);
    const gathered =
      node.kind === 'join' ? this.gatheredInputs(node, sizes) : isStreaming(node) ? [] : [...sizes.keys()];
    const missing = gathered.filter((input) => !ports.isWritten(node, input));
    if (missing.length === 0) ready.set(node, bytes);
    // Records can be larger than the text that they came from, and what counts as small is the text.
    const guess = this.isSmall ? 0 : bytes;
    for (const input of missing) sinks.push(ports.open(node, input, guess, this.filesWantedOf(node)));
  }

  private gatheredInputs(join: Join, sizes: readonly number[]): number[] {
    const { ports, budget } = this;
    const build =
      this.methods.get(join)?.build ??
      (ports.find(join, 0) ? 0 : ports.find(join, 1) ? 1 : buildSide(join, sizes, budget));
    if (!ports.isWritten(join, build)) return [build];
    const room = budget.perThread / 2 / (1 + this.tablesBefore(join.inputs[1 - build]));
    const method =
      this.methods.get(join) ?? chooseMethod(join, ports.get(join, build), sizes[1 - build], room, budget.threads);
    this.methods.set(join, method);
    return method.kind === 'broadcast' ? [build] : [0, 1];
  }

  /** The broadcast joins that a node's stage has already, whose tables share a thread's memory. */
  private tablesBefore(rows: Node): number {
    const streamed = inOrder([rows], (node) => this.streamedNodes(node));
    return streamed.filter((node) => this.methods.get(node)?.kind === 'broadcast').length;
  }
}
