import { load } from '../../built.ts';

// Users' code shares our process, but must neither end it nor write among a script's results.

export interface Printed {
  readonly session: number;
  readonly printed: string;
}

type Replacement = readonly [owner: object, key: string, descriptor: PropertyDescriptor];

const listeners = new Map<number, (text: string) => void>();
/** On the main thread, text waits until a listener would find the real streams. */
const held: Printed[] = [];
let relay: ((printed: Printed) => void) | undefined;
let runningSession = 0;
let isInstalled = false;
let replacements: readonly Replacement[] | undefined;

/** Says where to send what a session's modules print. */
export function listenToModules(session: number, listener: ((text: string) => void) | undefined): void {
  if (listener) listeners.set(session, listener);
  else listeners.delete(session);
}

export function deliverPrinted({ session, printed }: Printed): void {
  listeners.get(session)?.(printed);
}

/** Tells a worker thread how to reach the main one. Its globals are then ours to keep. */
export function relayPrintedBy(way: (printed: Printed) => void): void {
  relay = way;
}

function makeReplacements(): Replacement[] {
  const { Writable } = load<typeof import('node:stream')>('node:stream');
  const { Console } = load<typeof import('node:console')>('node:console');
  const log = new Writable({
    write(chunk: Buffer, _encoding, done): void {
      const printed = { session: runningSession, printed: chunk.toString() };
      if (relay) relay(printed);
      else held.push(printed);
      done();
    },
  });
  const exit = (code?: number): never => {
    throw new Error(`process.exit(${code ?? ''}) cannot be called from a Pig script's functions`);
  };
  const as = (value: unknown): PropertyDescriptor => ({ configurable: true, writable: true, value });
  return [
    [globalThis, 'console', as(new Console({ stdout: log, ignoreErrors: false }))],
    [process, 'stdout', as(log)],
    [process, 'stderr', as(log)],
    [process, 'exit', as(exit)],
  ];
}

/** Gives what it has replaced. */
function install(wanted: readonly Replacement[]): Replacement[] {
  return wanted.map(([owner, key, descriptor]) => {
    const before = Object.getOwnPropertyDescriptor(owner, key) ?? {};
    Object.defineProperty(owner, key, descriptor);
    return [owner, key, before];
  });
}

function installForGood(ours: readonly Replacement[]): void {
  isInstalled = true;
  const before = install(ours);
  // Node ends a thread that has failed by calling the real `process.exit`.
  process.once('uncaughtExceptionMonitor', () => install(before));
  // Tasks make no promises, so this one is the user's, and its task has ended.
  process.on('unhandledRejection', (reason) => {
    console.error(`A function left behind a promise that failed: ${String(reason)}`);
  });
}

/** Makes a user's function safe to call. On a worker thread, which runs one stage at a time, it is the same function. */
export function contained<Args extends unknown[], Result>(
  session: number,
  run: (...args: Args) => Result,
): (...args: Args) => Result {
  replacements ??= makeReplacements();
  const ours = replacements;
  if (relay) {
    if (!isInstalled) installForGood(ours);
    runningSession = session;
    return run;
  }
  return (...args) => {
    const before = install(ours);
    runningSession = session;
    try {
      return run(...args);
    } finally {
      install(before);
      for (const printed of held.splice(0)) deliverPrinted(printed);
    }
  };
}
