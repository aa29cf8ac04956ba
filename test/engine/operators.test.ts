import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { rowsOf, run, SETTINGS, seeded, table } from './support.ts';

// Enough rows to fill batches, blocks and spill files, checked against plain JavaScript. Half of them share one key.
const random = seeded(7);
const ROWS = Array.from({ length: 60_000 }, (_, id) => [
  id,
  random(2) ? 'hot' : `k\u0001é${random(9000)}`,
  random(2000) - 1000,
]);
const NAMES = Array.from({ length: 6000 }, (_, index) => [index < 2 ? 'hot' : `k\u0001é${index * 2}`, index]);
const FILES = { rows: table(ROWS), names: table(NAMES) };
const LOADS = `r = LOAD 'rows' AS (id:int, k:chararray, v:long); n = LOAD 'names' AS (k:chararray, n:int);`;

function groupBy(rows, key) {
  const groups = new Map();
  for (const row of rows) (groups.get(key(row)) ?? groups.set(key(row), []).get(key(row))).push(row);
  return groups;
}

const groups = [...groupBy(ROWS, (row) => row[1])];
const namesByKey = groupBy(NAMES, (row) => row[0]);
const byValueDown = (rows) => rows.toSorted((left, right) => right[2] - left[2]);
const sum = (rows) => rows.reduce((total, row) => total + row[2], 0);
const leftJoined = ROWS.flatMap(([id, key]) => (namesByKey.get(key) ?? [['', '']]).map(([, number]) => [id, number]));

const JOBS = {
  aggregates: [
    'x = FOREACH (GROUP r BY k) GENERATE group, COUNT(r), SUM(r.v), MAX(r.k);',
    groups.map(([key, rows]) => [key, rows.length, sum(rows), key]),
  ],
  'bags in input order': [
    'x = FOREACH (GROUP r BY k) GENERATE group, r.id;',
    groups.map(([key, rows]) => [key, `{${rows.map(([id]) => `(${id})`).join(',')}}`]),
  ],
  'nested DISTINCT, counted': [
    'x = FOREACH (GROUP r BY k) { d = DISTINCT r.v; GENERATE group, COUNT(d), COUNT(r); };',
    groups.map(([key, rows]) => [key, new Set(rows.map((row) => row[2])).size, rows.length]),
  ],
  'nested DISTINCT, flattened': [
    'x = FOREACH (GROUP r BY k) { d = DISTINCT r.v; GENERATE group, FLATTEN(d); };',
    groups.flatMap(([key, rows]) => [...new Set(rows.map((row) => row[2]))].map((value) => [key, value])),
  ],
  'the top of each group': [
    'x = FOREACH (GROUP r BY k) { o = ORDER r BY v DESC; l = LIMIT o 3; GENERATE FLATTEN(l); };',
    groups.flatMap(([, rows]) => byValueDown(rows).slice(0, 3)),
  ],
  DISTINCT: [
    'x = DISTINCT (FOREACH r GENERATE k, v);',
    [...groupBy(ROWS, (row) => String(row.slice(1))).values()].map(([row]) => row.slice(1)),
  ],
  'inner join': ['x = FOREACH (JOIN r BY k, n BY k) GENERATE id, n::n;', leftJoined.filter((row) => row[1] !== '')],
  'left join': ['x = FOREACH (JOIN r BY k LEFT, n BY k) GENERATE id, n::n;', leftJoined],
  'left join on the skewed side': [
    'x = FOREACH (JOIN n BY k LEFT, r BY k) GENERATE id, n::n;',
    [
      ...leftJoined.filter((row) => row[1] !== ''),
      ...NAMES.filter(([key]) => !groups.some(([other]) => other === key)).map(([, number]) => ['', number]),
    ],
  ],
  'range join': [
    'x = FOREACH (FILTER (CROSS r, (FOREACH r GENERATE id AS other)) BY other > id AND other <= id + 2) GENERATE id, other;',
    ROWS.flatMap(([id]) => [id + 1, id + 2].filter((other) => other < ROWS.length).map((other) => [id, other])),
  ],
  'CROSS of a spilled side': [
    'few = FILTER n BY n < 2; x = FOREACH (CROSS few, r) GENERATE id, few::n;',
    ROWS.flatMap(([id]) => [
      [id, 0],
      [id, 1],
    ]),
  ],
};

