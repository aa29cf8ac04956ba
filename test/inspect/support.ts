import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import type { Resources } from '../../src/driver/job-types.ts';
import { runCommand } from '../../src/shell/command.ts';

export interface Outcome {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
  readonly cwd: string;
}

const root = mkdtempSync(join(tmpdir(), 'trotter-inspect-'));
after(() => rmSync(root, { recursive: true }));

/** Runs the command in a folder that lasts until the tests end. */
export async function pig(
  args: readonly string[],
  files: Readonly<Record<string, string>> = {},
  resources: Resources = { threads: 2 },
): Promise<Outcome> {
  const cwd = mkdtempSync(join(root, 'run-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const out = { stdout: '', stderr: '' };
  const status = await runCommand([...args], {
    cwd,
    env: process.env,
    signal: new AbortController().signal,
    resources,
    stdin: async () => '',
    stdout: (bytes) => {
      out.stdout += Buffer.from(bytes).toString();
    },
    stderr: (text) => {
      out.stderr += text;
    },
  });
  return { status, cwd, ...out };
}
