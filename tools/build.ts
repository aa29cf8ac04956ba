// `npm run build` makes all of dist/; `npm run build -- --kernels` makes only the WebAssembly.
import { parseArgs } from 'node:util';
import { buildBundle } from './build/bundle.ts';
import { buildCodeCache } from './build/code-cache.ts';
import { buildKernels } from './build/kernels.ts';
import { buildLibrary } from './build/library.ts';
import { buildParquet, buildS3 } from './build/packages.ts';

const { values: options } = parseArgs({ options: { kernels: { type: 'boolean' } } });

try {
  buildKernels();
  if (!options.kernels) {
    await Promise.all([buildParquet(), buildS3()]);
    await buildBundle();
    buildCodeCache();
    buildLibrary();
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
