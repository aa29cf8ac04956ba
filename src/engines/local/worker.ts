import { load } from '../../built.ts';
import { relayPrintedBy } from '../../catalog.ts';
import { borrowHostsBy } from '../../hosts/lease.ts';
import { closeSpillFile } from '../../runtime/blocks.ts';
import { runTask, unloadStage } from '../task/run-task.ts';
import { borrow } from './borrow.ts';
import type { Reply, Request } from './messages.ts';

/** The life of a worker thread. */
export function serveTasks(): void {
  const { parentPort } = load<typeof import('node:worker_threads')>('node:worker_threads');
  const reply = (message: Reply): void => parentPort?.postMessage(message);
  borrowHostsBy((host) => borrow(host, reply));
  relayPrintedBy(reply);
  let current: Extract<Request, { kind: 'stage' }> | undefined;
  parentPort?.on('message', (request: Request) => {
    if (request.kind === 'stage') current = request;
    else if (request.kind === 'release') closeSpillFile(request.exchange);
    else if (request.kind === 'unload') unloadStage();
    else if (current !== undefined) reply(runTask(current.stage, request.task, current.pool, reply));
  });
}
