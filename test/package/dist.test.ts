import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type TestContext, test } from 'node:test';
import { CODE_CACHE, compileBundle } from '../../src/launcher.ts';
import { projectFile } from '../../tools/build/files.ts';

function assertExampleRuns(dist: string): void {
  const args = [join(dist, 'pig.cjs'), 'examples/wordcount.pig'];
  const output = execFileSync(process.execPath, args, { cwd: projectFile(''), encoding: 'utf8', stdio: 'pipe' });
  assert.match(output, /^\(the,15\)\n\(pig,6\)\n\(a,5\)\n/);
}

test('the example runs', () => {
  assertExampleRuns(projectFile('dist'));
});

test('V8 accepts the code cache', () => {
  assert.equal(compileBundle().cachedDataRejected, false);
});

test('a rejected or absent code cache is harmless', (context: TestContext) => {
  const copy = mkdtempSync(join(tmpdir(), 'trotter-dist-'));
  context.after(() => rmSync(copy, { recursive: true }));
  const dist = join(copy, 'dist');
  cpSync(projectFile('dist'), dist, { recursive: true });
  symlinkSync(projectFile('node_modules'), join(copy, 'node_modules'));
  writeFileSync(join(dist, CODE_CACHE), 'made by another version of V8');
  assertExampleRuns(dist);
  rmSync(join(dist, CODE_CACHE));
  assertExampleRuns(dist);
});
