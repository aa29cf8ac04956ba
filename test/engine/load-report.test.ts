import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { run, SETTINGS } from './support.ts';

const load = (schema, using = "PigStorage(',')") => `a = LOAD 'in' USING ${using} AS (${schema}); STORE a INTO 'out';`;
const PEOPLE = 'name:chararray, age:int';
const warningsOf = (stderr) => [...stderr.matchAll(/^warning\[(.*?)\]/gm)].map((found) => found[1]);

const REPORTS = {
  'a header': [
    load(PEOPLE),
    'Name,Age\nAda,36\n',
    ['header-row', 'became-null'],
    /in:1: "Age"[\s\S]*/,
    /SKIP_INPUT_HEADER/,
  ],
  'a header of other words': [load(PEOPLE), 'who,years\nAda,36\n', ['became-null'], /may be a header or a title row/],
  'a title row': [load(PEOPLE), 'Staff list\nAda,36\n', ['short-rows'], /in:1: "Staff list"/, /title row/],
  'another separator': [
    load(PEOPLE),
    'Ada;36\nBen;17\n',
    ['short-rows'],
    /2 rows of 'in' had fewer than 2 fields/,
    /separated by ';'/,
  ],
  'a forgotten delimiter': [load(PEOPLE, 'PigStorage()'), 'Ada,36\n', ['short-rows'], /separated by ','/],
  'quoted CSV': [
    load(PEOPLE),
    '"Lovelace, Ada",36\n',
    ['quoted-fields', 'long-rows', 'became-null'],
    /CSVExcelStorage\(','\)/,
  ],
  'UTF-16': [load(PEOPLE), Buffer.from('\ufeffAda,36\r\nBen,17\r\n', 'utf16le'), ['utf16-input'], /iconv -f UTF-16/],
  'UTF-16 with no mark': [load('line', 'TextLoader()'), Buffer.from('Ada,36\n', 'utf16le'), ['utf16-input']],
  'Latin-1': [
    load(PEOPLE),
    Buffer.from('Ada,36\nZo\u00eb \u00e9,24\n', 'latin1'),
    ['not-utf8'],
    /2 bytes of 'in'/,
    /in:2:/,
  ],
  'a decimal comma': [load('name, size:double', "PigStorage(';')"), 'Ada;1,5\n', ['became-null'], /decimal comma/],
  'another date spelling': [
    load('name, born:datetime'),
    'Ada,2001-02-03\nBen,25/12/2001\n',
    ['became-null'],
    /in:2/,
    /'dd\/MM\/yyyy'/,
  ],
  'a title row with separators': [
    load(PEOPLE),
    'Staff,list\nwho,years\nAda,36\n',
    ['became-null'],
    /title row and a header/,
  ],
  'thousands separators': [
    load('name, size:double', "PigStorage(';')"),
    'Ada;1.234,50\n',
    ['became-null'],
    /decimal comma and thousands/,
  ],
  'a date of only digits': [
    load('name, born:datetime'),
    'Ada,20240102\nBen,2024\n',
    ['far-year'],
    /1 datetime/,
    /yyyyMMdd/,
  ],
  'gzip under another name': [load(PEOPLE), gzipSync('Ada,36\n'), ['not-text'], /end its name in \.gz/],
  'blank lines': [load(PEOPLE), 'Ada,36\n\nBen,17\n\n', ['blank-lines'], /2 blank lines/, /in:4/],
  'one long row': [load(PEOPLE), 'Ada,36\nBen,17,x\n', ['long-rows'], /in:2: "Ben,17,x"/],
  'a clean file as Windows saves it': [load(PEOPLE), '\ufeffZoë,36\r\nBen,\r\n', []],
  'a schema of the first fields': [load(PEOPLE), 'Ada,36,x\nBen,17,y\n', []],
};

for (const [name, [script, text, codes, ...patterns]] of Object.entries(REPORTS)) {
  test(name, async () => {
    const { status, stderr } = await run(script, { in: text });
    assert.equal(status, 0);
    assert.deepEqual(warningsOf(stderr), codes);
    for (const pattern of patterns) assert.match(stderr, pattern);
  });
}

test('lines are numbered in the whole file, however it is split', async () => {
  const lines = Array.from({ length: 90_000 }, (_, index) => `p,${index % 20_000 === 19_999 ? 'old' : index}\r\n`);
  const { stderr } = await run(load(PEOPLE), { in: lines.join('') }, SETTINGS.split);
  assert.match(stderr, /became null 4 times[\s\S]*in:20000: "old"\s+in:40000: "old"\s+in:60000: "old"\n/);
});

test('--strict checks the fields that are not used, and leaves no output', async () => {
  const script = `a = LOAD 'in' AS (${PEOPLE}); b = FOREACH (FILTER a BY name == 'Ada') GENERATE name; STORE b INTO 'out';`;
  const files = { in: 'Ada\t36\nBen\told\n' };
  assert.deepEqual(warningsOf((await run(script, files)).stderr), []);
  const { status, stderr, names } = await run(script, files, {}, ['--strict']);
  assert.deepEqual([status, names], [2, []]);
  assert.match(stderr, /error\[became-null\][\s\S]*in:2: "old"/);
  assert.equal((await run(script, { in: 'Ada\t36\n' }, {}, ['--strict'])).status, 0);
});

test('a compressed or Parquet file with no bytes fails the run', async () => {
  for (const [name, using] of [
    ['in.gz', 'PigStorage()'],
    ['in.parquet', "ParquetLoader('x:int')"],
  ]) {
    const { status, stderr } = await run(`a = LOAD '${name}' USING ${using}; STORE a INTO 'out';`, { [name]: '' });
    assert.notEqual(status, 0);
    assert.match(stderr, new RegExp(`corrupt-file.*${name}`));
  }
});
