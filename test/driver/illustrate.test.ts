import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { textMatching } from '../../src/driver/illustrate/inverses.ts';
import { run } from '../engine/support.ts';

const FILES = {
  users: 'ann\t31\tParis\nbob\t17\tRome\ncat\t45\tParis\ndee\t\tOslo\neve\t22\tRome\n',
  days: '2020-02-02\n',
  orders: 'zed\t5.5\nyan\t7\n',
};
const LOADS = `users = LOAD 'users' AS (name:chararray, age:int, city:chararray);
  orders = LOAD 'orders' AS (who:chararray, amount:double);`;

interface Shown {
  readonly text: string;
  /** The rows that the step gives, each as its cells and then its remark. */
  readonly rows: string[][];
}

/** What ILLUSTRATE shows of each alias on the way to `x`. */
async function illustrated(script: string, files: object = FILES): Promise<Record<string, Shown>> {
  const { status, stderr, rows } = await run(`${LOADS} ${script} ILLUSTRATE x;`, files);
  assert.equal(status, 0, stderr);
  const steps = rows.join('\n').trim().split('\n\n');
  return Object.fromEntries(
    steps.map((text) => {
      const lines = text.split('\n').filter((line) => line.startsWith('|') && !line.endsWith('filtered out'));
      const cells = lines.slice(2).map((line) =>
        line
          .split('|')
          .slice(1)
          .map((cell) => cell.trim()),
      );
      return [text.split(/\W/)[0], { text, rows: cells }];
    }),
  );
}

test('the same rows go through every step', async () => {
  const { users, adults, x } = await illustrated(`adults = FILTER users BY age > 20; cities = GROUP adults BY city;
    x = FOREACH cities GENERATE group, COUNT(adults);`);
  assert.deepEqual(
    users.rows.map(([name]) => name),
    ['ann', 'bob', 'cat', 'eve'],
  );
  assert.deepEqual(adults.text.split('\n'), [
    'adults = FILTER users BY age > 20',
    '+-----------+-----+-----------+',
    '| name      | age | city      |',
    '| chararray | int | chararray |',
    '+-----------+-----+-----------+',
    '| ann       | 31  | Paris     |',
    '| cat       | 45  | Paris     |',
    '| eve       | 22  | Rome      |',
    '| bob       | 17  | Rome      | filtered out',
    '+-----------+-----+-----------+',
  ]);
  assert.deepEqual(x.rows, [
    ['Paris', '2', ''],
    ['Rome', '1', ''],
  ]);
});

test('a made-up row changes the nearest real one as little as it can', async () => {
  const { users, x } = await illustrated("x = FILTER users BY age > 100 AND city == 'Rome';");
  assert.deepEqual(x.rows, [['bob', '101', 'Rome', 'made up']]);
  assert.deepEqual(users.rows[0], x.rows[0]);
});

const COUNTED = 'g = GROUP users BY city; c = FOREACH g GENERATE group, COUNT(users) AS n, SUM(users.age) AS total;';
for (const script of [
  'x = FILTER users BY age IN (98, 99) AND NOT (age == 98 OR name IS NOT NULL);',
  'x = FILTER users BY (age + 3) * 2 == 500 AND -age < 0;',
  'x = FILTER users BY age % 100 == 77;',
  `x = FILTER users BY age${' + 1'.repeat(20)} > 500;`,
  'x = FILTER orders BY amount > 0.1 AND amount < 0.2;',
  "x = FILTER users BY name MATCHES '(Mr|Ms)\\\\. [A-Z]\\\\w+' AND STARTSWITH(city, 'New');",
  "x = FILTER users BY UPPER(city) == 'LIMA' AND SIZE(name) > 5;",
  'x = FILTER users BY name == city;',
  "days = LOAD 'days' AS (day:chararray); x = FILTER days BY ToDate(day) > ToDate('2030-01-01');",
  "raw = LOAD 'users'; x = FILTER raw BY $1 > 100 AND $5 == 'far';",
  "raw = LOAD 'users' AS (m:map[], t:(a:int, b:int)); x = FILTER raw BY m#'k' == 'v' AND t.b == 3;",
  "w = FOREACH users GENERATE FLATTEN(TOKENIZE(name)) AS word; x = FILTER w BY word == 'pig';",
  'SPLIT users INTO young IF age < 200, x OTHERWISE;',
  'x = JOIN users BY (name, age), orders BY (who, (int) amount);',
  "j = JOIN users BY name, orders BY who; x = FILTER j BY who == 'kim' AND amount > age;",
  "a = LOAD 'users'; b = LOAD 'orders'; j = JOIN a BY $0, b BY $0; x = FILTER j BY $4 > 50;",
  "again = LOAD 'users' AS (n:chararray); j = JOIN users BY name LEFT, again BY n; x = FILTER j BY n IS NULL;",
  'x = COGROUP users BY name INNER, orders BY who INNER;',
  "again = LOAD 'users' AS (n:chararray); g = COGROUP users BY name, again BY n; x = FILTER g BY IsEmpty(again);",
  `${COUNTED} x = FILTER c BY n >= 20;`,
  `${COUNTED} x = FILTER c BY total > 1000 AND group == 'Lima';`,
  'g = GROUP orders ALL; m = FOREACH g GENERATE MAX(orders.amount) AS top; x = FILTER users BY age < m.top;',
  'same = FILTER users BY age > 0; u = UNION users, same; d = DISTINCT u; o = ORDER d BY name; r = RANK o; x = FILTER r BY age == 3;',
]) {
  test(`makes up rows for ${script}`, async () => {
    const { x } = await illustrated(script);
    assert.ok(
      x.rows.some((cells) => cells.at(-1) === 'made up'),
      x.text,
    );
    assert.doesNotMatch(x.text, /note:/);
  });
}

