import { writeSync } from 'node:fs';
import { load } from '../built.ts';
import { attempt, systemCode } from '../fs/errors.ts';
import { runCommand } from './command.ts';
import { EXIT } from './exit-codes.ts';
import { bugText } from './printer.ts';

const [STDIN, STDOUT, STDERR] = [0, 1, 2];
const RETRY_MILLISECONDS = 1;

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

/** Runs the command as this process, and exits. */
export async function main(): Promise<never> {
  const { env } = process;
  const controller = new AbortController();
  const { signal } = controller;
  let interrupted: number | undefined;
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
      if (!attempt('write', 'standard output', () => writeAll(STDOUT, bytes))) interrupt(EXIT.SIGPIPE);
      signal.throwIfAborted();
    },
    stderr: writeMessage,
    color: () => !env.NO_COLOR && env.TERM !== 'dumb' && isTerminal(STDERR),
  });
  process.exit(interrupted ?? code);
}
