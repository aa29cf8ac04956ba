import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { builtFile } from '../../built.ts';

/** No task loads these. */
const DRIVER_ONLY = ['esbuild', '@dagrejs/dagre', 'fflate'];

/** For each path below an executor's root, the file or folder of this machine that goes there. */
export type Places = Map<string, string>;

export const inOwnPlaces = (paths: readonly string[]): Places => new Map(paths.map((path) => [path, path]));

function packageFolder(name: string, from: string): string | undefined {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return realpathSync(folder);
  return dirname(from) === from ? undefined : packageFolder(name, dirname(from));
}

/** Nests each package in the one that needs it, since links and hoisting here say nothing of where it will be found. */
function dependenciesOf(folder: string, place: string, outer: readonly string[]): [string, string][] {
  const { dependencies = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return Object.keys(dependencies).flatMap((name): [string, string][] => {
    const found = DRIVER_ONLY.includes(name) ? undefined : packageFolder(name, folder);
    if (found === undefined || outer.includes(found)) return [];
    const inner = join(place, 'node_modules', name);
    return [[inner, found], ...dependenciesOf(found, inner, [...outer, found])];
  });
}

/** Trotter's own build, and the packages that it may load while it runs a task. */
export function ownFiles(): Places {
  const root = dirname(builtFile('.'));
  const built = readdirSync(builtFile('.')).filter((name) => /\.(cjs|wasm|cache)$/.test(name));
  return new Map([...inOwnPlaces(built.map(builtFile)), ...dependenciesOf(realpathSync(root), root, [])]);
}
