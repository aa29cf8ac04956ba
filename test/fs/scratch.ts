import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { TestContext } from 'node:test';
import { PigError } from '../../src/diagnostics/diagnostic.ts';

/** A folder with these files, removed when the test ends. */
export function scratch(context: TestContext, files: Readonly<Record<string, string | Uint8Array>> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'trotter-test-')));
  context.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Every file and folder below a folder, hidden ones too. */
export function tree(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
}

/** For `assert.throws`. */
export function pigError(code: string, mention = ''): (error: unknown) => boolean {
  return (error) => error instanceof PigError && error.diagnostic.code === code && error.message.includes(mention);
}
