import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { catalogWith } from '../../src/catalog.ts';
import { type Diagnostic, PigError } from '../../src/diagnostics/diagnostic.ts';
import { render } from '../../src/diagnostics/render.ts';
import { Binder } from '../../src/plan/bind/binder.ts';
import { withCallSite } from '../../src/syntax/macro-calls.ts';
import { Registry } from '../../src/udf/registry.ts';
import { CASES } from '../conformance/catalog.ts';
import { read } from '../syntax/support.ts';

const RUNS = Number(process.env.FUZZ_RUNS ?? 600);
const SEED = Number(process.env.FUZZ_SEED ?? 6);
const NOWHERE = '/no-such-folder';
const WORD = /'[^'\n]*'|\$?\w+/g;
const SCRIPTS = CASES.map(({ script }) => script).filter((script) => !/register|DBStorage|undefined/i.test(script));
const OPERANDS = "* $0 $99 null 1 -1 1.5 '' 'a' () {} [] {(1)} ['k'#1] group true $0.$0 $0#'k' ..$1".split(' ');
const WRAPPERS = [
  'FLATTEN',
  'SUM',
  'COUNT',
  'TOBAG',
  'SIZE',
  '-',
  '(int)',
  '(bag{})',
  '(tuple(int))',
  '(map[])',
  'NOT ',
];

/** Every diagnostic of a script, with no data read. */
async function check(text: string): Promise<Diagnostic[]> {
  const { statements, errors } = read(text);
  const binder = new Binder(catalogWith(new Registry({ cwd: '/', env: {}, properties: new Map() })));
  const found = [...errors];
  for (const statement of statements) {
    try {
      if (statement.kind === 'store') await binder.store(statement, NOWHERE);
      else if (statement.kind === 'dump') await binder.dump(statement.input, statement.span, NOWHERE);
      else if (statement.kind === 'describe') await binder.describe(statement.input, statement.nested, NOWHERE);
      else if (statement.kind === 'assign' || statement.kind === 'split' || statement.kind === 'defineFunction') {
        await binder.bind(statement, NOWHERE);
      }
    } catch (error) {
      if (!(error instanceof PigError)) throw error;
      found.push(...error.diagnostics);
    }
  }
  return [...found, ...binder.takeWarnings(), ...binder.takeUnusedErrors()];
}

/** Changes whole words, so that most scripts still parse and reach the binder. */
function mutate(script: string, edits: readonly (readonly [number, number, number])[]): string {
  return edits.reduce((text, [place, kind, choice]) => {
    const words = [...text.matchAll(WORD)].filter(([word]) => !/^[A-Z]{2,}$/.test(word));
    if (words.length === 0) return text;
    const { 0: word, index } = words[place % words.length];
    const replacements = [
      words[choice % words.length][0],
      OPERANDS[choice % OPERANDS.length],
      `${WRAPPERS[choice % WRAPPERS.length]}(${word})`,
    ];
    return text.slice(0, index) + replacements[kind] + text.slice(index + word.length);
  }, script);
}

test('a script with changed words gives diagnostics that render, and nothing else is thrown', async () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.nat()), { minLength: 1, maxLength: 2 });
  const scripts = fc.tuple(fc.constantFrom(...SCRIPTS), edits).map(([script, changes]) => mutate(script, changes));
  const codes = new Set<string>();
  const property = fc.asyncProperty(fc.noBias(scripts), async (text) => {
    for (const diagnostic of await check(text)) {
      codes.add(diagnostic.code);
      const { start = 0, end = 0 } = diagnostic.span ?? {};
      assert.ok(start >= 0 && start <= end && end <= text.length);
      assert.doesNotMatch(render(withCallSite(diagnostic)), /\[object |\bundefined(?!-)/);
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS });
  assert.ok(codes.has('type-mismatch') && codes.has('unknown-field'), 'the scripts must reach the binder');
});
