import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectFile } from '../../tools/build/files.ts';

const TYPED = `
import { Pig, type Report, TrotterError } from 'trotter-pig';
export async function use(pig: Pig): Promise<[Report, number, boolean]> {
  pig.define('twice', 'int', (n: number) => n * 2);
  const [{ n }] = await pig.collect<{ n: number }>('a');
  // @ts-expect-error
  await pig.run(1);
  return [await pig.run(''), n, new Error() instanceof TrotterError];
}
`;

/** Its input is large enough for threads, and it never closes its session. */
const UNCLOSED = `
const library = require('trotter-pig');
import('trotter-pig').then(async ({ Pig }) => {
  const pig = new Pig();
  await pig.supply('one', 'n: int', [[1]]);
  await pig.run("a = LOAD 'text.txt'; g = GROUP a ALL; c = FOREACH g GENERATE (COUNT(a) > one.n ? true : false);");
  console.log(Object.keys(library).sort().join(), Pig === library.Pig, (await pig.collect('c'))[0].$0);
});
`;

/** Uses the library from a project that has installed it, and has a large text.txt. */
export function assertLibraryWorks(project: string): void {
  const temporary = join(project, 'temporary');
  mkdirSync(temporary);
  const manual = readFileSync(projectFile('docs/library.md'), 'utf8');
  const example = /```js\n(.*?)```/s.exec(manual)?.[1] ?? '';
  const files = { 'manual.mjs': example, 'unclosed.cjs': UNCLOSED, 'typed.mts': TYPED, 'typed.cts': TYPED };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  const env = { ...process.env, TMPDIR: temporary, FORCE_COLOR: '0' };
  const node = (...args: string[]): string =>
    execFileSync(process.execPath, args, { cwd: project, env, encoding: 'utf8', timeout: 30_000 });

  assert.equal(node('manual.mjs'), 'hay 39\n');
  assert.equal(node('unclosed.cjs'), 'Pig,TrotterError true true\n');
  assert.deepEqual(readdirSync(temporary), []);
  const flags = '--noEmit --strict --module node16 --target es2022';
  assert.equal(node(projectFile('node_modules/typescript/bin/tsc'), ...flags.split(' '), 'typed.mts', 'typed.cts'), '');
}
