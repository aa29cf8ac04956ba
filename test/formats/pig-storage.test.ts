import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { rowsOf, run, SETTINGS, seeded } from '../engine/support.ts';

test('a tag goes before every line, however the lines end', async () => {
  const random = seeded(3);
  const lines = Array.from({ length: 40_000 }, (_, index) => `${index},é`);
  const text = `\ufeff${lines.map((line) => line + ['\n', '\r\n', '\r'][random(3)]).join('')}last`;
  const expected = ['a', 'b.gz'].flatMap((name) => [...lines, 'last'].map((line) => `(${name},${line})`));
  for (const settings of [SETTINGS.inline, SETTINGS.split]) {
    const script = "a = LOAD 'a,b.gz,empty' USING PigStorage(',', '-tagFile'); DUMP a;";
    assert.deepEqual(await rowsOf(script, { a: text, 'b.gz': gzipSync(text), empty: '' }, settings), expected);
  }
});

test('a tag may hold the delimiter', async () => {
  const script = "a = LOAD 'red*' USING PigStorage(',', '-tagFile'); STORE a INTO 'out' USING PigStorage('|');";
  assert.deepEqual(await rowsOf(script, { 'red-0,000': '1,a\n' }), ['red-0,000|1|a']);
});

const SAVE = "a = LOAD 'in' AS (n:int, s:chararray); STORE a INTO 'saved.gz' USING PigStorage(',', '-schema'); exec;";

test('a tag comes before the fields of a stored schema', async () => {
  const script = `${SAVE} b = LOAD 'saved.gz' USING PigStorage(',', '-tagFile'); DESCRIBE b; DUMP b;`;
  assert.deepEqual(await rowsOf(script, { in: '1\ta\n' }), [
    'b: {INPUT_FILE_NAME: chararray,n: int,s: chararray}',
    '(part-m-00000.gz,1,a)',
  ]);
});

test('AS must be as wide as a stored schema', async () => {
  const { stderr } = await run(`${SAVE} b = LOAD 'saved.gz' AS (n); DUMP b;`, { in: '1\ta\n' });
  assert.match(stderr, /schema-mismatch/);
});

test('stored names lose their prefixes on request', async () => {
  const script = `a = LOAD 'in' AS (n:int); b = LOAD 'in' AS (m:int); j = JOIN a BY n, b BY m;
    STORE j INTO 'saved' USING PigStorage(',', '-schema'); exec; cat saved/.pig_header;`;
  assert.deepEqual(await rowsOf(script, { in: '1\n' }), ['a::n,b::m']);
  assert.deepEqual(await rowsOf(`SET pig.store.schema.disambiguate false; ${script}`, { in: '1\n' }), ['n,m']);
});

test('only -overwrite, alone or with true, replaces an output', async () => {
  const replaces = { '-overwrite': true, '-overwrite TRUE -schema': true, '-overwrite false': false, overwrite: false };
  for (const [flags, expected] of Object.entries(replaces)) {
    const script = `a = LOAD 'in'; STORE a INTO 'old' USING PigStorage(',', '${flags}');`;
    assert.equal((await run(script, { in: '1\n', old: '' })).status === 0, expected, flags);
  }
});

test('a misspelt option gets a hint', async () => {
  const { stderr } = await run("a = LOAD 'in' USING PigStorage(',', '-tagfile'); DUMP a;", { in: '' });
  assert.match(stderr, /bad-format-argument.*did you mean -tagFile/s);
});
