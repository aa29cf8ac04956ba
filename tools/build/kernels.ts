import { execFileSync } from 'node:child_process';
import { readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { builtFile } from '../../src/built.ts';
import { projectFile } from './files.ts';

const SOURCES = projectFile('src/runtime/kernels');
const TARGET = builtFile('kernels.wasm');
// The debug flag only keeps the functions' names, for profiles.
const FLAGS = ['-O3', '--enable', 'simd,bulk-memory', '--importMemory', '--runtime', 'stub', '--noAssert', '--debug'];

function isUpToDate(): boolean {
  const built = statSync(TARGET, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = readdirSync(SOURCES, { recursive: true, encoding: 'utf8' }).map((name) => join(SOURCES, name));
  return [...sources, fileURLToPath(import.meta.url)].every((file) => statSync(file).mtimeMs < built);
}

/** Compiles the AssemblyScript kernels, unless nothing has changed. */
export function buildKernels(): void {
  if (isUpToDate()) return;
  const draft = `${TARGET}.${process.pid}.wasm`;
  // Run as a command, because the compiler's own types redefine Node's globals.
  const compiler = projectFile('node_modules/assemblyscript/bin/asc.js');
  const args = [compiler, 'index.ts', '--outFile', draft, ...FLAGS];
  execFileSync(process.execPath, args, { cwd: SOURCES, stdio: 'inherit' });
  renameSync(draft, TARGET);
}
