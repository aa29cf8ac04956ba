import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { builtFile } from '../../src/built.ts';
import { storerFor } from '../../src/catalog.ts';
import { localFileSystem } from '../../src/fs/local.ts';
import { CHARARRAY, unnamedTuple } from '../../src/values/types.ts';
import { rowsOf, SETTINGS, table } from '../engine/support.ts';
import { scratch, tree } from '../fs/scratch.ts';

const MANY_KEYS = Number(process.env.TROTTER_TEST_KEYS ?? 2000);
const LONG = 'é'.repeat(300);
const AWKWARD = ['a', 'A', '_SUCCESS', '_begun', '_a', '.a', '..', '../a', 'a-0,000', `${LONG}1`, `${LONG}2`];

/** Writes one row for each key as a task would, flushing after each, and gives every file's text. */
function storeKeys(folder: string, keys: readonly string[], attempts: number): string[] {
  const storer = storerFor({ name: 'MultiStorage', options: ['out', '0'] });
  assert.ok(storer.kind === 'tuples');
  const storing = { location: 'out', folder, tuple: unnamedTuple([CHARARRAY]), properties: new Map() };
  for (let attempt = 0; attempt < attempts; attempt++) {
    const writer = storer.open({ ...storing, name: 'part-m-00000', number: 0, memory: 0 }, localFileSystem);
    for (const key of keys) writer.write([key]);
    writer.close();
  }
  storer.finish?.(storing, localFileSystem);
  const paths = tree(folder).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path, 'utf8'));
}

test('awkward keys stay in the folder, each in a file of its own', (t) => {
  const base = scratch(t);
  const keys = AWKWARD.filter((key) => key !== 'A');
  assert.deepEqual(storeKeys(join(base, 'out'), keys, 1).sort(), keys.map((key) => `${key}\n`).sort());
  assert.deepEqual(readdirSync(base), ['out']);
});

test('a task that runs again replaces its rows', (t) => {
  const rows = storeKeys(scratch(t), ['a', 'A', 'a'], 2).join('').split('\n');
  assert.deepEqual(rows.sort(), ['', 'A', 'a', 'a']);
});

for (const compression of ['none', 'gz', 'bz2', 'zstd', 'snappy']) {
  test(`every row loads again, with compression ${compression}`, async () => {
    const rows = [...AWKWARD, ...AWKWARD].map((key, index) => [key, AWKWARD[index % 3], index]);
    const script = `a = LOAD 'in'; STORE a INTO 'saved' USING MultiStorage('saved', '0,1', '${compression}'); exec;
      b = LOAD 'saved'; DUMP b;`;
    const loaded = await rowsOf(script, { in: table(rows) }, compression === 'gz' ? SETTINGS.split : {});
    assert.deepEqual(loaded.sort(), rows.map((row) => `(${row})`).sort());
  });
}

test(`${MANY_KEYS} keys need no more than 256 open files`, (t) => {
  const keys = Array.from({ length: MANY_KEYS }, (_, index) => `k${index}`);
  const cwd = scratch(t, { in: table([...keys, ...keys].map((key) => [key])) });
  const script = "a = LOAD 'in'; STORE a INTO 'out' USING MultiStorage('out', '0');";
  const command = [process.execPath, builtFile('pig.cjs'), '-e', script];
  execFileSync('sh', ['-c', 'ulimit -n 256 && exec "$@"', 'sh', ...command], { cwd, stdio: 'pipe' });
  assert.equal(readdirSync(join(cwd, 'out')).length, MANY_KEYS + 1);
  for (const key of keys) {
    const folder = join(cwd, 'out', key);
    const texts = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
    assert.equal(texts.join(''), `${key}\n${key}\n`);
  }
});
