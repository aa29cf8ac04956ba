import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CASES, needsHost } from './catalog.ts';
import { type Pass, runCase } from './in-process.ts';

/** Makes a test of each case that needs only Node, or of each of the others. */
export function registerCases(pass: Pass, { hosted = false } = {}): void {
  for (const testCase of CASES.filter((each) => needsHost(each) === hosted)) {
    test(`${testCase.id} (${pass})`, async () => {
      const { problem } = await runCase(testCase, pass);
      assert.ok(problem === undefined, problem);
    });
  }
}
