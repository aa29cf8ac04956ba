import type { Host } from '../../hosts/channel.ts';
import type { Child } from '../../hosts/child.ts';

const DESCRIPTORS = ['input', 'output', 'log', 'status', 'lifeline'] as const;

/** A worker's request for a host. It is in the middle of a task, so the answer comes through shared memory. */
export interface Borrowing {
  readonly host: Host;
  readonly answer: Int32Array;
}

export function borrow(host: Host, send: (borrowing: Borrowing) => void): Child {
  const answer = new Int32Array(new SharedArrayBuffer(4 * (DESCRIPTORS.length + 1)));
  send({ host, answer });
  Atomics.wait(answer, 0, 0);
  const [, input, output, log, status, lifeline] = answer;
  return { input, output, log, status, lifeline };
}

export function lend({ answer }: Borrowing, child: Child): void {
  answer.set(
    DESCRIPTORS.map((name) => child[name]),
    1,
  );
  Atomics.store(answer, 0, 1);
  Atomics.notify(answer, 0);
}
