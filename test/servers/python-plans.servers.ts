import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rowsOf, table } from '../engine/support.ts';
import { pythonRows, runPython, testInEachSetting } from './python-support.ts';

const NUMBERS = Array.from({ length: 3000 }, (_, index) => index);
const INPUT = table(NUMBERS.map((n) => [n, `k${n % 7}`]));
const LOAD = "a = LOAD 'in' AS (n:int, k:chararray);";
const FUNCTIONS = `
@outputSchema('v:int')
def seen(place, n):
    print('call', place, n)
    return n
@outputSchema('v:int')
def twice(n): return n * 2
@outputSchema('v:long')
def size(bag): return len(bag)
@outputSchema('b:{(v:int)}')
def both(n): return [n, n + 1]
@outputSchema('v:int')
def width(*fields): return len(fields)
@outputSchema('t:(x:int, y:int)')
def ragged(n): return tuple(range(n))
@outputSchema('v:int')
def misfit(n): return 'many' if n % 1000 == 0 else n
`;

const callsOf = (stderr: string): string[] => (stderr.match(/^call .*$/gm) ?? []).sort();
const calls = (place: string, keep: (n: number) => boolean): string[] =>
  NUMBERS.slice(0, 300)
    .filter(keep)
    .map((n) => `call ${place} ${n}`);
const FEW = table(NUMBERS.slice(0, 300).map((n) => [n, `k${n % 7}`]));

testInEachSetting('a call under a condition is made once for each row that meets it', async (resources) => {
  const script = `${LOAD}
    b = FOREACH a GENERATE n, (n % 2 == 0 ? f.seen('then', n) : f.seen('else', n)) AS x,
      (CASE WHEN n < 5 THEN 0 WHEN f.seen('when', n) < 9 THEN f.seen('case', n) ELSE 1 END) AS y,
      (CASE f.seen('subject', n) WHEN 1 THEN 1 WHEN 2 THEN 2 ELSE 3 END) AS z;
    c = FILTER b BY x + x + y + z > 0 AND (n < 20 OR f.seen('or', n) >= 0) AND (n > 280 AND f.seen('and', n) > 290);
    STORE c INTO 'out'; STORE b INTO 'other';`;
  const { stderr, rows } = await runPython(FUNCTIONS, script, FEW, resources);
  const expected = [
    calls('then', (n) => n % 2 === 0),
    calls('else', (n) => n % 2 === 1),
    calls('when', (n) => n >= 5),
    calls('case', (n) => n >= 5 && n < 9),
    calls('subject', () => true),
    calls('or', (n) => n >= 20),
    calls('and', (n) => n > 280),
  ];
  assert.equal(rows.length, 9, stderr);
  assert.deepEqual(callsOf(stderr), expected.flat().sort());
});

/** Each must give what it gives with the calls written in Pig Latin. */
const PLANS = {
  'nested calls': 'r = FOREACH a GENERATE f.twice(f.twice(n) + 1), k;',
  FILTER: 'r = FILTER a BY f.twice(n) % 3 == 0;',
  SPLIT: 'SPLIT a INTO x IF f.twice(n) < 100, y OTHERWISE; z = FILTER y BY n < 70; r = UNION x, z;',
  'GROUP key': 'g = GROUP a BY (f.twice(n) % 5, k); r = FOREACH g GENERATE FLATTEN(group), COUNT(a), f.size(a);',
  'JOIN keys': "b = LOAD 'in' AS (n:int, k); r = JOIN a BY f.twice(n) LEFT, b BY f.twice(n + 2000);",
  'COGROUP keys':
    "b = LOAD 'in' AS (n:int); g = COGROUP a BY f.twice(n), b BY n; r = FOREACH g GENERATE group, f.size(b);",
  'nested FOREACH': `g = GROUP a BY k; r = FOREACH g { x = FILTER a BY f.twice(n) > 50; y = FOREACH x GENERATE f.twice(n) AS d;
    o = ORDER y BY d DESC; l = LIMIT o 3; GENERATE group, SUM(y.d), l, f.size(x); };`,
  'a value of a block': 'r = FOREACH a { t = f.twice(n); GENERATE t, (t > 9 ? f.twice(t) : t) AS u; };',
  'a block under a filter': `g = GROUP a BY k; h = FILTER g BY f.size(a) > 428;
    r = FOREACH h { x = FOREACH a GENERATE FLATTEN(f.both(n)); d = DISTINCT x; GENERATE group, FLATTEN(d); };`,
  'keys of other joins': `b = FILTER a BY n < 99; j = JOIN a BY f.twice(n), b BY n USING 'replicated';
    r = JOIN j BY f.twice(a::n) FULL, b BY f.twice(n);`,
  'CUBE and CROSS': `b = FILTER a BY f.twice(n) < 9; x = CROSS a, b; y = FOREACH x GENERATE a::k AS k, f.twice(b::n) AS v;
    c = CUBE y BY CUBE(k); r = FOREACH c GENERATE group, SUM(cube.v);`,
  ASSERT: 'ASSERT a BY f.twice(n) >= 0; r = FOREACH a GENERATE n;',
  'around aggregates': 'g = GROUP a BY k; r = FOREACH g GENERATE group, f.twice(MAX(a.n));',
  FLATTEN: 'r = FOREACH a GENERATE FLATTEN(f.both(n)), f.twice(n);',
  'results through exchanges': `b = FOREACH a GENERATE f.twice(n % 50) AS v, k; c = FOREACH a GENERATE n AS v, k; u = UNION b, c;
    d = DISTINCT u; j = JOIN d BY v, a BY n; o = ORDER j BY v DESC, d::k; r = LIMIT o 3000;`,
  'RANK and a scalar': `g = GROUP a ALL; t = FOREACH g GENERATE f.size(a) AS c; b = FOREACH a GENERATE f.twice((int)t.c + n) AS v;
    r = RANK b BY v DESC;`,
  constants: 'r = FOREACH a GENERATE f.twice(4), n;',
};

