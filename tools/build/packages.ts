// Bundles that hold other projects' packages, with their licences.
import { existsSync, readFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { builtFile } from '../../src/built.ts';
import { PARQUET_BUNDLE } from '../../src/formats/containers/parquet/library.ts';
import { S3_BUNDLE } from '../../src/fs/s3/host.ts';
import { projectFile, replaceFile } from './files.ts';

/** The licence of each package that some of the files belong to, as comments. Each text is given once. */
function notices(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const packages = new Map<string, string[]>();
  for (const folder of folders) {
    const { name, version, license } = JSON.parse(readFileSync(projectFile(`${folder}/package.json`), 'utf8'));
    const file = projectFile(`${folder}/LICENSE`);
    const text = existsSync(file) ? readFileSync(file, 'utf8') : `Licence: ${license}`;
    packages.set(text, [...(packages.get(text) ?? []), `${name} ${version}`]);
  }
  return [...packages].map(([text, names]) => `/*! ${names.join(', ')}\n\n${text}\n*/\n`).join('');
}

async function buildWithPackages(entry: string, name: string, options: BuildOptions = {}): Promise<void> {
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: projectFile(''),
    entryPoints: [entry],
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    metafile: true,
    logLevel: 'silent',
    write: false,
  });
  const text = `${notices(Object.keys(metafile.inputs))}'use strict';\n${outputFiles[0].text}`;
  replaceFile(builtFile(name), Buffer.from(text));
}

/** The Parquet libraries are ES modules, which Node cannot `require` before 20.19, so they get a CommonJS bundle. */
export function buildParquet(): Promise<void> {
  return buildWithPackages('src/formats/containers/parquet/bundled.ts', PARQUET_BUNDLE);
}

/** As one file, the AWS SDK keeps the install small and can travel to Spark's executors. */
export function buildS3(): Promise<void> {
  return buildWithPackages('src/bin-s3.ts', S3_BUNDLE, { minify: true, mainFields: ['module', 'main'] });
}
