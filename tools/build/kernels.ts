import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { builtFile } from '../../src/built.ts';
import { projectFile, replaceFile } from './files.ts';

const SOURCES = projectFile('src/runtime/kernels');
const TARGET = builtFile('kernels.wasm');
const FLAGS = ['-O3', '--enable', 'simd,bulk-memory', '--importMemory', '--runtime', 'stub', '--noAssert'];

function isUpToDate(): boolean {
  const built = statSync(TARGET, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = readdirSync(SOURCES, { recursive: true, encoding: 'utf8' }).map((name) => join(SOURCES, name));
  return [...sources, fileURLToPath(import.meta.url)].every((file) => statSync(file).mtimeMs < built);
}

/** Compiles the AssemblyScript kernels, unless nothing has changed. */
export async function buildKernels(): Promise<void> {
  if (isUpToDate()) return;
  // The compiler takes a second to load.
  const compiler = await import('assemblyscript/asc');
  const { error } = await compiler.main(['index.ts', '--baseDir', SOURCES, '--outFile', TARGET, ...FLAGS], {
    stderr: process.stderr,
    writeFile: (_name: string, contents: Uint8Array | string): void => replaceFile(TARGET, Buffer.from(contents)),
  });
  if (error) throw error;
}
