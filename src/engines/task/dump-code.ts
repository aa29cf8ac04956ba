import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../fs/errors.ts';

/** Writes a stage's program as a file, whose lines are those that stack traces and profiles give. */
export function dumpCode(folder: string, name: string, program: string): void {
  attempt('write to', folder, () => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, name), `${program}\n`);
  });
}
