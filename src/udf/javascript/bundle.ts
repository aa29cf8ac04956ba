import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, extname, sep } from 'node:path';
import type { BuildFailure, Loader, Plugin } from 'esbuild';
import { load } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { attempt } from '../../fs/errors.ts';
import { HOOKS, type Program } from './origin.ts';
import { isScript, withDeclarations, withoutShebang } from './script.ts';

const PACKAGES = `${sep}node_modules${sep}`;
const TYPESCRIPT = /\.[cm]?tsx?$/;
const IMPORTS = /\b(?:require|import)\s*\(\s*(?:['"]([^'"\n]*)['"])?/g;
const ASKS_ITS_PLACE = /\bimport\.meta\b|\b__dirname\b|\b__filename\b/;
const META = '__trotterMeta';

const textOf = (path: string): string => attempt('read', path, () => readFileSync(path, 'utf8'));
const loaderOf = (path: string): Loader => (path.endsWith('.tsx') ? 'tsx' : TYPESCRIPT.test(path) ? 'ts' : 'js');

/** Node loads a CommonJS package itself, so that it finds its addons and its data. Node 20 cannot so load an ES one. */
function isLeftToNode(path: string): boolean {
  return extname(path) === '.node' || (path.includes(PACKAGES) && /\.c?js$/.test(path) && isScript(textOf(path)));
}

/** Fills `places` with the files that the bundle names. */
function placesPlugin(entry: string, places: string[]): Plugin {
  const indexOf = (path: string): number => (places.includes(path) ? places.indexOf(path) : places.push(path) - 1);
  return {
    name: 'places',
    setup(build): void {
      build.onResolve({ filter: /^[^.]|\.node$/ }, async ({ path, kind, resolveDir, pluginData }) => {
        if (kind === 'entry-point') return { path: entry };
        if (pluginData || isBuiltin(path)) return undefined;
        const found = await build.resolve(path, { kind, resolveDir, pluginData: true });
        if (found.errors.length > 0 || found.external || !isLeftToNode(found.path)) return undefined;
        return { path: HOOKS.place + indexOf(found.path), external: true };
      });
      build.onLoad({ filter: /.*/ }, ({ path }) => {
        if (path !== entry && !/\.[cm]?[jt]s$/.test(path)) return undefined;
        const text = path === entry ? withDeclarations(textOf(path)) : withoutShebang(textOf(path));
        const meta = ASKS_ITS_PLACE.test(text) ? `var ${META} = ${HOOKS.metaOf}(${indexOf(path)});` : '';
        return { contents: text.replace(/^(?:\s*['"]use strict['"];)?/, `$&${meta}`), loader: loaderOf(path) };
      });
    },
  };
}

function unreadable(path: string, { errors: [{ text, location }] }: BuildFailure): PigError {
  const place = location ? `${location.file}:${location.line}:${location.column + 1}` : basename(path);
  const isAwait = text.startsWith('Top-level await');
  return new PigError('bad-module', `${place}: ${isAwait ? 'a module cannot use await at its top level' : text}`, {
    hint: text.startsWith('Could not resolve')
      ? `check the path, or install the package with npm in the folder of ${basename(path)} or one above it`
      : location?.lineText.trim().slice(0, 200),
  });
}

async function bundled(path: string): Promise<Program> {
  const places: string[] = [];
  const { outputFiles } = await load<typeof import('esbuild')>('esbuild')
    .build({
      entryPoints: [path],
      absWorkingDir: dirname(path),
      outfile: 'bundle.js',
      write: false,
      bundle: true,
      platform: 'node',
      format: 'cjs',
      target: 'node20',
      // Packages resolve as they do in Node.
      conditions: [],
      define: { 'import.meta': META, __dirname: `${META}.dirname`, __filename: `${META}.filename` },
      supported: { 'dynamic-import': false },
      sourcemap: 'external',
      sourcesContent: false,
      logLevel: 'silent',
      plugins: [placesPlugin(path, places)],
    })
    .catch((error: Error | BuildFailure) => {
      throw 'errors' in error ? unreadable(path, error) : error;
    });
  const output = (ending: string): string => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? '';
  return { path, code: output('.js'), map: output('.map'), places };
}

/** A script that imports only what Node has is taken as it is, and the bundler is not loaded. */
export async function programOf(path: string): Promise<Program> {
  const text = textOf(path);
  const standsAlone = [...text.matchAll(IMPORTS)].every(([call, name = '']) => call[0] === 'r' && isBuiltin(name));
  if (standsAlone && loaderOf(path) === 'js' && isScript(text))
    return { path, code: withDeclarations(text), places: [] };
  return bundled(path);
}

/** What another machine needs. A package's own dependencies lie beside it. */
export function filesOf({ path, places }: Program): string[] {
  const rootOf = (file: string): string =>
    file.includes(PACKAGES) ? file.slice(0, file.indexOf(PACKAGES) + PACKAGES.length - 1) : file;
  return [...new Set([path, ...places.map(rootOf)])];
}
