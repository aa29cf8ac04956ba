import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run, SETTINGS } from '../engine/support.ts';

export const REGISTER = "REGISTER 'f.py' USING python AS f;";

/** Runs Pig Latin that knows the functions of `python` as `f`, over the file `in`. */
export function runPython(python: string, script: string, input = '1\n', resources = {}, files = {}) {
  return run(`${REGISTER}\n${script}`, { 'f.py': python, in: input, ...files }, resources);
}

export async function pythonRows(...args: Parameters<typeof runPython>): Promise<string[]> {
  const { status, stderr, rows } = await runPython(...args);
  assert.equal(status, 0, stderr);
  return rows;
}

export function testInEachSetting(name: string, body: (resources: object) => Promise<void>): void {
  for (const [setting, resources] of Object.entries(SETTINGS)) test(`${name} (${setting})`, () => body(resources));
}
