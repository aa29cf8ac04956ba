import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectFile } from './files.ts';

/** V8 compiles a function when it is first called, so the cache is taken after a typical script has run. */
export function buildCodeCache(): void {
  const folder = mkdtempSync(join(tmpdir(), 'trotter-build-'));
  try {
    cpSync(projectFile('tools/build/warm-up'), folder, { recursive: true });
    const args = ['--import', import.meta.resolve('tsx'), projectFile('tools/build/run-and-cache.ts'), 'script.pig'];
    const run = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8', timeout: 60_000 });
    if (run.status !== 0) console.warn(`The warm-up script failed, so start-up will be slower.\n${run.stderr}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
