import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { bigArithmetic, negator } from '../../src/values/arithmetic.ts';
import { Decimal, type RoundingMode } from '../../src/values/decimal.ts';
import { doubleText, floatText } from '../../src/values/float-text.ts';
import { addLong, divideLong, multiplyLong, remainderLong, subtractLong, toLong } from '../../src/values/long.ts';
import { parseFloat32 } from '../../src/values/parse-number.ts';

test('long arithmetic is that of 64-bit integers', () => {
  const long = fc.oneof(...[3n, 2n ** 32n, 2n ** 53n, 2n ** 63n].map((size) => fc.bigInt(-size, size - 1n)));
  fc.assert(
    fc.property(long, long, (a, b) => {
      const [x, y] = [toLong(a), toLong(b)];
      assert.equal(addLong(x, y), toLong(a + b));
      assert.equal(subtractLong(x, y), toLong(a - b));
      assert.equal(multiplyLong(x, y), toLong(a * b));
      assert.equal(divideLong(x, y), b === 0n ? null : toLong(a / b));
      assert.equal(remainderLong(x, y), b === 0n ? null : toLong(a % b));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('the lowest int and long are their own negatives', () => {
  assert.equal(negator('int')(-(2 ** 31)), -(2 ** 31));
  assert.equal(negator('long')(-(2n ** 63n)), -(2n ** 63n));
});

test('doubles and floats print as in Java 8', () => {
  const doubles = [100, 0.001, 0.0001, 1e7, -1e21, -0, 5e-324, 2e23, 2 ** -44, Number.NaN];
  assert.equal(
    doubles.map(doubleText).join(' '),
    '100.0 0.001 1.0E-4 1.0E7 -1.0E21 -0.0 4.9E-324 1.9999999999999998E23 5.6843418860808015E-14 NaN',
  );
  const floats = [0.1, 0.0009, 9999999, 123456789, 3e10, 1.4e-45].map(Math.fround);
  assert.equal(floats.map(floatText).join(' '), '0.1 9.0E-4 9999999.0 1.23456792E8 3.0000001E10 1.4E-45');
});

test('printed doubles and floats read back the same', () => {
  const options = { seed: 1, numRuns: 2000 };
  fc.assert(
    fc.property(fc.double(), (value) => Object.is(Number(doubleText(value)), value)),
    options,
  );
  fc.assert(
    fc.property(fc.float(), (value) => Object.is(parseFloat32(floatText(value)), value)),
    options,
  );
});

test('decimal arithmetic keeps the scale', () => {
  const operators = ['+', '-', '*', '/'] as const;
  const results = operators.map((sign) =>
    bigArithmetic(sign, 'bigdecimal')(Decimal.parse('1.10'), Decimal.parse('2.200')),
  );
  assert.equal(results.join(' '), '3.300 -1.100 2.42000 0.5000000');
  assert.equal(bigArithmetic('/', 'bigdecimal')(Decimal.parse('1'), Decimal.parse('0.0')), null);
});

test('a biginteger modulus is never negative', () => assert.equal(bigArithmetic('%', 'biginteger')(-9n, 7n), 5n));

test('decimals round in each mode', () => {
  const expected: Record<RoundingMode, string> = {
    UP: '3 4 -3 -2',
    DOWN: '2 3 -2 -1',
    CEILING: '3 4 -2 -1',
    FLOOR: '2 3 -3 -2',
    HALF_UP: '3 4 -3 -1',
    HALF_DOWN: '2 3 -2 -1',
    HALF_EVEN: '2 4 -2 -1',
  };
  for (const [mode, text] of Object.entries(expected)) {
    const rounded = ['2.5', '3.5', '-2.5', '-1.1'].map((value) =>
      Decimal.parse(value)?.setScale(0, mode as RoundingMode),
    );
    assert.equal(rounded.join(' '), text, mode);
  }
});
