import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run, SETTINGS, seeded, table } from './support.ts';

const random = seeded(8);
/** Four rows in five have the key 5. */
const rows = Array.from({ length: 40_000 }, (_, n) => [random(5) > 0 ? 5 : random(300), n]);
const names = Array.from({ length: 20_000 }, (_, key) => [key, `name${key}`]);
const files = { rows: table(rows), names: table(names) };
const LOADS = "a = LOAD 'rows' AS (k:int, n:int); b = LOAD 'names' AS (k:int, name:chararray);";

const largestShare = ({ parts, rows }) => Math.max(...parts.map((part) => part.split('\n').length)) / rows.length;

for (const key of ['k', 'k DESC', 'text', 'text DESC']) {
  test(`a common key of ORDER BY ${key} is shared among tasks, and stays in the order of the input`, async () => {
    const script = `${LOADS} t = FOREACH a GENERATE *, (chararray)k AS text; s = ORDER t BY ${key}; STORE s INTO 'out';`;
    const [whole, split] = [await run(script, files), await run(script, files, SETTINGS.split)];
    assert.deepEqual(split.rows, whole.rows);
    assert.ok(largestShare(split) < 0.4, `one file has ${largestShare(split)} of the rows`);
  });
}

for (const [side, isShared] of [
  ['', true],
  ['LEFT', true],
  ['FULL', false],
]) {
  test(`a common key of a ${side || 'plain'} JOIN gives every row once`, async () => {
    const script = `${LOADS} j = JOIN a BY k ${side}, b BY k; STORE j INTO 'out';`;
    const [whole, split] = [await run(script, files), await run(script, files, SETTINGS.spilling)];
    assert.deepEqual(split.rows.toSorted(), whole.rows.toSorted());
    assert.equal(largestShare(split) < 0.4, isShared);
  });
}
