import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { parse } from 'node:path';
import { build } from 'esbuild';
import { builtFile } from '../../src/built.ts';
import { BUNDLE, CODE_CACHE } from '../../src/launcher.ts';
import { projectFile, replaceFile } from './files.ts';

/** esbuild turns each module's constants into variables, which V8 cannot fold into the loops that read them. */
function withConstants(source: string): string {
  const sources = readdirSync(projectFile('src'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.ts'),
  );
  const texts = sources.map((name) => readFileSync(projectFile(`src/${name}`), 'utf8'));
  const variables = new Set(
    texts.flatMap((text) => [...text.matchAll(/^(?:export )?let (\w+?)\d*\b/gm)].map((found) => found[1])),
  );
  // It adds digits to a name that several modules use.
  return source.replace(/^var ((\w+?)\d*) = /gm, (line, name, stem) =>
    variables.has(stem) ? line : `const ${name} = `,
  );
}

/** esbuild leaves regular expressions and tagged templates as they are, and one wide character doubles the source. */
function inAscii(source: string): string {
  return source.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Bundles the source as one CommonJS file, which Node starts sooner than modules, and its launchers. */
export async function buildBundle(): Promise<void> {
  const { outputFiles } = await build({
    absWorkingDir: projectFile(''),
    entryPoints: {
      [parse(BUNDLE).name]: 'src/bundle.ts',
      pig: 'src/bin.ts',
      worker: 'src/bin-worker.ts',
      executor: 'src/bin-executor.ts',
    },
    outdir: builtFile(''),
    outExtension: { '.js': '.cjs' },
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: `'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename).href;` },
    logLevel: 'silent',
    write: false,
  });
  // V8 matches a cache to its source by length alone, so an old one must not outlive its bundle.
  rmSync(builtFile(CODE_CACHE), { force: true });
  for (const { path, text } of outputFiles)
    replaceFile(path, Buffer.from(inAscii(withConstants(text))), text.startsWith('#!') ? 0o755 : 0o644);
}
