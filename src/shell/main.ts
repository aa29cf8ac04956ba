import { closeSync, fstatSync, writeSync } from 'node:fs';
import { load } from '../built.ts';
import { claimProcess } from '../engines/local/thread.ts';
import { attempt, systemCode } from '../fs/errors.ts';
import { runCommand } from './command.ts';
import { EXIT } from './exit-codes.ts';
import type { Terminal } from './io.ts';
import { bugText, NEWLINE } from './printer.ts';
import { ERASE_LINE } from './progress.ts';

const [STDIN, STDOUT, STDERR] = [0, 1, 2];
const RETRY_MILLISECONDS = 1;
const USUAL_COLUMNS = 80;

/** Returns false when the reader has gone. Setting up `process.stdout` would cost more than a small script. */
function writeAll(descriptor: number, bytes: Uint8Array): boolean {
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(descriptor, bytes, done);
    } catch (error) {
      const code = systemCode(error);
      if (code === 'EPIPE' || code === 'ECONNRESET') return false;
      if (code !== 'EAGAIN') throw error;
      // Another process made the pipe non-blocking, and it is full.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    }
  }
  return true;
}

function writeMessage(text: string): void {
  try {
    writeAll(STDERR, Buffer.from(text));
  } catch {
    // There is nowhere left to say so, and the results matter more.
  }
}

function isTerminal(descriptor: number): boolean {
  return load<typeof import('node:tty')>('node:tty').isatty(descriptor);
}

async function readStandardInput(signal: AbortSignal): Promise<string | undefined> {
  if (isTerminal(STDIN)) return undefined;
  signal.addEventListener('abort', () => process.stdin.destroy());
  return Buffer.concat(await process.stdin.toArray()).toString();
}

function isPipe(descriptor: number): boolean {
  const status = fstatSync(descriptor);
  return status.isFIFO() || status.isSocket();
}

/** Node aborts at exit if it cannot restore a terminal that has hung up, but passes over a closed one. */
function closeLostTerminals(): void {
  for (const descriptor of [STDIN, STDOUT, STDERR])
    if (fstatSync(descriptor).isCharacterDevice() && !isTerminal(descriptor)) closeSync(descriptor);
}

function openTerminal(takeOpenLine: () => boolean): Terminal {
  return {
    takeOpenLine,
    input: process.stdin,
    output: isTerminal(STDOUT) ? process.stdout : process.stderr,
    onInterrupt: (handler) => {
      const earlier = process.listeners('SIGINT');
      process.on('SIGINT', handler);
      for (const listener of earlier) process.off('SIGINT', listener);
    },
  };
}

/** Runs the command as this process, and exits. */
export async function main(): Promise<never> {
  claimProcess();
  const { env } = process;
  const controller = new AbortController();
  const { signal } = controller;
  let interrupted: number | undefined;
  let hasPrinted = false;
  let isLineOpen = false;
  let isInteractive = false;
  const takeOpenLine = (): boolean => {
    const wasOpen = isLineOpen;
    isLineOpen = false;
    return wasOpen;
  };
  const canDraw = (): boolean => env.TERM !== 'dumb' && isTerminal(STDERR);
  const interrupt = (code: number): void => {
    interrupted ??= code;
    controller.abort();
  };
  const crash = (error: unknown): never => {
    writeMessage(bugText(error, { env }));
    process.exit(EXIT.bug);
  };
  // The first signal lets the run clear up. A second one ends it at once.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.once(name, () => interrupt(EXIT[name]));
  process.on('uncaughtException', crash);

  const code = await runCommand(process.argv.slice(2), {
    cwd: process.cwd(),
    env,
    signal,
    stdin: () => readStandardInput(signal),
    stdout: (bytes) => {
      hasPrinted = true;
      isLineOpen = bytes.at(-1) !== NEWLINE;
      if (!attempt('write', 'standard output', () => writeAll(STDOUT, bytes))) interrupt(EXIT.SIGPIPE);
      signal.throwIfAborted();
    },
    stderr: (text) => {
      isLineOpen = !text.endsWith('\n') && text !== ERASE_LINE;
      writeMessage(text);
    },
    color: () => !env.NO_COLOR && canDraw(),
    // Once a pager or `head` has results, it may be writing to the same screen.
    progressWidth: () =>
      canDraw() && !(hasPrinted && isPipe(STDOUT)) ? process.stderr.columns || USUAL_COLUMNS : undefined,
    terminal: () => {
      isInteractive = true;
      return openTerminal(takeOpenLine);
    },
  });
  if (interrupted !== undefined || isInteractive) closeLostTerminals();
  process.exit(interrupted ?? code);
}
