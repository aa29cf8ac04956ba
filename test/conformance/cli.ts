// `npm run cases -- [REGEXP] [--tiny] [--quiet] [--master URL]` runs the matching cases from source.

import { tmpdir } from 'node:os';
import { parseArgs } from 'node:util';
import { Application } from '../../src/engines/spark/application.ts';
import { buildBundle } from '../../tools/build/bundle.ts';
import { buildKernels } from '../../tools/build/kernels.ts';
import { type Case, normalize, type Run } from './cases.mjs';
import { CASES, fileOf } from './catalog.ts';
import { type Pass, runCase } from './in-process.ts';

const SHOWN_LINES = 6;
const SHOWN_WIDTH = 200;

function show(label: string, lines: readonly string[]): void {
  for (const line of lines.slice(0, SHOWN_LINES)) console.log(`  ${label} ${line.slice(0, SHOWN_WIDTH)}`);
  if (lines.length > SHOWN_LINES) console.log(`  ${label} ... and ${lines.length - SHOWN_LINES} more`);
}

/** The lines that only one side has. */
function showDifferences({ sections, flags }: Case, run: Run): void {
  const linesOf = (text: string): string[] => normalize(Buffer.from(text, 'latin1').toString(), flags);
  for (const { kind, target, text } of sections) {
    if (kind !== 'stdout' && kind !== 'stored') continue;
    const expected = linesOf(text);
    const actual = linesOf(kind === 'stdout' ? run.stdout : (run.stored.get(target) ?? ''));
    const missing = expected.filter((line) => !actual.includes(line));
    const surplus = actual.filter((line) => !expected.includes(line));
    show('expected', missing);
    show('actual  ', surplus);
  }
}

async function passes(testCase: Case, pass: Pass, isQuiet: boolean): Promise<boolean> {
  try {
    const { run, problem } = await runCase(testCase, pass, spark);
    if (problem === undefined) return true;
    console.log(`FAIL ${testCase.id}: ${problem.split('\n')[0].slice(0, SHOWN_WIDTH)}`);
    if (isQuiet) return false;
    if (run.status === 0) showDifferences(testCase, run);
    else show('|', run.stderr.trim().split('\n').slice(1));
  } catch (error) {
    console.log(`FAIL ${testCase.id}: threw`, isQuiet ? String(error) : error);
  }
  return false;
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    master: { type: 'string' },
    tiny: { type: 'boolean', default: false },
    quiet: { type: 'boolean', default: false },
  },
});
const spark = options.master ? new Application({ master: options.master, cwd: tmpdir(), env: process.env }) : undefined;
const pattern = new RegExp(positionals.join('|'));
const chosen = CASES.filter(({ id }) => pattern.test(id));

buildKernels();
// Worker threads start from the bundle.
await buildBundle();

const passed = new Set<Case>();
for (const testCase of chosen) {
  if (await passes(testCase, options.tiny ? 'tiny' : 'plain', options.quiet)) passed.add(testCase);
}
await spark?.stop();
for (const file of new Set(chosen.map(fileOf))) {
  const cases = chosen.filter((testCase) => fileOf(testCase) === file);
  const count = cases.filter((testCase) => passed.has(testCase)).length;
  console.log(`${file.padEnd(16)}${count}/${cases.length}`);
}
console.log(`${passed.size} passed, ${chosen.length - passed.size} failed`);
process.exitCode = passed.size > 0 && passed.size === chosen.length ? 0 : 1;
