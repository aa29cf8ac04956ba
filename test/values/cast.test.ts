import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { caster } from '../../src/values/cast.ts';
import { canCast, castResult, isIdentityCast } from '../../src/values/cast-rules.ts';
import { toDynamic } from '../../src/values/dynamic.ts';
import { parseDouble } from '../../src/values/parse-number.ts';
import { printer } from '../../src/values/print.ts';
import { BYTEARRAY, CHARARRAY, DOUBLE, mapOf, TEXT_BYTES } from '../../src/values/types.ts';
import { Bag, Tagged, type Value } from '../../src/values/value.ts';
import { loaded, typeOf } from './support.ts';

const FROM_BYTES: readonly (readonly [string, string, string])[] = [
  ['int', ' 1', '1'],
  ['int', '-1.9', '-1'],
  ['int', '1e3', '1000'],
  ['int', '1L', ''],
  ['int', '2147483648', ''],
  ['int', 'NaN', ''],
  ['long', '1L', '1'],
  ['long', '9223372036854775808', '9223372036854775807'],
  ['long', '+9007199254740993', '9007199254740992'],
  ['float', '16777217.00000000000000001', '1.6777218E7'],
  ['double', '0x1.8p1', '3.0'],
  ['double', '-0', '-0.0'],
  ['double', '1_0', ''],
  ['boolean', 'tRuE', 'true'],
  ['biginteger', '+007', '7'],
  ['bigdecimal', '0.00000012', '1.2E-7'],
  ['bigdecimal', '1e999999999', ''],
  ['(a:int, b:chararray)', 'junk(1,x,y)junk', '(1,x,y)'],
  ['(a:int, b:chararray)', '(1)', ''],
  ['()', '(1,(2,3),{(4)})', '(1,(2,3),{(4)})'],
  ['{(a:int, b:chararray)}', '{(1),(2,b)}', '{(,(2,b)}'],
  ['{(a:int, b:chararray)}', '{1,a}', '{}'],
  ['map[]', '[b#(1,2),a#]', '[a#,b#(1,2)]'],
  ['map[]', '[a#1,]', ''],
  ['map[{(v:double)}]', '[q#{(1),(2.5)}]', '[q#{(1.0),(2.5)}]'],
];

for (const [type, text, expected] of FROM_BYTES) {
  test(`the bytes '${text}' as ${type}`, () => assert.equal(printer(typeOf(type))(loaded(type, text)), expected));
}

const BETWEEN_TYPES: readonly (readonly [string, string, string, string])[] = [
  ['chararray', '2147483648', 'int', '2147483647'],
  ['chararray', 'NaN', 'long', '0'],
  ['chararray', '+9007199254740993', 'long', '9007199254740993'],
  ['long', '4294967297', 'int', '1'],
  ['float', '0.1', 'bigdecimal', '0.10000000149011612'],
  ['double', '1e19', 'bigdecimal', '1.0E+19'],
  ['double', '1e19', 'biginteger', '9223372036854775807'],
  ['biginteger', '18446744073709551617', 'long', '1'],
  ['bigdecimal', '0.00', 'boolean', 'false'],
  ['boolean', 'true', 'double', '1.0'],
  ['(a:int, b:chararray)', '(1,x)', '(a:double, b:int)', '(1.0,)'],
  ['(a:int, b:chararray)', '(1,x)', '(a:int)', ''],
  ['{(a:double)}', '{(1.5)}', '{(a:long)}', '{(1)}'],
  ['map[float]', '[k#0.1]', 'map[chararray]', '[k#0.1]'],
];

for (const [from, text, to, expected] of BETWEEN_TYPES) {
  test(`${from} ${text} as ${to}, whether its type is declared or carried`, () => {
    const value = loaded(from, text);
    const print = printer(typeOf(to));
    assert.equal(print(caster(typeOf(from), typeOf(to))(value)), expected);
    assert.equal(print(caster(BYTEARRAY, typeOf(to))(toDynamic(typeOf(from))(value))), expected);
  });
}

test('the quick reading of plain digits agrees with the full one', () => {
  const text = fc.stringMatching(/^-?[0-9.]{0,17}$/);
  fc.assert(
    fc.property(text, (digits) => Object.is(loaded('double', digits), parseDouble(digits))),
    { seed: 1, numRuns: 2000 },
  );
});

test('deep brackets in the data do not deepen the stack', () => {
  const nest = '('.repeat(200_000) + ')'.repeat(200_000);
  assert.equal(printer(typeOf('()'))(loaded('()', nest)), nest);
});

test('text in shared memory is decoded, with its byte order mark', () => {
  const text = '\ufeffa text that is not short';
  const bytes = new Uint8Array(new SharedArrayBuffer(Buffer.byteLength(text)));
  bytes.set(Buffer.from(text));
  assert.equal(caster(TEXT_BYTES, CHARARRAY)(bytes), text);
});

test('a large bag is converted each time it is read', () => {
  const bag = Bag.of(Array.from({ length: 5000 }, (_, index): Value[] => [index]));
  const dynamic = toDynamic(typeOf('{(a:long)}'))(bag) as Bag;
  assert.equal([...dynamic].length, 5000);
  assert.deepEqual([...dynamic][7], [new Tagged('long', 7)]);
});

test('a script may cast only as in Pig', () => {
  assert.ok(canCast(BYTEARRAY, typeOf('datetime')));
  assert.ok(canCast(typeOf('(a:int, b:int)'), typeOf('(a:chararray)')));
  assert.ok(!canCast(CHARARRAY, typeOf('datetime')));
  assert.ok(!canCast(DOUBLE, BYTEARRAY));
  assert.ok(!canCast(typeOf('(a:int)'), typeOf('(a:int, b:int)')));
});

test('only what is cut from text bytes is guaranteed to be text bytes', () => {
  assert.deepEqual(castResult(TEXT_BYTES, mapOf(BYTEARRAY)), mapOf(TEXT_BYTES));
  assert.deepEqual(castResult(BYTEARRAY, mapOf(TEXT_BYTES)), mapOf(BYTEARRAY));
});

test('a cast to an untyped form is no change unless a number needs a tag', () => {
  assert.ok(isIdentityCast(typeOf('(a:int, b:chararray)'), typeOf('()')));
  assert.ok(!isIdentityCast(typeOf('{(a:long)}'), BYTEARRAY));
});
