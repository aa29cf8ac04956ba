import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

/** A file that `npm run build` makes. This module lies beside dist/ in the source, and inside it in the bundle. */
export function builtFile(name: string): string {
  return fileURLToPath(new URL(`../dist/${name}`, import.meta.url));
}

/** A file or folder of hosts/, which lies beside both src/ and dist/. */
export function hostFile(name: string): string {
  return fileURLToPath(new URL(`../hosts/${name}`, import.meta.url));
}

/** Loads a module on first use, so that a script that does not need it starts sooner. */
export function load<Module>(name: string): Module {
  return createRequire(import.meta.url)(name);
}
