import assert from 'node:assert/strict';
import { test } from 'node:test';
import { comparator, equality } from '../../src/values/compare.ts';
import { printer } from '../../src/values/print.ts';
import { BYTEARRAY, CHARARRAY, DOUBLE, type Type } from '../../src/values/types.ts';
import { Tagged, type Value } from '../../src/values/value.ts';
import { loaded, typeOf } from './support.ts';

function assertAscending(type: Type, values: readonly Value[]): void {
  const compare = comparator(type);
  for (const [i, a] of values.entries()) {
    for (const [j, b] of values.entries()) assert.equal(Math.sign(compare(a, b)), Math.sign(i - j), `${i} and ${j}`);
  }
}

test('doubles have a total order', () => assertAscending(DOUBLE, [null, -Infinity, -0, 0, 1, Infinity, Number.NaN]));

test('chararrays go by UTF-16 unit', () => assertAscending(CHARARRAY, ['', 'Z', 'a', '😀', '～']));

test('values of unknown type go by type first', () => {
  const tagged = [new Tagged('long', 2), new Tagged('float', 2.5), new Tagged('double', 1.5)];
  assertAscending(BYTEARRAY, [null, true, 7, 10, ...tagged, Buffer.from('z'), Buffer.from('é'), 's', 1n, [9], [1, 1]]);
});

test('bags, maps, decimals and datetimes are equal by content', () => {
  const equal = (type: string, a: string, b: string): boolean =>
    equality(typeOf(type))(loaded(type, a), loaded(type, b));
  assert.ok(equal('{(a:int)}', '{(1),(2)}', '{(2),(1)}'));
  assert.ok(!equal('{(a:int)}', '{(1),(1),(2)}', '{(1),(2),(2)}'));
  assert.ok(equal('map[int]', '[a#1,b#2]', '[b#2,a#01]'));
  assert.ok(equal('bigdecimal', '1.0', '1.00'));
  assert.ok(equal('datetime', '2021-01-01T12Z', '2021-01-01T14+02'));
});

test("a map prints in the order of Java's hash table", () => {
  const map = loaded('map[]', '[m#two,k#1]');
  assert.equal(printer(typeOf('map[]'))(map), '[k#1,m#two]');
  assert.equal(printer(typeOf('map[]'), 'dump')(map), '[m#two,k#1]');
});
