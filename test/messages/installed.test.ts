import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { projectFile } from '../../tools/build/files.ts';

// A copy of the command, away from where it was built, as after an install.
const cwd = mkdtempSync(join(tmpdir(), 'trotter-installed-'));
after(() => rmSync(cwd, { recursive: true }));
cpSync(projectFile('dist'), join(cwd, 'dist'), { recursive: true });
symlinkSync(projectFile('node_modules'), join(cwd, 'node_modules'));
writeFileSync(join(cwd, 'in'), '1\n');

function stderrOf(script: string, env: NodeJS.ProcessEnv = process.env): string {
  return spawnSync(process.execPath, ['dist/pig.cjs', '-e', script], { cwd, env, encoding: 'utf8' }).stderr;
}

test("an exception in JavaScript shows only the user's frames", () => {
  writeFileSync(join(cwd, 'f.js'), "function go() { throw new Error('no'); }");
  const call = "a = LOAD 'in'; r = FOREACH a GENERATE f.go($0); DUMP r;";
  assert.match(stderrOf(`REGISTER 'f.js' USING javascript AS f; ${call}`), /f\.js:1:\d+, in go\n$/);
});

test('a child process needs a temporary folder', () => {
  writeFileSync(join(cwd, 'f.py'), '');
  const stderr = stderrOf("REGISTER 'f.py' USING python AS f;", { ...process.env, TMPDIR: join(cwd, 'absent') });
  assert.match(stderr, /error\[cannot-start\].*absent.*TMPDIR/s);
});
