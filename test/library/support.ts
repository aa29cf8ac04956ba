import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { Pig, type PigOptions, TrotterError } from '../../src/index.ts';

const root = mkdtempSync(join(tmpdir(), 'trotter-library-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

// Its name would be a glob, or a list, or end a string, if the library did not escape it.
const temporary = mkdtempSync(join(root, "it's {a,b} [$x] "));
process.env.TMPDIR = temporary;

export const newFolder = (): string => mkdtempSync(join(root, 'work-'));

export const temporaryFiles = (): string[] =>
  readdirSync(temporary, { recursive: true, withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? entry.name : [],
  );

export function open(context: TestContext, options: PigOptions = {}): Pig {
  const pig = new Pig({ cwd: newFolder(), ...options });
  context.after(() => pig.close());
  return pig;
}

export async function failureOf(work: Promise<unknown>): Promise<TrotterError> {
  const error = await work.then(
    () => assert.fail('it succeeded'),
    (thrown: unknown) => thrown,
  );
  assert.ok(error instanceof TrotterError, String(error));
  return error;
}

export function* numbers(count: number): Generator<number[]> {
  for (let n = 0; n < count; n++) yield [n];
}
