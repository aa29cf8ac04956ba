import { rmSync } from 'node:fs';
import { parse } from 'node:path';
import { build } from 'esbuild';
import { builtFile } from '../../src/built.ts';
import { BUNDLE, CODE_CACHE } from '../../src/launcher.ts';
import { projectFile, replaceFile } from './files.ts';

/** Bundles the source as one CommonJS file, which Node starts sooner than modules, and its two launchers. */
export async function buildBundle(): Promise<void> {
  const { outputFiles } = await build({
    absWorkingDir: projectFile(''),
    entryPoints: { [parse(BUNDLE).name]: 'src/bundle.ts', pig: 'src/bin.ts', worker: 'src/bin-worker.ts' },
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
  for (const { path, contents, text } of outputFiles)
    replaceFile(path, contents, text.startsWith('#!') ? 0o755 : 0o644);
}
