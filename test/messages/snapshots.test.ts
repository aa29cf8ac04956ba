import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { COVERED_ELSEWHERE, NOT_PROVOKED } from './covered-elsewhere.ts';
import { outputOf, readSnapshotFiles } from './snapshots.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const FILES = readSnapshotFiles();

const read = (path: string): string => readFileSync(join(ROOT, path), 'utf8');
const firstGroups = (text: string, pattern: RegExp): string[] => Array.from(text.matchAll(pattern), ([, code]) => code);

function codesInSource(): Set<string> {
  const paths = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' });
  const code = /(?:PigError\(\s*|\bcode(?::| =) |\bcheck\((?='macro))'([a-z][a-z-]+)'/g;
  return new Set(
    paths.filter((path) => path.endsWith('.ts')).flatMap((path) => firstGroups(read(`src/${path}`), code)),
  );
}

for (const { name, prelude, snapshots } of FILES) {
  for (const snapshot of snapshots) {
    test(`${name}: ${snapshot.name}`, async () => {
      assert.match(snapshot.output, /^(error|warning)\[(?!internal)/m);
      assert.equal(await outputOf(snapshot, prelude), snapshot.output);
    });
  }
}

test('every code in src/ has a snapshot, or a test of its own', () => {
  const outputs = FILES.flatMap(({ snapshots }) => snapshots.map(({ output }) => output)).join('');
  const shown = new Set(firstGroups(outputs, /^(?:error|warning)\[([a-z-]+)\]/gm));
  const used = codesInSource();
  assert.ok(used.has('unknown-field') && used.has('curly-quotes'));
  const missing = [...used].filter((code) => !shown.has(code) && !(code in COVERED_ELSEWHERE || code in NOT_PROVOKED));
  assert.deepEqual(missing, [], 'docs/messages.md tells how to add a snapshot');
});

test('a code with no snapshot is named by the test that is listed for it', () => {
  for (const [code, path] of Object.entries(COVERED_ELSEWHERE)) {
    assert.ok(read(path).includes(code), `${path} does not name ${code}`);
  }
});