const ORDERED_JOBS = {
  'stable ORDER': ['x = ORDER r BY v DESC;', byValueDown(ROWS)],
  'ORDER with LIMIT': ['x = LIMIT (ORDER r BY v DESC) 20000;', byValueDown(ROWS).slice(0, 20_000)],
  'nested ORDER of one large bag': [
    'x = FOREACH (GROUP r ALL) { o = ORDER r BY v DESC; GENERATE FLATTEN(o); };',
    byValueDown(ROWS),
  ],
  RANK: ['x = RANK r;', ROWS.map((row, index) => [index + 1, ...row])],
  'RANK BY': ['x = RANK r BY id DESC;', ROWS.toReversed().map((row, index) => [index + 1, ...row])],
};

const linesOf = (rows) => rows.map((row) => row.join('\t'));

for (const [setting, resources] of Object.entries(SETTINGS)) {
  describe(setting, () => {
    const rows = (script) => rowsOf(`${LOADS} ${script} STORE x INTO 'out';`, FILES, resources);
    for (const [name, [script, expected]] of Object.entries(JOBS)) {
      test(name, async () => assert.deepEqual((await rows(script)).sort(), linesOf(expected).sort()));
    }
    for (const [name, [script, expected]] of Object.entries(ORDERED_JOBS)) {
      test(name, async () => assert.deepEqual(await rows(script), linesOf(expected)));
    }

    test('PARALLEL sets the number of files', async () => {
      const { names, rows } = await run(
        `${LOADS} x = ORDER r BY v DESC PARALLEL 3; STORE x INTO 'out';`,
        FILES,
        resources,
      );
      assert.deepEqual(names, ['_SUCCESS', 'part-r-00000', 'part-r-00001', 'part-r-00002']);
      assert.deepEqual(rows, linesOf(byValueDown(ROWS)));
    });

    test('wide rows pass through a DISTINCT, a join and a sort', async () => {
      const wide = Array.from({ length: 50 }, (_, row) =>
        Array.from({ length: 300 }, (_, column) => (column > 0 && (row + column) % 7 === 0 ? '' : row * column + row)),
      );
      const schema = wide[0].map((_, column) => `c${column}:${['int', 'chararray', 'long'][column % 3]}`);
      const script = `w = LOAD 'wide' AS (${schema}); d = DISTINCT w; j = JOIN d BY c0, w BY c0; o = ORDER j BY $0; STORE o INTO 'out';`;
      assert.deepEqual(
        await rowsOf(script, { wide: table(wide) }, resources),
        linesOf(wide.map((row) => [...row, ...row])),
      );
    });
  });
}

test('a bag too large to box passes through a sort', async () => {
  const script = `${LOADS} u = UNION r, (FILTER r BY id > 9); g = GROUP u ALL; h = FOREACH g GENERATE group, u.(k, v) AS pairs;
    o = ORDER h BY group; f = FOREACH o GENERATE FLATTEN(pairs); STORE f INTO 'out';`;
  const expected = [...ROWS, ...ROWS.slice(10)].map((row) => row.slice(1));
  assert.deepEqual((await rowsOf(script, FILES, SETTINGS.spilling)).sort(), linesOf(expected).sort());
});

test('a LIMIT stops a CROSS that would never end', async () => {
  const script = `${LOADS} c = CROSS r, (FOREACH r GENERATE id), (FOREACH r GENERATE v); x = LIMIT c 5; DUMP x;`;
  assert.equal((await rowsOf(script, FILES)).length, 5);
});

test('every reader of a SAMPLE sees the same rows', async () => {
  const script = `${LOADS} s = SAMPLE r 0.5; t = FOREACH s GENERATE id;
    x = FOREACH (GROUP (JOIN s BY id FULL, t BY id) ALL) GENERATE COUNT_STAR($1) - COUNT($1.$0), COUNT_STAR($1) - COUNT($1.$3);
    DUMP x;`;
  assert.deepEqual(await rowsOf(script, FILES, SETTINGS.split), ['(0,0)']);
});

test('failed casts are counted once, with the first value', async () => {
  const { stderr } = await run(
    `a = LOAD 'a' AS (age:int); b = ORDER a BY age; DUMP b;`,
    { a: '1\nold\n\nx\n' },
    SETTINGS.split,
  );
  assert.match(stderr, /field 'age' could not be read as int, and became null 2 times/);
  assert.match(stderr, /"old"/);
});
