import type { Writable } from 'node:stream';
import { load } from '../../built.ts';

// Users' code shares our process, but must neither end it nor write among a script's results.

export interface Printed {
  readonly session: number;
  readonly printed: string;
}

type Replacement = readonly [owner: object, key: string, descriptor: PropertyDescriptor];

const listeners = new Map<number, (text: string) => void>();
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
  let stream: Writable | undefined;
  let ownConsole: Console | undefined;
  const log = (): Writable => {
    stream ??= new (load<typeof import('node:stream')>('node:stream').Writable)({
      write(chunk: Buffer, _encoding, done): void {
        (relay ?? deliverPrinted)({ session: runningSession, printed: chunk.toString() });
        done();
      },
    });
    return stream;
  };
  const { Console } = load<typeof import('node:console')>('node:console');
  const getConsole = (): Console => {
    ownConsole ??= new Console({ stdout: log(), ignoreErrors: false });
    return ownConsole;
  };
  const exit = (code?: number): never => {
    throw new Error(`process.exit(${code ?? ''}) cannot be called from a Pig script's functions`);
  };
  return [
    [globalThis, 'console', { configurable: true, get: getConsole }],
    [process, 'stdout', { configurable: true, get: log }],
    [process, 'stderr', { configurable: true, get: log }],
    [process, 'exit', { configurable: true, writable: true, value: exit }],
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

/** Makes a user's function safe to call. On a worker thread, which runs one stage at a time, it is the same function. */
export function contained<Args extends unknown[], Result>(
  session: number,
  run: (...args: Args) => Result,
): (...args: Args) => Result {
  replacements ??= makeReplacements();
  const ours = replacements;
  if (relay) {
    if (!isInstalled) install(ours);
    isInstalled = true;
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
    }
  };
}