const inline = (plan: string): string =>
  plan.replaceAll('f.size(', 'SIZE(').replace('f.both(n)', 'TOBAG(n, n + 1)').replaceAll('f.twice(', '2 * (');

for (const [name, plan] of Object.entries(PLANS)) {
  testInEachSetting(`calls in a plan: ${name}`, async (resources) => {
    const script = `${LOAD} ${plan} STORE r INTO 'out';`;
    const expected = await rowsOf(inline(script), { in: INPUT });
    assert.ok(expected.length > 0);
    assert.deepEqual((await pythonRows(FUNCTIONS, script, INPUT, resources)).sort(), expected.sort());
  });
}

testInEachSetting('* with no schema, and results of other widths', async (resources) => {
  const script = `a = LOAD 'in'; b = FOREACH a GENERATE f.width(*) AS w;
    r = FOREACH b GENERATE FLATTEN(f.ragged(w)), w; DUMP r;`;
  assert.deepEqual(await pythonRows(FUNCTIONS, script, 'a\na\tb\na\tb\tc\n', resources), [
    '(0,,1)',
    '(0,1,2)',
    '(0,1,3)',
  ]);
});

testInEachSetting('a misfit is passed on, and counted', async (resources) => {
  const script = `${LOAD} b = FOREACH a GENERATE n, f.misfit(n); c = ORDER b BY n; STORE c INTO 'out';`;
  const { rows, stderr } = await runPython(FUNCTIONS, script, INPUT, resources);
  assert.deepEqual(
    rows,
    NUMBERS.map((n) => `${n}\t${n % 1000 === 0 ? 'many' : n}`),
  );
  assert.match(stderr, /f\.misfit gave a value that is not an int.*\b3\b|\b3\b.*f\.misfit gave a value/);
});

testInEachSetting('LIMIT after a call', async (resources) => {
  const script = `${LOAD} b = FOREACH a GENERATE f.twice(n); c = LIMIT b 3; DUMP c;`;
  assert.deepEqual(await pythonRows(FUNCTIONS, script, INPUT, resources), ['(0)', '(2)', '(4)']);
});

test('EXPLAIN makes no call, and ILLUSTRATE shows results', async () => {
  const script = `${LOAD} b = FOREACH a GENERATE f.seen('x', n * 1001);`;
  const explained = await runPython(FUNCTIONS, `${script} EXPLAIN b;`, '7\tk\n');
  assert.match(explained.rows.join('\n'), /f\.seen/);
  assert.deepEqual(callsOf(explained.stderr), []);
  assert.match((await pythonRows(FUNCTIONS, `${script} ILLUSTRATE b;`, '7\tk\n')).join('\n'), /7007/);
});

testInEachSetting('a large bag is read lazily, as often as a function likes', async (resources) => {
  const python = `
@outputSchema('t:(kind:chararray, size:int, first:long, second:long, ends:chararray)')
def walk(bag):
    pairs = sum(a == b for a, b in zip(bag, bag))
    return type(bag).__name__, len(bag), sum(n for n, in bag), pairs, str([bag[-1], bag[0], bag[40000:40002]])`;
  const input = table(Array.from({ length: 50_000 }, (_, n) => [n]));
  const script = "a = LOAD 'in' AS (n:int); g = GROUP a ALL; r = FOREACH g GENERATE FLATTEN(f.walk(a)); DUMP r;";
  assert.deepEqual(await pythonRows(python, script, input, resources), [
    '(LargeBag,50000,1249975000,50000,[(49999,), (0,), [(40000,), (40001,)]])',
  ]);
});
