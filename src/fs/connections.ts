import type { AsyncLocalStorage } from 'node:async_hooks';
import { load } from '../built.ts';
import type { Host } from '../hosts/channel.ts';
import type { Service } from './urls.ts';

/** How one session, or one of its tasks, reaches remote files. */
export interface Connections {
  readonly properties: ReadonlyMap<string, string>;
  hostOf(service: Service): Host | undefined;
  /** Surrounds each wait for a host, during which no signal handler can run. */
  whileWaiting?<Result>(wait: () => Result): Result;
}

/** Those of the call that blocks this thread. */
let blocking: Connections | undefined;
/** Those of the run that began alone. Only runs that overlap it pay for tracking their promises. */
let alone: Connections | undefined;
let overlapping: AsyncLocalStorage<Connections> | undefined;

export const currentConnections = (): Connections | undefined => blocking ?? overlapping?.getStore() ?? alone;

export function connectedNow<Result>(connections: Connections, action: () => Result): Result {
  const outer = blocking;
  blocking = connections;
  try {
    return action();
  } finally {
    blocking = outer;
  }
}

/** The same for an action that waits, while those of other sessions go on. */
export async function connected<Result>(connections: Connections, action: () => Promise<Result>): Promise<Result> {
  if (currentConnections() !== undefined) {
    overlapping ??= new (load<typeof import('node:async_hooks')>('node:async_hooks').AsyncLocalStorage)();
    return overlapping.run(connections, action);
  }
  alone = connections;
  try {
    return await action();
  } finally {
    alone = undefined;
  }
}
