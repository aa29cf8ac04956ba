import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { builtFile } from '../../src/built.ts';
import { PARQUET_BUNDLE } from '../../src/formats/containers/parquet/library.ts';
import { projectFile, replaceFile } from './files.ts';

/** The licence of each package that some of the files belong to, as comments. */
function notices(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => file.match(/^.*node_modules\/[^/]+/) ?? []));
  const read = (path: string): string => readFileSync(projectFile(path), 'utf8');
  const notice = (folder: string): string => {
    const { name, version } = JSON.parse(read(`${folder}/package.json`));
    return `/*! ${name} ${version}\n\n${read(`${folder}/LICENSE`)}\n*/\n`;
  };
  return [...folders].map(notice).join('');
}

/** The Parquet libraries are ES modules, which Node cannot `require` before 20.19, so they get a CommonJS bundle. */
export async function buildParquet(): Promise<void> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: projectFile(''),
    entryPoints: ['src/formats/containers/parquet/bundled.ts'],
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    metafile: true,
    logLevel: 'silent',
    write: false,
  });
  const text = `${notices(Object.keys(metafile.inputs))}'use strict';\n${outputFiles[0].text}`;
  replaceFile(builtFile(PARQUET_BUNDLE), Buffer.from(text));
}
