import { Script } from 'node:vm';

/** The main thread cannot see a Ctrl-C while it runs a task, so it gives up after this many milliseconds. */
const PATIENCE = 1000;
const HOOK = 'trotter.inline';

let script: Script | undefined;

/** Gives undefined if the work took too long, and was cut off wherever it was. */
export function runBriefly<Result>(work: () => Result): Result | undefined {
  // Only a script can be given a time limit, and a script sees only globals.
  Reflect.set(globalThis, Symbol.for(HOOK), work);
  script ??= new Script(`globalThis[Symbol.for('${HOOK}')]()`);
  try {
    return script.runInThisContext({ timeout: PATIENCE });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    Reflect.deleteProperty(globalThis, Symbol.for(HOOK));
  }
}
