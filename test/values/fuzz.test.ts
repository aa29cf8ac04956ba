import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { PigError } from '../../src/diagnostics/diagnostic.ts';
import { caster } from '../../src/values/cast.ts';
import { printer } from '../../src/values/print.ts';
import { parseSchema } from '../../src/values/schema-parser.ts';
import { CHARARRAY, TEXT_BYTES } from '../../src/values/types.ts';
import { typeOf } from './support.ts';

const OPTIONS = { seed: Number(process.env.FUZZ_SEED ?? 6), numRuns: Number(process.env.FUZZ_RUNS ?? 1500) };
const SCALARS = 'int long float double boolean biginteger bigdecimal datetime chararray'.split(' ').map(typeOf);
const NESTED = ['()', '{}', '[]', '(a:int, b:(c:datetime))', '{(a:bigdecimal, b:[long])}', '[{(a:float)}]'].map(typeOf);
const PIECES = [
  ...'()[]{},#-+.eE LfTZW:/019',
  ...'2024-02-29 T23:59:60 +99:99 e999999999 e-999999999 e2147483648 0x1p NaN Infinity true é 😀'.split(' '),
  '9'.repeat(25),
];

const textsOf = (pieces: readonly string[]): fc.Arbitrary<string> =>
  fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });

test('any bytes load as a value of each type or as null, and the value prints', () => {
  const bytes = fc.oneof(
    { weight: 5, arbitrary: textsOf(PIECES).map((text) => Buffer.from(text)) },
    { weight: 1, arbitrary: fc.uint8Array() },
  );
  const readers = [...SCALARS, ...NESTED].map((type) => ({ read: caster(TEXT_BYTES, type), print: printer(type) }));
  const property = fc.property(bytes, (field) => {
    for (const { read, print } of readers) {
      const value = read(field);
      assert.notEqual(value, undefined);
      if (value !== null) assert.ok(print(value).length < 1000);
    }
  });
  fc.assert(property, OPTIONS);
});

test('any chararray casts to a value of each simple type, or to null', () => {
  const casts = SCALARS.map((type) => caster(CHARARRAY, type));
  fc.assert(
    fc.property(textsOf(PIECES), (text) => casts.every((cast) => cast(text) !== undefined)),
    OPTIONS,
  );
});

test('long runs of one piece are read without deepening the stack', () => {
  for (const type of [...SCALARS, ...NESTED]) {
    const read = caster(TEXT_BYTES, type);
    for (const piece of ['(', '{(', '[a#', '1', ' ', '0.', ',']) {
      assert.notEqual(read(Buffer.from(`${piece.repeat(20_000)}x`)), undefined);
    }
  }
});

test('any text is a schema, or is refused with a message', () => {
  const parse = (text: string): void => {
    try {
      assert.ok(Array.isArray(parseSchema(text)));
    } catch (error) {
      if (!(error instanceof PigError)) throw error;
    }
  };
  fc.assert(fc.property(textsOf([...'()[]{},: a', 'int', 'bag', 'tuple', 'map', '::']), parse), OPTIONS);
  for (const piece of ['a:(', 'a:{(', 'a:[', '(']) parse(piece.repeat(20_000));
});
