import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { PigError } from '../../src/diagnostics/diagnostic.ts';
import { matcherFor, replaceAll } from '../../src/functions/regex/index.ts';
import { bindFunction } from '../../src/functions/table.ts';
import { Decimal } from '../../src/values/decimal.ts';
import { BYTEARRAY, DOUBLE, INT, type Type } from '../../src/values/types.ts';
import { functionReference, REFERENCE_FILE } from '../../tools/function-reference.ts';
import { rowsOf, table } from '../engine/support.ts';

const SEEDED = { seed: 1, numRuns: 400 };

const bind = (name: string, ...types: Type[]): ReturnType<typeof bindFunction> =>
  bindFunction({ name, options: [], args: types.map((type) => ({ type })) });

const failsWith =
  (code: string, text: RegExp) =>
  (error: unknown): boolean =>
    error instanceof PigError &&
    error.diagnostic.code === code &&
    text.test(`${error.message} ${error.diagnostic.hint}`);

test('docs/functions.md is up to date: run `npm run docs`', () => {
  assert.equal(readFileSync(REFERENCE_FILE, 'utf8'), functionReference());
});

test('an unknown name gets a message that fits it', () => {
  assert.throws(() => bind('com.example.Score'), failsWith('unknown-function', /REGISTER the jar/));
  assert.throws(() => bind('UPER'), failsWith('unknown-function', /'UPPER'/));
  assert.throws(() => bind('Reverse'), failsWith('unknown-function', /piggybank\.evaluation\.string\.Reverse/));
});

test('an untyped argument counts as a double where the forms are numeric, and is refused where they differ more', () => {
  assert.deepEqual(bind('ABS', BYTEARRAY).takes, [DOUBLE]);
  assert.deepEqual(bind('ROUND_TO', BYTEARRAY, INT).takes, [DOUBLE, INT]);
  assert.throws(() => bind('ToDate', BYTEARRAY), PigError);
});

test('a text that is too long for a pattern gives a PigError', () => {
  const text = 'ab'.repeat(10_000_000);
  assert.throws(() => matcherFor('((a)|(b))*c?', 'field')(text), failsWith('text-too-long', /20000000 characters/));
  assert.throws(() => replaceAll(text, '((a)|(b))*', ''), failsWith('text-too-long', /character class/));
});

test('the functions that work on bytes agree with those of JavaScript strings', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'aAbzZ@[`{ éÉßΩ'), minLength: 1, maxLength: 6 });
  const part = fc.constantFrom('a', 'é', 'ab', 'Z ');
  const rows = fc.sample(fc.tuple(word, part, fc.integer({ min: 0, max: 7 })), SEEDED);
  const calls =
    'UPPER(s), LOWER(s), TRIM(s), SUBSTRING(s, 1, n + 1), INDEXOF(s, p, n), LAST_INDEX_OF(s, p), STARTSWITH(s, p), ENDSWITH(s, p)';
  const script = `a = LOAD 'in' AS (s:chararray, p:chararray, n:int); r = FOREACH a GENERATE ${calls}; DUMP r;`;
  const expected = rows.map(
    ([s, p, n]) =>
      `(${[s.toUpperCase(), s.toLowerCase(), s.trim(), s.slice(1, n + 1), s.indexOf(p, n), s.lastIndexOf(p), s.startsWith(p), s.endsWith(p)]})`,
  );
  assert.deepEqual(await rowsOf(script, { in: table(rows) }), expected);
});

test('ROUND_TO agrees with decimal arithmetic, at ties too', async () => {
  const rows = fc.sample(
    fc.tuple(
      fc.integer().map((whole) => whole / 1000),
      fc.integer({ min: -2, max: 4 }),
    ),
    SEEDED,
  );
  const script = "a = LOAD 'in' AS (d:double, n:int); r = FOREACH a GENERATE ROUND_TO(d, n); DUMP r;";
  const actual = (await rowsOf(script, { in: table(rows) })).map((row) => Number(row.slice(1, -1)));
  const expected = rows.map(([value, digits]) =>
    Decimal.parse(String(value))?.setScale(digits, 'HALF_EVEN').toNumber(),
  );
  assert.deepEqual(actual, expected);
});
