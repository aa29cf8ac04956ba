import assert from 'node:assert/strict';
import { test } from 'node:test';
import { generate, toCase } from '../../tools/fuzz/generate.ts';
import { print } from '../../tools/fuzz/text.ts';
import { againstItself } from '../../tools/fuzz/verdict.ts';

const SCRIPTS = 200;

test('generated scripts give the same results with the rules off and on, and on one thread and several', async () => {
  let refused = 0;
  for (let seed = 1; seed <= SCRIPTS; seed++) {
    const { heading, fault } = await againstItself(toCase(generate(seed)));
    const advice = `shrink it with: npm run fuzz -- --quick --shrink --count 1 --seed ${seed}`;
    assert.ok(fault === undefined, `${fault?.kind}\n${fault?.detail}\n${advice}`);
    if (heading !== 'same') refused++;
  }
  assert.ok(refused < SCRIPTS / 20, `${refused} scripts were refused, and so compared nothing`);
});

test('a seed always gives the same script', () => {
  assert.equal(print(generate(7)), print(generate(7)));
  assert.notEqual(print(generate(7)), print(generate(8)));
});
