import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CASES, fileOf } from '../conformance/catalog.ts';
import { bindScript } from './bind-script.ts';
import { checkPlan } from './check-plan.ts';

const FILES = ['basics', 'foreach', 'schemaless', 'groups', 'joins', 'relations', 'types', 'syntax'];
const DESCRIPTION = /^(\S+: \{|Schema for )/;

for (const testCase of CASES) {
  const { id, script, sections } = testCase;
  if (!FILES.includes(fileOf(testCase)) || sections.some(({ kind }) => kind === 'fails' || kind === 'args')) continue;
  test(`${id} binds to a well-typed plan with the recorded schemas`, async () => {
    const { described, outputs } = await bindScript(Buffer.from(script, 'latin1').toString());
    const printed = sections.find(({ kind }) => kind === 'stdout')?.text.split('\n') ?? [];
    assert.deepEqual(
      described,
      printed.filter((line) => DESCRIPTION.test(line)),
    );
    for (const { rows } of outputs) checkPlan(rows);
  });
}
