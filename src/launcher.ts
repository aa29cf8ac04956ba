import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { builtFile } from './built.ts';
import type * as Bundle from './bundle.ts';

export const BUNDLE = 'trotter.cjs';
export const CODE_CACHE = 'trotter.cache';

function readCodeCache(): Buffer | undefined {
  try {
    return readFileSync(builtFile(CODE_CACHE));
  } catch {
    return undefined;
  }
}

/** Compiles the bundle from its code cache. With no cache, or one from another V8, it is parsed as usual. */
export function compileBundle(): Script {
  const filename = builtFile(BUNDLE);
  const source = `(function (module, require, __filename) {${readFileSync(filename, 'latin1')}\n})`;
  return new Script(source, { filename, cachedData: readCodeCache() });
}

export function runBundle(script: Script, require: NodeJS.Require): typeof Bundle {
  const module = { exports: {} as typeof Bundle };
  // The bundle asks for the same few modules a hundred times.
  const modules = new Map<string, unknown>();
  const requireOnce = (name: string): unknown => modules.get(name) ?? modules.set(name, require(name)).get(name);
  script.runInThisContext()(module, requireOnce, builtFile(BUNDLE));
  return module.exports;
}
