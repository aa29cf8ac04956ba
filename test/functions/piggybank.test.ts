import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import {
  AS_DOUBLE,
  AS_FLOAT,
  ieeeRemainder,
  nextAfter,
  rint,
  ulp,
} from '../../src/functions/piggybank/floating-point.ts';
import { PIGGYBANK_SECTIONS } from '../../src/functions/piggybank/index.ts';

const SEEDED = { seed: 1 };

test('every piggybank function shows its forms, including those borrowed from a built-in', () => {
  for (const { functions } of PIGGYBANK_SECTIONS) {
    for (const [name, { forms }] of Object.entries(functions())) {
      assert.ok(forms.length > 0, name);
      for (const form of forms) assert.match(form, /^\(.*\) → (?!undefined)/, name);
    }
  }
});

test('the next number away from zero is one ulp away, and leads back', () => {
  const positive = { min: 0, noNaN: true };
  for (const [precision, numbers] of [
    [AS_DOUBLE, fc.double({ ...positive, max: 1e308 })],
    [AS_FLOAT, fc.float({ ...positive, max: 2 ** 127 })],
  ] as const) {
    const property = fc.property(numbers, (value) => {
      const next = nextAfter(value, Number.POSITIVE_INFINITY, precision);
      assert.equal(next - value, ulp(value, precision));
      assert.equal(nextAfter(next, -1, precision), value);
    });
    fc.assert(property, SEEDED);
  }
});

test('the IEEE remainder leaves the multiple that rint picks', () => {
  const property = fc.property(fc.integer({ min: -999, max: 999 }), fc.integer({ min: 1, max: 20 }), (x, y) => {
    assert.equal(ieeeRemainder(x, y) + 0, x - rint(x / y) * y + 0);
  });
  fc.assert(property, SEEDED);
});
