// Behaves as the `pig` command, then saves all that V8 has compiled as the bundle's code cache.
import { createRequire } from 'node:module';
import { builtFile } from '../../src/built.ts';
import { CODE_CACHE, compileBundle, runBundle } from '../../src/launcher.ts';
import { replaceFile } from './files.ts';

const script = compileBundle();
process.on('exit', () => replaceFile(builtFile(CODE_CACHE), script.createCachedData()));
void runBundle(script, createRequire(import.meta.url)).main();
