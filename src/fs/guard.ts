import { basename, dirname, join } from 'node:path';
import { PigError } from '../diagnostics/diagnostic.ts';
import { realPath } from './operations.ts';
import { isWithin } from './paths.ts';

export interface ProtectedFolders {
  readonly home: string;
  /** Where the run started, and where `cd` has led since. */
  readonly working: readonly string[];
}

function protectedRole(path: string, { home, working }: ProtectedFolders): string | undefined {
  if (dirname(path) === path) return 'is the root folder';
  // Removing a symbolic link leaves its target alone, so the last name is not resolved.
  const entry = join(realPath(dirname(path)), basename(path));
  const roles = [[home, 'home'], ...working.map((folder) => [folder, 'working'])];
  for (const [folder, role] of roles) {
    const real = realPath(folder);
    if (folder === path || real === entry) return `is the ${role} folder`;
    if (isWithin(folder, path) || isWithin(real, entry)) return `holds the ${role} folder`;
  }
  return undefined;
}

/** Refuses to remove or overwrite the folders that a path with an empty parameter in it tends to name. */
export function checkRemovable(path: string, folders: ProtectedFolders): void {
  const role = protectedRole(path, folders);
  if (role === undefined) return;
  throw new PigError('protected-path', `refusing to remove '${path}', which ${role}`, {
    hint: 'check for a parameter with an empty value',
  });
}
