import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DOMParser, type Document } from '@xmldom/xmldom';
import { pig } from './support.ts';

async function profiled(script: string, files: Record<string, string>): Promise<Document> {
  const { cwd } = await pig(['--profile', 'run.html', '-e', script], files);
  return new DOMParser().parseFromString(readFileSync(join(cwd, 'run.html'), 'utf8'), 'text/html');
}

const textOf = (page: Document): string => page.documentElement?.textContent ?? '';

/** The lines of each step in the picture. */
function cardsOf(page: Document): string[][] {
  return [...page.getElementsByTagName('g')].map((card) =>
    [...card.getElementsByTagName('text')].map((line) => line.textContent ?? ''),
  );
}

test('each step has its rows, also where sources meet or are read twice', async () => {
  const page = await profiled(
    `a = LOAD 'a' AS (x:int); b = LOAD 'b' AS (x:int); u = UNION a, b;
    g = GROUP u ALL; m = FOREACH g GENERATE AVG(u.x) AS mean; high = FILTER u BY x > m.mean; STORE high INTO 'out';`,
    { a: '1\n2\nbad\n', b: '3\n10\n' },
  );
  const cards = cardsOf(page);
  assert.deepEqual(
    cards.map((lines) => `${lines[0]} ${lines.at(-1)}`),
    ['a 3 rows', 'b 2 rows', 'u 5 rows', 'g 1 row', 'm 1 row', 'high 1 row', 'STORE 1 row'],
  );
  assert.deepEqual(
    cards.filter((lines) => lines.join(' ').includes('became null')).map(([alias]) => alias),
    ['a'],
  );
  assert.match(textOf(page), /Succeeded.*wrote 3 B/s);
});

test('text from the script and the data stays text', async () => {
  const hostile = '</title></svg><script>alert(1)</script><img src=x>';
  const script = `a = LOAD 'a' AS (x:int, s:chararray); b = FILTER a BY s != '"${hostile}'; DUMP b;`;
  const page = await profiled(script, { a: '<img src=y>\tt\n' });
  for (const tag of ['script', 'img']) assert.equal(page.getElementsByTagName(tag).length, 0);
  for (const text of [hostile, '<img src=y>']) assert.ok(textOf(page).includes(text));
});

test('a failed run shows its error and the jobs before it, and no password', async () => {
  const script = `%declare db_password 'hunter22'
    a = LOAD 'a' AS (s:chararray); b = FILTER a BY s != '$db_password'; DUMP b; c = LOAD 'missing'; DUMP c;`;
  const text = textOf(await profiled(script, { a: 'x\n' }));
  assert.match(text, /Failed · 1 job.*error\[.*missing.*Job 1.*s != '\*\*\*'/s);
  assert.doesNotMatch(text, /hunter22/);
});
