import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The modules that a script in the folder can import from it, with those of its Python packages. */
export function modulesIn(folder: string, extension: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return existsSync(join(path, `__init__${extension}`)) ? modulesIn(path, extension) : [];
      return entry.name.endsWith(extension) && existsSync(path) ? [path] : [];
    });
  } catch {
    // A folder may let its files be read and not listed.
    return [];
  }
}
