import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { type TestContext, test } from 'node:test';
import { projectFile } from '../../tools/build/files.ts';

const page = readFileSync(projectFile('docs/architecture.md'), 'utf8');
const rows = [...page.matchAll(/^\| `([a-z]+(?:\.ts)?)\/?` +\|.*\|(.*)\|$/gm)];
const parts = rows.map(([, part]) => part);
const isFile = (part: string): boolean => part.endsWith('.ts');

/** The parts whose values a part may import, as the page has them. */
function allowedFor(part: string): string[] {
  const index = parts.indexOf(part);
  const listed = rows[index][2].split(',').map((entry) => entry.trim());
  const common = parts.slice(0, Math.min(index, 2));
  return [
    ...common,
    ...listed,
    ...(listed.includes('all above driver') ? parts.slice(0, parts.indexOf('driver')) : []),
  ];
}

test('the architecture page lists every folder', () => {
  const folders = readdirSync(projectFile('src')).filter((name) => !isFile(name));
  assert.deepEqual(parts.filter((part) => !isFile(part)).sort(), folders.sort());
});

test('the linter refuses exactly the imports that the architecture page forbids', (context: TestContext) => {
  const copy = mkdtempSync(join(tmpdir(), 'trotter-imports-'));
  context.after(() => rmSync(copy, { recursive: true }));
  for (const name of ['biome.json', 'tools/runtime-types-only.grit']) cpSync(projectFile(name), join(copy, name));

  const forbidden: string[] = [];
  for (const part of parts) {
    const others = parts.filter((other) => other !== part);
    for (const file of isFile(part) ? [part] : [`${part}/probe.ts`, `${part}/inner/probe.ts`]) {
      const lines = others.map((other, index) => {
        if (!allowedFor(part).includes(other)) forbidden.push(`${file}:${index + 1}`);
        const path = relative(dirname(file), isFile(other) ? other : `${other}/probe.ts`);
        return `import { value as value${index} } from '${path.startsWith('.') ? path : `./${path}`}';\n`;
      });
      mkdirSync(dirname(join(copy, 'src', file)), { recursive: true });
      writeFileSync(join(copy, 'src', file), lines.join(''));
    }
  }

  const flags = '--vcs-enabled=false --reporter=github --max-diagnostics=none --diagnostic-level=error'.split(' ');
  const { stdout } = spawnSync(projectFile('node_modules/.bin/biome'), ['lint', ...flags, 'src'], {
    cwd: copy,
    encoding: 'utf8',
  });
  const refused = [...stdout.matchAll(/file=[^,]*src\/([^,]+),line=(\d+)/g)].map(([, file, line]) => `${file}:${line}`);
  assert.deepEqual(refused.sort(), forbidden.sort());
});
