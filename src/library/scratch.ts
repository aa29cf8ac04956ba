import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { attempt } from '../fs/errors.ts';
import { temporaryFolder } from '../fs/temporary.ts';

/** The folders of sessions that are still open. They go when the process ends, even if nothing closes them. */
const roots = new Set<string>();

export function discard(folder: string): void {
  attempt('remove', folder, () => rmSync(folder, { recursive: true, force: true }));
}

function discardAll(): void {
  for (const root of roots) discard(root);
}

/** The private temporary folder of one session, which is made on first need. */
export class Scratch {
  private root: string | undefined;
  private count = 0;

  newFolder(): string {
    if (this.root === undefined) {
      this.root = resolve(temporaryFolder('trotter-'));
      if (roots.size === 0) process.on('exit', discardAll);
      roots.add(this.root);
    }
    const folder = join(this.root, String(this.count++));
    attempt('write', folder, () => mkdirSync(folder));
    return folder;
  }

  close(): void {
    if (this.root === undefined || !roots.delete(this.root)) return;
    if (roots.size === 0) process.off('exit', discardAll);
    discard(this.root);
  }
}
