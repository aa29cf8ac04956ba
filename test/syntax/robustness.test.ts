import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { render } from '../../src/diagnostics/render.ts';
import { MAX_NESTING } from '../../src/syntax/limits.ts';
import { argsOf, type Case } from '../conformance/cases.mjs';
import { CASES } from '../conformance/catalog.ts';
import { expression, firstError, read, statements } from './support.ts';

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

function errorsOf(testCase: Case): string[] {
  const args = argsOf(testCase);
  const after = (...flags: string[]): string[] => args.filter((_, index) => flags.includes(args[index - 1] ?? ''));
  const files = testCase.sections.filter(({ kind }) => kind === 'file').map(({ target, text }) => [target, text]);
  const options = { params: after('-p', '-param'), paramFiles: after('-m', '-param_file') };
  return read(testCase.script, options, Object.fromEntries(files)).errors.map((error) => render(error));
}

test('every conformance script that should run parses', () => {
  const runnable = CASES.filter(({ sections }) => sections.every(({ kind }) => kind !== 'fails'));
  assert.ok(runnable.length > 500);
  assert.deepEqual(runnable.flatMap(errorsOf), []);
});

test('a damaged script gives diagnostics inside its text, and nothing is thrown', () => {
  const fragment = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 3 }),
    fc.constantFrom(...'\'"`(){}[];,.#$\\=:?@*-\n', '/*', '..', '%declare ', ' AS ', 'DEFINE m(', '1e', '$x'),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), fragment), { minLength: 1, maxLength: 4 });
  const property = fc.property(fc.constantFrom(...CASES), edits, ({ script }, changes) => {
    let text = script;
    for (const [position, removed, inserted] of changes) {
      const at = position % (text.length + 1);
      text = text.slice(0, at) + inserted + text.slice(at + removed);
    }
    for (const error of read(text).errors) {
      const { start, end } = error.span ?? assert.fail('no span');
      assert.ok(start >= 0 && start <= end && end <= text.length);
      assert.match(render(error), /\^/);
    }
  });
  fc.assert(property, { seed: 18, numRuns: 5000 });
});

test('long scripts and long OR chains parse', () => {
  assert.equal(statements(`%default n 1\n${lines(20_000, (i) => `a${i} = LIMIT a $n;`)}`).length, 20_000);
  const chain = expression(`${lines(50_000, (i) => `x == ${i} OR`)} y`);
  assert.equal(chain.kind === 'or' && chain.operands.length, 50_001);
});

test('nesting up to the limit parses', () => {
  const depth = MAX_NESTING - 5;
  assert.equal(expression(`${'(a ? b : '.repeat(depth)}c${')'.repeat(depth)}`).kind, 'conditional');
  assert.equal(expression(`${'f('.repeat(depth)}c${')'.repeat(depth)}`).kind, 'call');
});

test('deeper nesting is refused', () => {
  for (const piece of ['(', '{', '[', "['k'#", 'f(', '- ', 'NOT ', '(int)', 'CASE ', 'x + ', 'x.']) {
    assert.equal(firstError(`b = FILTER a BY ${piece.repeat(20_000)}`).code, 'too-deep', piece);
  }
  for (const piece of ['(', '[', '{(']) {
    assert.equal(firstError(`b = LOAD 'x' AS ${piece.repeat(20_000)}`).code, 'too-deep', piece);
  }
  for (const piece of ['(', 'DISTINCT (', "NATIVE 'j' STORE (", 'GROUP (']) {
    assert.equal(firstError(`b = ${piece.repeat(20_000)}`).code, 'too-deep', piece);
  }
});

test('parameters and macros that double at each step are refused', () => {
  assert.equal(firstError(`%declare a x\n${lines(60, () => "%declare a '$a$a'")}`).code, 'expansion-too-large');
  const macros = lines(40, (i) => `DEFINE m${i + 1}() RETURNS void { m${i}(); m${i}(); };`);
  assert.equal(firstError(`DEFINE m0() RETURNS void {}; ${macros} m40();`).code, 'expansion-too-large');
});
