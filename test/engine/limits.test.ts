import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { builtFile } from '../../src/built.ts';
import { rowsOf, SETTINGS, table } from './support.ts';

const range = (length) => Array.from({ length }, (_, index) => index);

function sortSpilling(context, spillFolder) {
  const cwd = mkdtempSync(join(tmpdir(), 'trotter-test-'));
  context.after(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'in'), table(range(200_000).map((id) => [id])));
  const script = "a = LOAD 'in' AS (id:int); b = ORDER a BY id DESC; STORE b INTO 'out';";
  const env = { ...process.env, TMPDIR: join(cwd, spillFolder) };
  const run = spawnSync(process.execPath, [builtFile('pig.cjs'), '--memory', '1m', '-e', script], {
    cwd,
    env,
    encoding: 'utf8',
  });
  return { ...run, left: readdirSync(cwd).sort() };
}

test('spill files leave nothing behind', (context) => {
  const { status, left } = sortSpilling(context, '.');
  assert.deepEqual([status, left], [0, ['in', 'out']]);
});

test('with nowhere to spill, the run fails clearly and stores nothing', (context) => {
  const { status, stderr, left } = sortSpilling(context, 'absent');
  assert.deepEqual([status, left], [2, ['in']]);
  assert.match(stderr, /error\[cannot-spill\][\s\S]*TMPDIR/);
});

test('a line much longer than a chunk is sorted whole', async () => {
  const long = 'word '.repeat(1_000_000);
  const script =
    "a = LOAD 'in' AS (text:chararray, n:int); b = ORDER a BY text; c = FOREACH b GENERATE SIZE(text), n; DUMP c;";
  assert.deepEqual(await rowsOf(script, { in: `x\t1\n${long}\t2\r\na\t3` }, SETTINGS.spilling), [
    '(1,3)',
    '(5000000,2)',
    '(1,1)',
  ]);
});

test('long scripts and expressions run', async () => {
  const files = { in: '1\n7\n' };
  const chain = range(2000).map((step) => `a${step + 1} = FOREACH a${step} GENERATE x + 1 AS x;`);
  assert.deepEqual(await rowsOf(`a0 = LOAD 'in' AS (x:int); ${chain.join('\n')} DUMP a2000;`, files), [
    '(2001)',
    '(2007)',
  ]);
  const sum = range(900).map(() => 'x');
  const cases = range(900).map((value) => `WHEN ${value} THEN 'is ${value}'`);
  const script = `a = LOAD 'in' AS (x:int); b = FILTER a BY x IN (${range(5000).slice(2)});
    c = FOREACH b GENERATE ${sum.join(' + ')}, (CASE x ${cases.join(' ')} END); DUMP c;`;
  assert.deepEqual(await rowsOf(script, files), ['(6300,is 7)']);
});