test('says where no row could be made up', async () => {
  const { x } = await illustrated('x = FILTER users BY age > 5 AND age < 3;');
  assert.deepEqual(x.rows, []);
  assert.match(x.text, /note: no sampled row passes/);
});

test('makes up the rows of an empty or missing input', async () => {
  const { users, orders, x } = await illustrated('x = JOIN users BY name, orders BY who;', { users: '' });
  assert.match(users.text, /'users' has no records, so these rows are made up/);
  assert.match(orders.text, /orders.*, so these rows are made up/);
  assert.equal(x.rows[0][0], x.rows[0][3]);
});

test('tells of a broken ASSERT and of a step that fails, and goes on', async () => {
  const shown = await illustrated('ASSERT users BY age > 20; x = FOREACH users GENERATE name;');
  assert.match(
    Object.values(shown)
      .map(({ text }) => text)
      .join(),
    /2 sampled rows break the ASSERT on line 2/,
  );
  assert.deepEqual(shown.users.rows[1], ['bob', '17', 'Rome', 'breaks the assertion']);
  assert.equal(shown.x.rows.length, shown.users.rows.length);
  const { x } = await illustrated('x = FOREACH users GENERATE orders.amount;');
  assert.match(x.text, /note: this step fails on the sample: .*orders/);
});

test('keeps odd values readable and aligned', async () => {
  const { x } = await illustrated("x = FOREACH users GENERATE name, age, '', city;", {
    users: `李雷\x1b\t\t${'long'.repeat(50)}\n`,
  });
  assert.deepEqual(x.rows, [['李雷\\u001b', 'null', "''", `${'long'.repeat(8).slice(0, 31)}…`, '']]);
  const lines = x.text.split('\n').slice(1);
  assert.equal(new Set(lines.map((line) => line.replace(/[李雷]/g, '..').length)).size, 1);
});

test('follows a few rows of a large compressed input through CROSS', async () => {
  const numbers = gzipSync(Array.from({ length: 20_000 }, (_, index) => `${index}\n`).join(''));
  const script = "a = LOAD 'n.gz' AS (n:int); b = FILTER a BY n > 3; c = SAMPLE a 0.001; x = CROSS a, b, c;";
  const { a, x } = await illustrated(script, { 'n.gz': numbers });
  assert.ok(a.rows.length < 8 && x.rows.length > 1);
  assert.doesNotMatch(x.text, /made up/);
});

test('stores nothing of a script', async () => {
  const script = `${LOADS} STORE users INTO 'out';`;
  const { rows, names } = await run('ILLUSTRATE -script s.pig;', { ...FILES, 's.pig': script });
  assert.match(rows.join('\n'), /\| ann /);
  assert.deepEqual(names, []);
});

test('finds text for simple patterns', () => {
  const atom = fc.constantFrom('a', '.', '\\d', '\\w', '\\.', '[x-z]', '[^a]', '(ab|c)', '(?:d(e|f))');
  const piece = fc.tuple(atom, fc.constantFrom('', '*', '+', '?', '{2}', '{1,3}', '+?')).map((parts) => parts.join(''));
  const holds = (pieces: string[]): boolean => new RegExp(`^${pieces.join('')}$`).test(textMatching(pieces.join('')));
  fc.assert(fc.property(fc.array(piece, { maxLength: 6 }), holds), { seed: 1 });
});
