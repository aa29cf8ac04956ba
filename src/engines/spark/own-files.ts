import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { builtFile } from '../../built.ts';

/** No task loads these. */
const DRIVER_ONLY = ['esbuild', '@dagrejs/dagre', 'fflate'];

function packageFolder(name: string, from: string): string | undefined {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return folder;
  return dirname(from) === from ? undefined : packageFolder(name, dirname(from));
}

/** Trotter's own build, and the packages that it may load while it runs a task. */
export function ownFiles(): string[] {
  const root = builtFile('..');
  const packages = new Set([root]);
  for (const folder of packages) {
    const { dependencies = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    for (const name of Object.keys(dependencies).filter((one) => !DRIVER_ONLY.includes(one))) {
      packages.add(packageFolder(name, realpathSync(folder)) ?? root);
    }
  }
  return [builtFile(''), ...[...packages].slice(1)];
}
