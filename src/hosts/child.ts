import { closeSync } from 'node:fs';
import { load } from '../built.ts';
import { PigError } from '../diagnostics/diagnostic.ts';
import { Descriptors, tailOf } from './descriptors.ts';
import type { Env } from './machine.ts';

const TAIL_BYTES = 4096;
const TAIL_LINES = 20;

/**
 * Runs its arguments, and writes their exit status to descriptor 6. Descriptor 5 is a pipe that nothing writes: it
 * ends when Trotter lets go of it or dies, in whatever way, and the whole process group is then killed.
 */
const WATCHER = `
(read -r _ <&5; kill -s KILL 0) </dev/null >/dev/null 2>&1 3<&- 4>&- 6>&- &
"$@" 5<&- 6>&-
echo $? >&6`;

export interface Program {
  /** The program, and then its arguments. */
  readonly words: readonly string[];
  readonly cwd: string;
  readonly env: Env;
}

/** The descriptors of a child process, which any thread may use. Only the one that started it may close them. */
export interface Child {
  readonly input: number;
  readonly output: number;
  /** A file with what it has written to standard error. */
  readonly log: number;
  /** A file with its exit status, once it has one. */
  readonly status: number;
  /** Closing it kills the child, and all that the child has started. */
  readonly lifeline: number;
}

/**
 * `filter`: it reads standard input and writes standard output, and our ends are polled.
 * `host`: it reads descriptor 3 and writes descriptor 4, and its standard output joins the log.
 */
export function startChild({ words, cwd, env }: Program, role: 'filter' | 'host'): Child {
  const descriptors = new Descriptors(3);
  try {
    const input = descriptors.pipe(role === 'filter' ? 'write' : undefined);
    const output = descriptors.pipe(role === 'filter' ? 'read' : undefined);
    const [lifeline, log, status] = [descriptors.pipe(), descriptors.file('log'), descriptors.file('status')];
    const own: (number | 'ignore')[] =
      role === 'filter'
        ? [input.read, output.write, log, 'ignore', 'ignore']
        : ['ignore', log, log, input.read, output.write];
    const { spawn } = load<typeof import('node:child_process')>('node:child_process');
    const stdio = [...own, lifeline.read, status];
    // A failure to start shows as an output that ends with no status.
    spawn('/bin/sh', ['-c', WATCHER, 'sh', ...words], { cwd, env, stdio, detached: true })
      .on('error', () => {})
      .unref();
    for (const descriptor of [input.read, output.write, lifeline.read]) closeSync(descriptor);
    return { input: input.write, output: output.read, log, status, lifeline: lifeline.write };
  } finally {
    descriptors.close();
  }
}

/** It is known by the time that the child's output ends, unless the child was killed with its group. */
export function exitStatusOf({ status }: Child): number | undefined {
  const { text } = tailOf(status, 8);
  return text === '' ? undefined : Number(text);
}

/** Says how a child ended, with the end of its standard error. */
export function childFailure(child: Child, name: string, advice?: string): PigError {
  const status = exitStatusOf(child);
  const { signals } = load<typeof import('node:os')>('node:os').constants;
  const signal = Object.entries(signals).find(([, number]) => number + 128 === status)?.[0];
  const how =
    status === undefined ? 'was stopped' : signal ? `was killed by ${signal}` : `ended with exit status ${status}`;
  const lines = tailOf(child.log, TAIL_BYTES).text.trimEnd().split('\n').slice(-TAIL_LINES).filter(Boolean);
  const notes = [
    ...(lines.length > 0 ? ['its standard error ends with:', ...lines.map((line) => `  ${line}`)] : []),
    advice,
  ];
  return new PigError('child-failed', `${name} ${how}`, { hint: notes.filter(Boolean).join('\n') || undefined });
}
