// Run with: node --test examples/unit-test/top-queries.test.mjs
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Pig } from 'trotter-pig';

const script = fileURLToPath(new URL('top-queries.pig', import.meta.url));

test('queries are counted whatever their case', async (context) => {
  const pig = new Pig({ skipOutputs: true, params: { input: 'unused', output: 'unused', n: 2 } });
  context.after(() => pig.close());

  await pig.replace('searches', 'user: chararray, query: chararray', [
    ['ann', 'Truffles'],
    ['bob', 'truffles'],
    ['bob', 'mud'],
    ['cy', 'acorns'],
    ['cy', null],
  ]);
  await pig.runFile(script);

  assert.deepEqual(await pig.collect('top'), [
    { query: 'truffles', times: 2 },
    { query: 'acorns', times: 1 },
  ]);
});
