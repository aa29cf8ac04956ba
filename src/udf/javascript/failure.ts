import { SourceMap } from 'node:module';
import { basename, dirname, isAbsolute, relative } from 'node:path';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { Mismatch, shown } from './mismatch.ts';
import type { Program } from './origin.ts';

const FRAME = /^\s+at (?:(.*?) \()?(.*):(\d+):(\d+)\)?$/;
const SHOWN_FRAMES = 5;
const JAVA_NAMES = /^(?:java|javax|org|Packages|importPackage|importClass) is not defined/;

/** The name of a program's code in a stack. */
export const stackName = ({ path, map }: Program): string => (map === undefined ? path : `${path}.bundle`);

/** Our folder as a stack names it. Code from V8's code cache keeps the path at which it was built. */
function ownFolderInStacks(): string {
  const top = String(new Error().stack).split('\n')[1] ?? '';
  return dirname(FRAME.exec(top)?.[2] ?? '');
}

/** The frames of a stack that are the user's, at their places in the files as written. */
function framesOf(stack: string, program: Program): string[] {
  const ownFolder = ownFolderInStacks();
  const map = program.map === undefined ? undefined : new SourceMap(JSON.parse(program.map));
  const frames: string[] = [];
  for (const text of stack.split('\n')) {
    const [, name, file = '', line, column] = FRAME.exec(text) ?? [];
    const isOurs = dirname(file) === ownFolder;
    if (isOurs && frames.length > 0) break;
    if (isOurs || !isAbsolute(file)) continue;
    let place = `${relative(dirname(program.path), file)}:${line}:${column}`;
    if (map && file === stackName(program)) {
      const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
      if (!('originalSource' in entry) || entry.originalSource === undefined) continue;
      place = `${entry.originalSource}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
    }
    const short = name?.replace(/^(?:Object|Module|Function)\./, '');
    frames.push(short && short !== '<anonymous>' ? `${place}, in ${short}` : place);
  }
  return frames.slice(0, SHOWN_FRAMES);
}

function traceOf(error: unknown, program: Program): string {
  const frames = error instanceof Error ? framesOf(String(error.stack), program) : [];
  const isJava = error instanceof ReferenceError && JAVA_NAMES.test(error.message);
  return [
    ...(frames.length > 0 ? frames : [`in ${basename(program.path)}`]),
    ...(isJava ? ["JavaScript runs on Node here, so it cannot use Java's classes"] : []),
  ].join('\n');
}

/** Throws for the result of an asynchronous function. */
export function refusePromise(result: unknown): void {
  if (result instanceof Promise) throw new Mismatch('a value', result);
}

/** Words what went wrong in a call of a user's code, or in converting its result. */
export function failure(call: string, error: unknown, program?: Program): PigError {
  if (error instanceof Mismatch && error.value instanceof Promise) {
    // Nothing waits for it, and a rejection that nothing handles would end the process.
    error.value.catch(() => {});
    return new PigError('bad-result', `${call} returned a promise`, { hint: 'a function cannot be asynchronous' });
  }
  if (error instanceof Mismatch) {
    return new PigError('bad-result', error.describe(`the result of ${call}`), {
      hint: 'return a value of the declared type, or declare another',
    });
  }
  // A module reaches our code only by reading and writing its files, whose errors are worded already.
  if (program && error instanceof PigError) return error;
  return new PigError('function-failed', `${call} threw ${error instanceof Error ? String(error) : shown(error)}`, {
    hint: program && traceOf(error, program),
  });
}

export const callText = (name: string, args: readonly unknown[]): string => `${name}(${args.map(shown).join(', ')})`;
