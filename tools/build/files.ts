import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

export function projectFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** Replaces a file in one step, so that a program that starts during a build never reads half of it. */
export function replaceFile(file: string, contents: Uint8Array, mode: number = 0o644): void {
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(draft, contents, { mode });
  renameSync(draft, file);
}
