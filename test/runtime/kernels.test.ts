import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { LineReader } from '../../src/formats/line-reader.ts';
import { boxedKey } from '../../src/runtime/boxed-keys.ts';
import { i32, kernels } from '../../src/runtime/heap.ts';
import { printDouble, printFloat, printLong } from '../../src/runtime/printing.ts';
import { bytesAt, resetScratch, scratch, sliceOfText, textAt } from '../../src/runtime/scratch.ts';
import { comparator } from '../../src/values/compare.ts';
import { Decimal } from '../../src/values/decimal.ts';
import { doubleText, floatText } from '../../src/values/float-text.ts';
import { toLong } from '../../src/values/long.ts';
import { seeded } from '../engine/support.ts';

const check = (arbitraries, predicate, numRuns = 5000) =>
  fc.assert(fc.property(...arbitraries, predicate).beforeEach(resetScratch), { seed: 1, numRuns });
const textOf = (characters, maxLength) => fc.string({ unit: fc.constantFrom(...characters), maxLength, size: 'max' });

test('a scan reads plain digits as JavaScript does, and nothing else', () => {
  check(
    [textOf('01234567890123456789012345.-e/:', 20)],
    (text) => {
      const bounds = [sliceOfText(text), scratch.end];
      const [int, long, double] = [
        kernels.scanInt(...bounds),
        kernels.scanLong(...bounds),
        kernels.scanDouble(...bounds),
      ];
      const isWhole = /^-?\d+$/.test(text);
      if (int !== -(2 ** 31) || (isWhole && text.length < 10)) assert.equal(int, isWhole && Number(text) + 0);
      if (!Number.isNaN(long) || (isWhole && text.length < 16)) assert.equal(long, isWhole && Number(text) + 0);
      const isDecimal = /^-?(\d+\.?\d*|\.\d+)$/.test(text);
      if (!Number.isNaN(double) || (isDecimal && text.length < 16)) assert.equal(double, isDecimal && Number(text));
    },
    30_000,
  );
});

test('the quick ways to print numbers agree with the general ones', () => {
  const printed = (print, value) => textAt(scratch.top, print(scratch.top, value));
  const short = fc
    .tuple(fc.integer(), fc.nat(31), fc.nat(10))
    .map(([digits, shift, scale]) => (digits >> shift) / 10 ** scale);
  check(
    [fc.oneof(short, fc.double()), fc.maxSafeInteger()],
    (value, whole) => {
      assert.equal(printed(printDouble, value), doubleText(value));
      assert.equal(printed(printFloat, Math.fround(value)), floatText(Math.fround(value)));
      assert.equal(printed(printLong, whole), String(whole));
    },
    30_000,
  );
});

test('doubles with all their digits are read and printed exactly', () => {
  const random = seeded(11);
  let quick = 0;
  for (let count = 0; count < 200_000; count++) {
    resetScratch();
    const value = (random(2 ** 32) + random(2 ** 21) / 2 ** 21) / 10 ** (2 + random(11));
    assert.equal(textAt(scratch.top, printDouble(scratch.top, value)), doubleText(value));
    const text = value.toPrecision(16 + random(4));
    const read = kernels.scanDouble(sliceOfText(text), scratch.end);
    if (!Number.isNaN(read)) assert.equal(read, Number(text));
    quick += Number(!Number.isNaN(read) && kernels.putDouble(scratch.top, value) > 0);
  }
  assert.ok(quick > 150_000);
});

const KEY_VALUES = {
  int: fc.integer(),
  long: fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(toLong),
  double: fc.double(),
  chararray: textOf(['\0', '\x01', '\x02', 'a', 'é', '～', '😀'], 20),
  bigdecimal: fc
    .tuple(fc.bigInt({ min: -1200n, max: 1200n }), fc.integer({ min: -2, max: 2 }))
    .map((parts) => new Decimal(...parts)),
};

for (const [kind, values] of Object.entries(KEY_VALUES)) {
  test(`keys of ${kind} sort as their values do`, () => {
    const key = (value) => bytesAt(boxedKey(value, { kind }, 1), scratch.end);
    check([fc.option(values), fc.option(values)], (left, right) => {
      assert.equal(Buffer.compare(key(left), key(right)), Math.sign(comparator({ kind })(left, right)));
    });
  });
}

test('however a file is split, each line is read once, with its fields', () => {
  let bytes = Buffer.alloc(0);
  const files = {
    open: () => ({
      read: (into, offset, length, position) => bytes.copy(into, offset, position, position + length),
      close() {},
    }),
  };
  const reader = new LineReader(','.charCodeAt(0), { files, report() {} });
  check(
    [textOf('ab,,\n\ré', 200), fc.constantFrom(1, 1, 1, 1, 3000), fc.array(fc.nat(), { maxLength: 4 })],
    (piece, times, cuts) => {
      const text = piece.repeat(times);
      bytes = Buffer.from(text);
      const ends = [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
      reader.open(ends.map((end, index) => ({ path: 'file', start: ends[index - 1] ?? 0, end, size: bytes.length })));
      const lines = [];
      while (reader.next()) {
        for (let row = reader.firstRow; row < reader.endRow; row++) {
          const fields = [];
          for (let mark = i32[row]; mark < i32[row + 1]; mark++) fields.push(textAt(i32[mark] + 1, i32[mark + 1]));
          lines.push(fields.join('|'));
        }
      }
      const expected = text.replaceAll(',', '|').split(/\r\n|\r|\n/);
      assert.deepEqual(lines, expected.at(-1) === '' ? expected.slice(0, -1) : expected);
    },
    300,
  );
});
