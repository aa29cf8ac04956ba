import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rowsOf, SETTINGS, seeded, table } from './support.ts';

const CONDITIONS = [
  'a::x < b::x',
  'a::x >= b::x AND a::x <= b::y',
  'b::x > a::x AND b::x < a::y',
  'a::x <= b::y AND b::x <= a::y',
  'a::x < b::x AND a::y < b::y',
  'a::x == b::x AND a::y > b::y',
  'ABS(a::x - b::x) <= 3',
  'a::x - b::x < 4 AND a::x - b::x >= -2',
  'a::x - b::x > 60',
  'a::x >= b::x AND 5 > a::x - b::x',
];
const ODD_VALUES = {
  int: ['', 2147483647, -2147483647, 2147483646],
  long: ['', '9223372036854775807', '-9223372036854775807', '9007199254740993'],
  double: ['', 'NaN', 'Infinity', '-Infinity', '-0.0', 0, 0.1, 3.1],
  chararray: ['', '😀', '～', 'é'],
};

for (const [type, odd] of Object.entries(ODD_VALUES)) {
  test(`a range join of ${type} gives what CROSS and FILTER give`, async () => {
    const random = seeded(type.length);
    const value = () => (random(8) === 0 ? odd[random(odd.length)] : random(80) - 40);
    const side = () => table(Array.from({ length: 90 }, () => [value(), value()]));
    const files = { a: side(), b: side() };
    for (const condition of CONDITIONS.filter((one) => type !== 'chararray' || !one.includes('-'))) {
      const script = `a = LOAD 'a' AS (x:${type}, y:${type}); b = LOAD 'b' AS (x:${type}, y:${type});
        c = CROSS a, b; f = FILTER c BY ${condition}; DUMP f;`;
      const expected = (await rowsOf(script, files, {}, ['-optimizer_off', 'All'])).sort();
      assert.ok(expected.length > 0, condition);
      for (const resources of Object.values(SETTINGS)) {
        assert.deepEqual((await rowsOf(script, files, resources)).sort(), expected, condition);
      }
    }
  });
}
