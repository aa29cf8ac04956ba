import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Case, parse } from './cases.mjs';

const FOLDER = fileURLToPath(new URL('cases', import.meta.url));

export const CASE_FILES = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.cases'))
  .map((name) => join(FOLDER, name));

export const CASES = CASE_FILES.flatMap((file) => parse(file).cases);

export function fileOf({ id }: Case): string {
  return dirname(id);
}

/** Whether it runs Python or a JVM, which `npm test` does without. */
export function needsHost({ script }: Case): boolean {
  return /\bUSING (jython|groovy|streaming_python)\b|\bInvokeFor|`python3 /.test(script);
}
