import { closeSync } from 'node:fs';
import type { Dynamic } from '../values/value.ts';
import { Channel, type Host } from './channel.ts';
import { type Child, exitStatusOf, startChild } from './child.ts';
import { tailOf } from './descriptors.ts';

const SHOWN_LOG_BYTES = 1 << 16;

const running = new Set<HostProcess>();

/** One running host. They all belong to the main thread, which lends them to workers and can end them at any time. */
export class HostProcess {
  readonly host: Host;
  readonly child: Child;
  private readonly key: string;
  private isIdle = false;
  private isKilled = false;
  private isRetired = false;
  private logShown = 0;

  private constructor(host: Host) {
    this.host = host;
    this.key = JSON.stringify(host);
    this.child = startChild(host, 'host');
    running.add(this);
  }

  /** The longest running of the idle ones, which has the warmest code, or a new one. */
  static take(host: Host): HostProcess {
    const found = [...running].find((one) => one.isIdle && one.serves(host)) ?? new HostProcess(host);
    found.isIdle = false;
    return found;
  }

  serves(host: Host): boolean {
    return this.key === JSON.stringify(host);
  }

  giveBack(): void {
    this.isIdle = !this.isKilled;
  }

  /** A thread that waits for it then sees its output end. */
  kill(): void {
    if (!this.isKilled) closeSync(this.child.lifeline);
    this.isKilled = true;
    this.isIdle = false;
  }

  /** Only once no thread is using it, since the system gives the numbers to other files. */
  discard(): void {
    this.kill();
    if (!running.delete(this)) return;
    const { input, output, log, status } = this.child;
    for (const descriptor of [input, output, log, status]) closeSync(descriptor);
  }

  /** The same, but its log waits to be taken. If it ended by itself, the error already has the end of its log. */
  retire(): void {
    this.kill();
    this.isRetired = true;
    if (running.has(this) && exitStatusOf(this.child) !== undefined) this.discard();
  }

  takeLog(): string {
    const { text, end, isCut } = tailOf(this.child.log, SHOWN_LOG_BYTES, this.logShown);
    this.logShown = end;
    if (this.isRetired) this.discard();
    return isCut ? `[${this.host.name} printed more, and this is the end of it]\n${text}` : text;
  }
}

/** With no session, those of all. */
const ofSession = (session?: number): HostProcess[] =>
  [...running].filter(({ host }) => host.session === (session ?? host.session));

/** What a session's hosts have printed since it last asked. */
export function takeHostLogs(session?: number): string {
  return ofSession(session).reduce((text, one) => text + one.takeLog(), '');
}

export function closeHosts(session?: number): void {
  for (const one of ofSession(session)) one.discard();
}

/** One request from the main thread, outside any task, with all the values of its reply. */
export async function ask(host: Host, request: readonly Dynamic[], signal: AbortSignal): Promise<Dynamic[]> {
  signal.throwIfAborted();
  const one = HostProcess.take(host);
  const channel = new Channel(host, one.child);
  const kill = (): void => one.kill();
  signal.addEventListener('abort', kill);
  try {
    return (await channel.requestLater(request)).rest();
  } finally {
    signal.removeEventListener('abort', kill);
    if (channel.isBroken) one.discard();
    else one.giveBack();
    signal.throwIfAborted();
  }
}
