import { load } from '../../built.ts';
import { closeSpillFile } from '../../runtime/blocks.ts';
import { runTask, unloadStage } from '../task/run-task.ts';
import type { Request } from './messages.ts';

/** The life of a worker thread. */
export function serveTasks(): void {
  const { parentPort } = load<typeof import('node:worker_threads')>('node:worker_threads');
  let current: Extract<Request, { kind: 'stage' }> | undefined;
  parentPort?.on('message', (request: Request) => {
    if (request.kind === 'stage') current = request;
    else if (request.kind === 'release') closeSpillFile(request.exchange);
    else if (request.kind === 'unload') unloadStage();
    else if (current !== undefined) parentPort.postMessage(runTask(current.stage, request.task, current.pool));
  });
}
