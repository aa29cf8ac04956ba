import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { rowsOf, run, SETTINGS } from '../engine/support.ts';

const MULTILINE = "CSVExcelStorage(',', 'YES_MULTILINE')";

const quoted = (field: string): string => `"${field.replaceAll('"', '""')}"`;
const dump = (loader: string, text: string | Buffer, as = ''): ReturnType<typeof run> =>
  run(`a = LOAD 'in' USING ${loader} ${as}; DUMP a;`, { in: text });
const stored = async (storer: string, rest: string, text: string): Promise<string> =>
  (await run(`a = LOAD 'in' ${rest}; STORE a INTO 'out' USING ${storer};`, { in: text })).parts.join('');

function sampleRows(units: string[], count: number): string[][] {
  const field = fc.string({ unit: fc.constantFrom(...units), maxLength: 12 });
  return fc.sample(fc.array(field, { minLength: 3, maxLength: 3 }), { numRuns: count, seed: 7 });
}

for (const [mode, units] of [
  ['NO_MULTILINE', ['a', 'bcd', ' ', ',', '"', 'é']],
  ['YES_MULTILINE', ['a', 'bcd', ' ', ',', '"', 'é', '\n']],
] as const) {
  test(`${mode} reads what a spreadsheet saves, whatever the chunks and splits`, async () => {
    const rows = sampleRows([...units], 20_000);
    const save = (field: string, index: number): string =>
      index === 0 || /[",\n]/.test(field) ? quoted(field) : field;
    const lines = rows.map((row, index) => `${index % 3000 === 0 ? 'x,y,z\r\n' : ''}${row.map(save).join(',')}`);
    const expected = rows.map((row) => row.join('\t').replaceAll('\n', '~')).sort();
    for (const [as, settings] of [
      ['AS (x, y, z)', SETTINGS.split],
      ['', SETTINGS.inline],
    ] as const) {
      const script = `a = LOAD 'in' USING CSVExcelStorage(',', '${mode}', 'UNIX', 'SKIP_INPUT_HEADER') ${as};
        b = FOREACH a GENERATE ${[0, 1, 2].map((at) => `REPLACE($${at}, '\\n', '~')`)}; STORE b INTO 'out';`;
      assert.deepEqual((await rowsOf(script, { in: `\ufeff${lines.join('\r\n')}` }, settings)).sort(), expected);
    }
  });
}

test('storing CSV gives back the text that was loaded', async () => {
  const save = (field: string): string => (/[",\n]/.test(field) ? quoted(field) : field);
  const rows = sampleRows(['a', ',', '"', 'é', '\n'], 500);
  const text = rows.map((row) => `${row.map(save).join(',')}\n`).join('');
  assert.equal(await stored(MULTILINE, `USING ${MULTILINE} AS (x:chararray, y, z)`, text), text);
});

test('a field may span many chunks', async () => {
  const script = `a = LOAD 'in' USING ${MULTILINE} AS (n:int, s:chararray); b = FOREACH a GENERATE n, SIZE(s); DUMP b;`;
  const text = `1,"${'ab""\n'.repeat(200_000)}"\n2,c\n`;
  assert.deepEqual(await rowsOf(script, { in: text }), ['(1,800000)', '(2,1)']);
});

test('quotes in odd places are read as Pig reads them', async () => {
  const { rows } = await dump("CSVExcelStorage(';')", '"a"b"c";d\nab"c;d";e\n"a" ;""\n"""";\n');
  assert.deepEqual(rows, ['(ab"c,d)', '(abc;d,e)', '(a ,)', '(",)']);
});

test('CSVLoader ends a record with its line, and drops an empty last field', async () => {
  const { rows, stderr } = await dump('CSVLoader()', '"a\nb",c\n"p","",\n');
  assert.deepEqual(rows, ['(a)', '(b,c)', '(p,)']);
  assert.match(stderr, /ended inside quotes[\s\S]*in:1\b/);
});

test('a header may hold a line break, and a later file need not have it', async () => {
  const script = `a = LOAD '*.csv' USING CSVExcelStorage(',', 'YES_MULTILINE', 'UNIX', 'SKIP_INPUT_HEADER'); DUMP a;`;
  const files = { 'a.csv': 'id,"full\nname"\n1,Ann\n', 'b.csv': 'id,"full\nname"\n2,Bo', 'c.csv': '', 'd.csv': '3,Cy' };
  assert.deepEqual((await rowsOf(script, files)).sort(), ['(1,Ann)', '(2,Bo)', '(3,Cy)']);
});

test('odd CSV rows are reported with their lines', async () => {
  const text = Buffer.from('id,name\n1,"a\nb"\n2\n\n3,c,d\n4,caf\xe9\n5,"open\n6,last\n', 'latin1');
  const { rows, stderr } = await dump(MULTILINE, text, 'AS (id:chararray, name:chararray)');
  assert.deepEqual(rows.slice(1), ['(1,a', 'b)', '(2,)', '(,)', '(3,c)', '(4,caf\ufffd)', '(5,open)', '(6,last)']);
  const reports = stderr.split(/^(?=warning)/m);
  const lines = { 'header-row': 1, 'short-rows': 4, 'blank-lines': 5, 'long-rows': 6, 'not-utf8': 7, 'bad-record': 8 };
  for (const [code, line] of Object.entries(lines)) {
    assert.match(reports.find((report) => report.includes(`[${code}]`)) ?? code, new RegExp(`in:${line}\\b`));
  }
  assert.doesNotMatch(stderr, /quoted-fields/);
});

test('CSV has the text and the header names that Java gives', async () => {
  const rest = "AS (m:map[int]); a = FOREACH a GENERATE m, 1.5f, 'a\\nb'";
  const text = await stored(
    "CSVExcelStorage(',', 'YES_MULTILINE', 'WINDOWS', 'WRITE_OUTPUT_HEADER')",
    rest,
    '[k#1,j#2]',
  );
  assert.equal(text, 'm,val_0,val_1\r\n"{j=2, k=1}",1.5,"a\r\nb"\r\n');
});

test('fixed-width columns count characters, and their numbers are strict', async () => {
  const loader = "FixedWidthLoader('1-3, 4-6, 7-', 'SKIP_HEADER', 's:chararray, n:int, b:boolean')";
  for (const word of ['abc', 'éèê']) {
    const { rows, stderr } = await dump(loader, `\ufeffS  N\r\n${word} 12TRUE\r\nS  N\r\n   1.0 \r\n\r\nx`);
    assert.deepEqual(rows, [`(${word},12,true)`, '(,,false)', '(,,)', '(x,,)']);
    assert.match(stderr, /'n' was not a valid int[\s\S]*in:4\b/);
  }
});

test('FixedWidthStorer rounds what it can, blanks the rest, and leaves an open range unpadded', async () => {
  const text = await stored("FixedWidthStorer('1-4, 6-')", 'AS (d:double, s)', '1.2345\tab\n12345.6\tc\n');
  assert.equal(text, '1.23 ab\n     c\n');
});

test('a regex loader gives null for an unmatched group, and reports skipped lines', async () => {
  const { rows, stderr } = await dump("MyRegExLoader('^([a-zé])([0-9])?$')", '\ufeffa1\r\n--\r\né');
  assert.deepEqual(rows, ['(a,1)', '(é,)']);
  assert.match(stderr, /did not match[\s\S]*in:2\b/);
});

test('XMLLoader joins lines, and reports the elements that it skips', async () => {
  const text = '\ufeff<r><aa x="1">h\r\n i</aa ><aab>n</aab>\r\n<aa\r\n z="1">u</aa><aa>t<aa/></aa><aa>open';
  const { rows, stderr } = await dump("XMLLoader('aa')", text);
  assert.deepEqual(rows, ['(<aa x="1">h i</aa >)', '(<aa/>)']);
  for (const cause of [/not on one line/, /holds an empty/, /file ended before/]) assert.match(stderr, cause);
});

test('bad arguments are refused', async () => {
  const loaders = ["CSVExcelStorage(',', 'UNIX')", "CSVLoader(';')", "FixedWidthLoader('5-2')", "XMLLoader('<a>')"];
  for (const loader of [...loaders, "FixedWidthLoader('1', '', 'a, b')", 'MyRegExLoader()']) {
    assert.match((await dump(loader, '')).stderr, /error\[bad-option\]/, loader);
  }
});
