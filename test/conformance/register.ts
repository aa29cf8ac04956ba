import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CASES, isPending } from './catalog.ts';
import { type Pass, runCase } from './in-process.ts';

/** Makes a test of each case that is expected to pass. */
export function registerCases(pass: Pass): void {
  for (const testCase of CASES.filter((each) => !isPending(each))) {
    test(`${testCase.id} (${pass})`, async () => {
      const { problem } = await runCase(testCase, pass);
      assert.ok(problem === undefined, problem);
    });
  }
}
