import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { failureOf, newFolder, open } from './support.ts';

const SCHEMA = `b: boolean, i: int, l: long, f: float, d: double, s: chararray, raw: bytearray, big: biginteger,
  money: bigdecimal, at: datetime, t: (x: int, y: chararray), items: {(n: long)}, m: map[double]`;

test('values of every type come back as they went in, also through a sort', async (context) => {
  const text = fc.string({ unit: 'binary' });
  const long = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map((n) => (Number.isSafeInteger(Number(n)) ? Number(n) : n));
  const fields = {
    b: fc.boolean(),
    i: fc.integer(),
    l: long,
    f: fc.float(),
    d: fc.double(),
    s: text,
    raw: fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    big: fc.bigInt(),
    money: fc.nat().map((n) => `${n}.50`),
    at: fc.date({ noInvalidDate: true }),
    t: fc.tuple(fc.integer(), text).map(([x, y]) => ({ x, y })),
    items: fc.array(long.map((n) => ({ n }))),
    m: fc.array(fc.tuple(fc.oneof(text, fc.constant('__proto__')), fc.double())).map(Object.fromEntries),
  };
  const row = fc.record(Object.fromEntries(Object.entries(fields).map(([key, one]) => [key, fc.option<unknown>(one)])));
  const rows = fc.sample(row, { seed: 1, numRuns: 300 }).map((values, id) => ({ id, ...values }));
  const pig = open(context);
  await pig.supply('a', `id: int, ${SCHEMA}`, rows);
  await pig.run('sorted = ORDER a BY id;');
  assert.deepEqual(await pig.collect('a'), rows);
  assert.deepEqual(await pig.collect('sorted'), rows);
});

test('a field with no type keeps the type of its value', async (context) => {
  const pig = open(context);
  const rows = [1, 2 ** 40, 0.5, 2n ** 70n, 'x', true, new Date(5), [1, ['a']], { k: 1.5 }].map((v) => ({ v }));
  await pig.supply('a', 'v', rows);
  assert.deepEqual(await pig.collect('a'), rows);
});

test('a datetime given as text keeps its offset', async (context) => {
  const pig = open(context);
  await pig.supply('a', 'at: datetime', [['2020-01-02T03:04:05+05:30']]);
  assert.equal((await pig.run('DUMP a;')).output, '(2020-01-02T03:04:05.000+05:30)\n');
});

test('rows are keyed by short names, whole names where those clash, and positions', async (context) => {
  const pig = open(context);
  await pig.supply('a', 'k: int, x: int', [{ k: 1, x: 2, ignored: 0 }]);
  await pig.supply('b', 'k: int, constructor: int', [{ k: 1 }]);
  await pig.run('j = JOIN a BY k, b BY k; g = GROUP a BY k; c = FOREACH g GENERATE group, COUNT(a), a;');
  assert.deepEqual(await pig.collect('j'), [{ 'a::k': 1, x: 2, 'b::k': 1, constructor: null }]);
  assert.deepEqual(await pig.collect('c', { tuples: 'arrays' }), [[1, 1, [[1, 2]]]]);
  assert.deepEqual(await pig.schema('c'), [
    { name: 'group', type: 'int' },
    { name: '$1', type: 'long' },
    { name: 'a', type: '{(k: int,x: int)}' },
  ]);
});

test('a relation with no schema gives bytes, or text if asked', async (context) => {
  const cwd = newFolder();
  writeFileSync(join(cwd, 'in'), 'a\tb\nc\n');
  const pig = open(context, { cwd });
  await pig.run("a = LOAD 'in'; b = FOREACH a GENERATE 1.5, 2L, *;");
  assert.equal(await pig.schema('a'), undefined);
  assert.deepEqual((await pig.collect('a'))[1], { $0: Buffer.from('c') });
  assert.deepEqual(await pig.collect('b', { tuples: 'arrays', bytes: 'text' }), [
    [1.5, 2, 'a', 'b'],
    [1.5, 2, 'c'],
  ]);
});

test('a bad value is refused with its row and field', async (context) => {
  const pig = open(context);
  const cycle: unknown[] = [];
  cycle.push(cycle);
  const cases: [string, unknown, RegExp][] = [
    ['n: int', ['7'], /row 2 of a, field n: expected an int .*, but got '7'/],
    ['n: int', [2 ** 31], /field n: expected an int/],
    ['n: long', [2 ** 53], /field n: expected a long/],
    ['at: datetime', [new Date(Number.NaN)], /field at: expected a datetime/],
    ['b: {(m: map[int])}', [[{ m: {} }, { m: { k: 0.5 } }]], /field b\[1\]\.m#'k': expected an int/],
    ['n: int', [1, 2], /row 2 of a: expected a tuple \(an array of length 1/],
    ['n: int', { N: 1 }, /an object with n\), but got \{ N: 1 \}/],
    ['n: int', null, /row 2 of a: expected an array or an object/],
    ['v', [cycle], /nested at most 100 deep/],
  ];
  for (const [schema, row, message] of cases) {
    const error = await failureOf(pig.supply('a', schema, [[null], row as object]));
    assert.equal(error.code, 'bad-value');
    assert.match(error.message, message);
  }
});

test('a function takes and gives plain values', async (context) => {
  const pig = open(context);
  pig.define('words', 'words: {(word: chararray)}', (text: string | null) => text?.split(' '));
  pig.define('longest', 'word: chararray, size: int', (words: { word: string }[] | null) => {
    const [first] = words?.sort((a, b) => b.word.length - a.word.length) ?? [];
    return first && { word: first.word, size: first.word.length };
  });
  await pig.supply('a', 'line: chararray', [['a pig flew'], [null]]);
  await pig.run('b = FOREACH a GENERATE longest(words(line)) AS best;');
  assert.deepEqual(await pig.collect('b'), [{ best: { word: 'flew', size: 4 } }, { best: null }]);
});

test("a function's failure shows its call and its place", async (context) => {
  const pig = open(context);
  const thrown = new RangeError('too small');
  const cases: [() => unknown, RegExp][] = [
    [() => assert.fail(thrown), /f\(7, 'x'\) threw RangeError: too small/],
    [() => 'seven', /the result of f\(7, 'x'\): expected an int/],
    [() => Promise.reject(new Error('late')), /returned a promise/],
  ];
  await pig.supply('a', 'n: int', [[7]]);
  for (const [index, [implementation, message]] of cases.entries()) {
    pig.define('f', 'int', implementation);
    await pig.run("\nb = FOREACH a GENERATE f(n, 'x');");
    const error = await failureOf(pig.collect('b'));
    assert.match(error.message, message);
    assert.deepEqual([error.diagnostics[0].line, error.diagnostics[0].column], [2, 24]);
    assert.equal(error.cause, index === 0 ? thrown : undefined);
  }
});
