import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run, SETTINGS, table } from '../engine/support.ts';

const LOAD = "a = LOAD 'in' AS (k:chararray, n:int, day:chararray);\n";
const reported = (stderr) =>
  [...stderr.matchAll(/^(\w+)\[([\w-]+)\].*\n *--> -e:(\d+)/gm)].map((m) => m.slice(1).join(' '));

test('every independent mistake is reported once, in order, and nothing is stored', async () => {
  const script = `${LOAD}b = FILTER a BY nn > 0;
    c = FOREACH b GENERATE Upper(k);
    d = FOREACH a GENERATE kk;
    unused = FOREACH a GENERATE zz;
    e = JOIN c BY $0, d BY $0;
    x = FILTER a BY n = 3;
    y = FOREACH x GENERATE n;
    STORE a INTO 'out'; STORE e INTO 'e'; STORE c INTO 'c'; STORE y INTO 'y';`;
  const { status, stderr, names } = await run(script, { in: '' });
  assert.deepEqual(reported(stderr), [
    'warning unknown-field 5',
    'error unknown-field 2',
    'error unknown-function 3',
    'error unknown-field 4',
    'error single-equals 7',
  ]);
  assert.equal(status, 6);
  assert.deepEqual(names, []);
});

test('a mistake behind a scalar refuses the output', async () => {
  const script = `${LOAD}b = LIMIT a nope; c = FOREACH a GENERATE b.n; DUMP c;`;
  const { status, rows } = await run(script, { in: 'x\t1\n' });
  assert.deepEqual([status, rows], [6, []]);
});

const rows = Array.from({ length: 5000 }, (_, n) => [`k${n}`, n, n === 4321 ? 'soon' : '2020-01-01']);

for (const [name, resources] of Object.entries(SETTINGS)) {
  test(`a failing function names its input line (${name})`, async () => {
    const script = `${LOAD}b = FOREACH a GENERATE ToDate(day, 'yyyy-MM-dd'); DUMP b;`;
    const { stderr } = await run(script, { in: table(rows) }, resources);
    assert.deepEqual(reported(stderr), ['error bad-date 2']);
    assert.match(stderr, /in the record at in:4322: "k4321\\t4321\\tsoon"/);
  });

  test(`a failure after a join names no line that it may not come from (${name})`, async () => {
    const script = `${LOAD}s = LOAD 'small' AS (k:chararray); j = JOIN a BY k, s BY k;
      b = FOREACH j GENERATE ToDate(day, 'yyyy-MM-dd'); DUMP b;`;
    const { stderr } = await run(script, { in: table(rows), small: 'k4321\n' }, resources);
    assert.match(stderr, /'soon' does not fit/);
    assert.doesNotMatch(stderr, /in the record/);
  });
}

test('an assertion shows the fields that it read', async () => {
  const script = `${LOAD}t = FOREACH (GROUP a BY k) GENERATE group, SUM(a.n) AS total; ASSERT t BY total < 5; DUMP t;`;
  const { stderr } = await run(script, { in: 'x\t3\nx\t4\ny\t1\n' });
  assert.match(stderr, /it has total = 7$/m);
});
