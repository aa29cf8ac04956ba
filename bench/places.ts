import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Data, scripts, results and the Python environment stay outside the tree. */
export function cached(...path: string[]): string {
  const caches = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
  return resolve(process.env.TROTTER_BENCH_DIR ?? join(caches, 'trotter-bench'), ...path);
}

export function benchFile(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}
