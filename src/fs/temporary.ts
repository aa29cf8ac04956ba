import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { load } from '../built.ts';
import { attempt } from './errors.ts';

export function temporaryFolder(prefix: string): string {
  const parent = load<typeof import('node:os')>('node:os').tmpdir();
  return attempt('write to', parent, () => mkdtempSync(join(parent, prefix)));
}
