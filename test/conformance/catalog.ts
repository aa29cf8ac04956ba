import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Case, parse } from './cases.mjs';
import { PENDING } from './pending.ts';

const FOLDER = fileURLToPath(new URL('cases', import.meta.url));

export const CASE_FILES = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.cases'))
  .map((name) => join(FOLDER, name));

export const CASES = CASE_FILES.flatMap((file) => parse(file).cases);

export function fileOf({ id }: Case): string {
  return dirname(id);
}

export function isPending(testCase: Case): boolean {
  return PENDING.includes(testCase.id) || PENDING.includes(fileOf(testCase));
}
