import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { PigError } from '../../src/diagnostics/diagnostic.ts';
import type { TaskContext } from '../../src/functions/definition.ts';
import { bindFunction } from '../../src/functions/table.ts';
import type { Argument } from '../../src/values/signature.ts';
import { bagOf, CHARARRAY, INT, LONG, unnamedTuple } from '../../src/values/types.ts';
import { Bag, type Tuple, type Value } from '../../src/values/value.ts';

const EVALUATION = 'org.apache.pig.piggybank.evaluation';
const LONGS: Argument = { type: bagOf(unnamedTuple([LONG])) };
const context: TaskContext = {
  properties: new Map(),
  startedAt: 0,
  taskId: 0,
  random: () => 0,
  readFiles: () => [],
  warn: (message) => assert.fail(message),
};

function create(name: string, args: readonly Argument[]): (...values: Value[]) => Bag {
  const binding = bindFunction({ name: `${EVALUATION}.${name}`, options: ['long'], args });
  return binding.create(context) as (...values: Value[]) => Bag;
}

function over(bag: Bag, name: string, ...numbers: number[]): Bag {
  const args = [LONGS, { type: CHARARRAY, literal: name }, ...numbers.map(() => ({ type: INT }))];
  return create('Over', args)(bag, name, ...numbers);
}

/** The numbers from 0, and how many tuples have been read. */
function countedBag(size: number): { bag: Bag; reads: () => number } {
  let reads = 0;
  function* tuples(): Iterator<Tuple> {
    for (let row = 0; row < size; row++) {
      reads++;
      yield [row];
    }
  }
  return { bag: new Bag({ [Symbol.iterator]: tuples }, size), reads: () => reads };
}

type Window = readonly (number | null)[];

function ofPresent(reduce: (values: number[]) => number): (window: Window) => Value {
  return (window) => {
    const present = window.filter((value) => value !== null);
    return present.length === 0 ? null : reduce(present);
  };
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b);
const DEFINITIONS: Record<string, (window: Window) => Value> = {
  count: (window) => window.filter((value) => value !== null).length,
  'sum(long)': ofPresent(sum),
  'avg(long)': ofPresent((values) => sum(values) / values.length),
  'min(long)': ofPresent((values) => Math.min(...values)),
  'max(long)': ofPresent((values) => Math.max(...values)),
  first_value: (window) => window[0] ?? null,
  last_value: (window) => window.at(-1) ?? null,
};

for (const [name, define] of Object.entries(DEFINITIONS)) {
  test(`Over's ${name} agrees with its definition in every frame`, () => {
    const column = fc.array(fc.option(fc.integer({ min: -99, max: 99 })), { maxLength: 200, size: 'max' });
    const reach = fc.oneof(fc.integer({ min: -4, max: 3 }), fc.integer({ min: -90, max: 90 }));
    const property = fc.property(column, reach, reach, (values, before, after) => {
      const expected = values.map((_value, row) => [
        define(values.filter((_, at) => (before === -1 || at >= row - before) && (after === -1 || at <= row + after))),
      ]);
      assert.deepEqual([...over(Bag.of(values.map((value) => [value])), name, before, after)], expected);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
}

test('Over reads a large bag once, and only when its result is read', () => {
  const size = 20_000;
  const total = (size * (size - 1)) / 2;
  const calls: [string, number[], number][] = [
    ['sum(long)', [], total],
    ['sum(long)', [-1, -1], total],
    ['sum(long)', [0, -1], size - 1],
    ['min(long)', [5000, 0], size - 5001],
    ['lag', [-1, -1, 3], size - 4],
    ['rank', [-1, -1, 0], size],
  ];
  for (const [name, numbers, last] of calls) {
    const { bag, reads } = countedBag(size);
    const result = over(bag, name, ...numbers);
    assert.equal(reads(), 0);
    assert.deepEqual([...result].at(-1), [last]);
    assert.ok(reads() <= size, name);
  }
});

test('a large stitched bag can be read twice', () => {
  const { bag } = countedBag(20_000);
  const stitched = create('Stitch', [LONGS, LONGS])(bag, over(bag, 'lead'));
  const expected = Array.from(bag, (_tuple, row) => [row, row + 1 < bag.size ? row + 1 : null]);
  assert.deepEqual([...stitched], expected);
  assert.deepEqual([...stitched], expected);
});

test('Over explains a wrong call', () => {
  const { bag } = countedBag(2);
  const refusal = (code: string, hint: RegExp) => (error: unknown) =>
    error instanceof PigError && error.diagnostic.code === code && hint.test(error.diagnostic.hint ?? '');
  assert.throws(() => over(bag, 'rownumber'), refusal('unknown-function', /row_number/));
  assert.throws(() => over(bag, 'rank'), refusal('wrong-arguments', /'rank', -1, -1, 0/));
  assert.throws(() => over(bag, 'rank', -1, -1, 1), refusal('wrong-arguments', /'rank'/));
  assert.throws(() => over(bag, 'ntile', -1, -1), refusal('wrong-arguments', /'ntile', -1, -1, 4/));
});
