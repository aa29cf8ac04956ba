import type { Worker } from 'node:worker_threads';
import { builtFile, load } from '../../built.ts';
import { deliverPrinted } from '../../catalog.ts';
import type { Task, TextBlock } from '../../compile/stage.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { HostProcess } from '../../hosts/pool.ts';
import { v8 } from '../v8.ts';
import { type Borrowing, lend } from './borrow.ts';
import type { Outcome, Reply, Request } from './messages.ts';

/** Threads outlive a job, so that the next need not wait for them to start. */
const idle: Thread[] = [];

let ownsProcess = false;

/** Allows settings of V8 that hold for the whole process, which a library must leave alone. */
export function claimProcess(): void {
  ownsProcess = true;
}

function explain(error: Error & { code?: string }): Error {
  if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') return error;
  return new PigError('out-of-memory', 'a function was given, or made, a value too large for memory', {
    hint: 'FILTER or LIMIT large bags in a nested block before passing them to a function',
  });
}

/** A worker thread, from the main thread's side. */
export class Thread {
  private readonly worker: Worker;
  private waiting:
    | { show(text: TextBlock): void; resolve(outcome: Outcome): void; reject(error: Error): void }
    | undefined;
  private failure: Error | undefined;
  private readonly hosts: HostProcess[] = [];

  private constructor() {
    const { Worker } = load<typeof import('node:worker_threads')>('node:worker_threads');
    // Every core is busy, so code that V8 optimises in the background would run unoptimised for longer.
    if (ownsProcess) v8().setFlagsFromString('--no-concurrent-recompilation');
    this.worker = new Worker(builtFile('worker.cjs'), { execArgv: [] });
    this.worker.on('message', (reply: Reply) => {
      if ('block' in reply) this.waiting?.show(reply);
      else if ('host' in reply) this.lendHost(reply);
      else if ('session' in reply) deliverPrinted(reply);
      else this.waiting?.resolve(reply);
    });
    this.worker.on('error', (error) => this.fail(explain(error)));
    this.worker.on('exit', () => this.fail(new Error('a worker thread ended')));
  }

  static take(): Thread {
    const thread = idle.pop() ?? new Thread();
    thread.worker.ref();
    return thread;
  }

  send(request: Request): void {
    this.worker.postMessage(request);
  }

  run(task: Task, show: (text: TextBlock) => void): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.waiting = { show, resolve, reject };
      this.send({ kind: 'task', task });
    });
  }

  giveBack(): void {
    this.send({ kind: 'unload' });
    this.worker.unref();
    if (this.failure === undefined) idle.push(this);
  }

  /** Stops it wherever it is, which also closes its files. */
  async stop(): Promise<void> {
    this.failure ??= new Error('the thread was stopped');
    // Nothing else would wake it from waiting for a host.
    for (const host of this.hosts) host.kill();
    await this.worker.terminate();
    for (const host of this.hosts.splice(0)) host.retire();
  }

  /** Once its stage has ended. It forgets them when it loads the next. */
  returnHosts(): void {
    for (const host of this.hosts.splice(0)) host.giveBack();
  }

  private lendHost(borrowing: Borrowing): void {
    if (this.failure) return;
    try {
      const host = this.hosts.find((one) => one.serves(borrowing.host)) ?? HostProcess.take(borrowing.host);
      if (!this.hosts.includes(host)) this.hosts.push(host);
      lend(borrowing, host.child);
    } catch (error) {
      this.fail(error as Error);
    }
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.waiting?.reject(this.failure);
  }
}
