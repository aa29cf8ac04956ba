import { type Port, SCALAR } from '../../compile/ports.ts';
import { sortsAllRows } from '../../plan/graph.ts';
import type { Node } from '../../plan/nodes.ts';
import { measure } from '../../runtime/exchange.ts';
import { MB } from '../../runtime/heap.ts';
import type { Budget } from './budget.ts';

/** A bucket of this size is sorted or hashed within the processor's caches. */
const BUCKET_BYTES = 2 * MB;
export const TASKS_PER_THREAD = 4;

let lastExchangeId = 0;

/** Jobs share one pool, so the numbers are unique in the process. */
export const newExchangeId = (): number => ++lastExchangeId;

export function sizeOfPort(port: Port): { bytes: number; count: number } {
  return measure(port.blocks, { first: 0, end: port.exchange.buckets });
}

/** Whether a node's rows are divided among buckets by their keys, and if so how. */
export function partitioningOf(node: Node): 'hash' | 'range' | undefined {
  if (node.kind === 'group' || node.kind === 'aggregate' || node.kind === 'join') {
    return node.keys[0].length > 0 ? 'hash' : undefined;
  }
  return sortsAllRows(node) ? 'range' : undefined;
}

/** The ports of a running job. */
export class Ports {
  private readonly budget: Budget;
  private readonly byNode = new Map<Node, Map<number, Port>>();
  private readonly written = new Set<Port>();

  constructor(budget: Budget) {
    this.budget = budget;
  }

  find(node: Node, input: number): Port | undefined {
    return this.byNode.get(node)?.get(input);
  }

  get(node: Node, input: number): Port {
    const port = this.find(node, input);
    if (port === undefined) throw new Error(`an input of ${node.kind} has not been run`);
    return port;
  }

  isWritten(node: Node, input: number): boolean {
    const port = this.find(node, input);
    return port !== undefined && this.written.has(port);
  }

  markWritten(port: Port): void {
    this.written.add(port);
  }

  all(): Port[] {
    return [...this.byNode.values()].flatMap((ports) => [...ports.values()]);
  }

  /** Drops the ports that nothing will read again, and gives them. */
  dropUnless(isLive: (node: Node, input: number) => boolean): Port[] {
    const dropped = this.all().filter((port) => !isLive(port.node, port.input));
    for (const { node, input } of dropped) {
      this.byNode.get(node)?.delete(input);
      if (this.byNode.get(node)?.size === 0) this.byNode.delete(node);
    }
    return dropped;
  }

  /** `bytes` is a guess at the size of all the node's inputs, and `files` the number that PARALLEL asks of it. */
  open(node: Node, input: number, bytes: number, files: number | undefined): Port {
    const ports = this.byNode.get(node) ?? new Map<number, Port>();
    this.byNode.set(node, ports);
    // The inputs of one node must be divided alike.
    const sibling = input === SCALAR ? undefined : [...ports.values()].find((port) => port.input !== SCALAR);
    const inKeyOrder = sibling?.inKeyOrder ?? bytes < this.budget.smallInput;
    const isDivided = input !== SCALAR && partitioningOf(node) !== undefined;
    const buckets = sibling?.exchange.buckets ?? (isDivided ? this.bucketsFor(inKeyOrder ? 0 : bytes, files ?? 1) : 1);
    const port: Port = { node, input, exchange: { id: newExchangeId(), buckets }, inKeyOrder, blocks: [] };
    ports.set(input, port);
    return port;
  }

  private bucketsFor(bytes: number, files: number): number {
    const wanted = bytes === 0 ? 1 : Math.max(bytes / BUCKET_BYTES, this.budget.threads * TASKS_PER_THREAD);
    // Few buckets keep the pieces of a block large, which matters more until buckets outgrow the caches.
    const largest = Math.min(BUCKET_BYTES * 4, this.budget.perThread / 16);
    const count = Math.max(Math.min(wanted, Math.max(256, this.budget.threads * TASKS_PER_THREAD)), bytes / largest);
    return Math.min(this.budget.maxBuckets, Math.ceil(count / files) * files);
  }
}
