import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCommand } from '../../src/shell/command.ts';

/** Ways to run that take different paths through the engine. */
export const SETTINGS = {
  inline: {},
  split: { threads: 2, smallInput: 0 },
  spilling: { threads: 2, smallInput: 0, memory: 2 ** 20 },
};

/** Runs a script in a folder of its own. `parts` has the files of the folder `out`. */
export async function run(script, files, resources = {}, args = []) {
  const cwd = mkdtempSync(join(tmpdir(), 'trotter-test-'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const chunks = [];
  let stderr = '';
  const status = await runCommand([...args, '-e', script], {
    cwd,
    env: process.env,
    signal: new AbortController().signal,
    resources,
    stdin: async () => '',
    stdout: (bytes) => void chunks.push(Buffer.from(bytes)),
    stderr: (text) => {
      stderr += text;
    },
  });
  const names = readdirSync(cwd).includes('out') ? readdirSync(join(cwd, 'out')).sort() : [];
  const parts = names
    .filter((name) => name.startsWith('part-'))
    .map((name) => readFileSync(join(cwd, 'out', name), 'utf8'));
  rmSync(cwd, { recursive: true });
  return { status, stderr, names, parts, rows: (Buffer.concat(chunks) + parts.join('')).split('\n').slice(0, -1) };
}

export async function rowsOf(...args) {
  const { status, stderr, rows } = await run(...args);
  if (status !== 0) throw new Error(stderr);
  return rows;
}

export const table = (rows) => rows.map((row) => `${row.join('\t')}\n`).join('');

export function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}
