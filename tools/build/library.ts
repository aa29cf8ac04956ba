import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { builtFile } from '../../src/built.ts';
import { BUNDLE, compileBundle, runBundle } from '../../src/launcher.ts';
import { projectFile, replaceFile } from './files.ts';

/** The files whose declarations a program sees. Their public parts name no other file's types. */
const PUBLIC_FILES = [
  'src/index.ts',
  'src/library/pig.ts',
  'src/library/error.ts',
  'src/library/types.ts',
  'src/udf/javascript/module-types.ts',
];

function buildDeclarations(): void {
  const flags =
    '--ignoreConfig --declaration --emitDeclarationOnly --noCheck --noResolve --target es2023 --rootDir src';
  const args = [projectFile('node_modules/typescript/bin/tsc'), ...flags.split(' '), '--outDir', builtFile('types')];
  const run = spawnSync(process.execPath, [...args, ...PUBLIC_FILES], { cwd: projectFile(''), encoding: 'utf8' });
  if (run.status !== 0) throw new Error(`The library's declarations could not be made.\n${run.stdout}${run.stderr}`);
}

/** `import` goes through `require`, so that a program that uses both has one copy of the classes and the threads. */
export function buildLibrary(): void {
  const { library } = runBundle(compileBundle(), createRequire(import.meta.url));
  const names = Object.keys(library).join(', ');
  const types = "export * from './types/index.js';\n";
  const files = {
    'index.cjs': `const { ${names} } = require('./${BUNDLE}').library;\nmodule.exports = { ${names} };\n`,
    'index.mjs': `import library from './index.cjs';\nexport const { ${names} } = library;\n`,
    'index.d.cts': types,
    'index.d.mts': types,
    // Both kinds of module may import the declarations of a CommonJS one.
    'types/package.json': '{ "type": "commonjs" }\n',
  };
  for (const [name, text] of Object.entries(files)) replaceFile(builtFile(name), Buffer.from(text));
  buildDeclarations();
}
