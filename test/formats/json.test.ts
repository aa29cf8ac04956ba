import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { rowsOf, run, SETTINGS } from '../engine/support.ts';

const BIRD = 'com.twitter.elephantbird.pig.load.JsonLoader';
const file = (lines: readonly string[]): Record<string, string> => ({ in: `${lines.join('\n')}\n` });
const load = (schema: string, lines: readonly string[], fields = '*'): Promise<string[]> =>
  rowsOf(`a = LOAD 'in' USING JsonLoader('${schema}'); b = FOREACH a GENERATE ${fields}; DUMP b;`, file(lines));

test('longs and big numbers are exact', async () => {
  const line = '{"l":-9223372036854775808,"i":123456789012345678901234567890,"d":0.10000000000000000000010}';
  assert.deepEqual(await load('l:long, i:biginteger, d:bigdecimal', [line, '{"l":1.9e2,"i":1e21,"d":"1.50"}']), [
    '(-9223372036854775808,123456789012345678901234567890,0.10000000000000000000010)',
    '(190,1000000000000000000000,1.50)',
  ]);
});

test('a value that cannot be read makes the later fields null, whichever fields are used', async () => {
  const lines = [
    '{"a":1,"b":2,"c":3}',
    '{"a":3000000000,"b":2,"c":3}',
    '{"a":01,"b":2}',
    '{"a":1,"b":2',
    '{"a":1,"b":"2"}',
  ];
  assert.deepEqual(await load('a:int, b:int, c:int', lines), ['(1,2,3)', '(,,)', '(,,)', '(1,2,)', '(1,,)']);
  assert.deepEqual(await load('a:int, b:int, c:int', lines, 'b'), ['(2)', '()', '()', '(2)', '()']);
});

test('escapes are read, and malformed ones spoil the field', async () => {
  const lines = ['"\\ud83d\\ude00\\ud83d\\/"', '"\\\\"', '"\\q"', '"\\u12"', '"a\tb"', '"open\\'].map(
    (text) => `{"s":${text}}`,
  );
  assert.deepEqual(await load('s:chararray', lines), ['(😀?/)', '(\\)', '()', '()', '()', '()']);
});

test('bad records are reported with their lines', async () => {
  const { stderr } = await run(`a = LOAD 'in' USING JsonLoader('n:int'); DUMP a;`, file(['{"n":1}', '{"n":true}']));
  assert.match(stderr, /bad-record.*n cannot be read as int[\s\S]*in:2/);
});

test('keys in any order, among others, give the same rows and are stored as JSON', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', '"', '\\', '\n', '\u0001', 'é', '😀', '}', ',', ' ') });
  const record = fc.record({
    n: fc.option(fc.integer()),
    s: fc.option(text),
    a_rather_long_name: fc.double({ noNaN: true, min: 1e-9, max: 1e12 }),
    list: fc.array(fc.record({ ok: fc.boolean(), t: fc.option(fc.record({ s: text })) }), { maxLength: 3 }),
    m: fc.dictionary(fc.constantFrom('k', '"', 'é'), fc.option(text)),
  });
  const keys = fc.shuffledSubarray(['n', 's', 'a_rather_long_name', 'list', 'm', 'extra'], { minLength: 6 });
  const samples = fc.sample(fc.tuple(record, keys, fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('', ' ')), {
    seed: 1,
    numRuns: 1500,
  });
  const lines = samples.flatMap(([row, order, extra, gap]) => {
    const all: Record<string, unknown> = { ...row, extra };
    const members = order.map((key) => `${gap}"${key}"${gap}:${gap}${JSON.stringify(all[key])}${gap}`);
    return [`{${members.join(',')}}`, JSON.stringify(row)];
  });
  const rows = samples.flatMap(([row]) => [row, row]);
  const schema = 'n:int, s:chararray, a_rather_long_name:double, list:{(ok:boolean, t:(s:chararray))}, m:[]';
  for (const [fields, settings] of [
    ['n, s, a_rather_long_name, list, m', SETTINGS.split],
    ['s', SETTINGS.inline],
  ] as const) {
    const script = `a = LOAD 'in' USING JsonLoader('${schema}'); b = FOREACH a GENERATE ${fields}; STORE b INTO 'out' USING JsonStorage();`;
    const stored = await rowsOf(script, file(lines), settings);
    const expected = fields === 's' ? rows.map(({ s }) => ({ s })) : rows;
    assert.deepEqual(
      stored.map((line) => JSON.parse(line)),
      JSON.parse(JSON.stringify(expected)),
    );
  }
});

test('JsonStorage names unnamed fields, and quotes what JSON has no number for', async () => {
  const script = `a = LOAD 'in' AS (f:float, s:chararray); b = FOREACH a GENERATE *, 1, (1,2), TOMAP('k', ['j'#1]) AS m;
    STORE b INTO 'out' USING JsonStorage();`;
  assert.deepEqual(await rowsOf(script, file(['NaN\t😀'])), [
    '{"f":"NaN","s":"\\uD83D\\uDE00","val_0":1,"tuple_0":{"val_0":1,"val_1":2},"m":{"k":"{j=1}"}}',
  ]);
});

test('a broken schema file is named', async () => {
  const { stderr } = await run(`a = LOAD 'in' USING JsonLoader(); DUMP a;`, { in: '{}', '.pig_schema': '{"fields":' });
  assert.match(stderr, /bad-schema-file.*\.pig_schema/);
});

const TWEETS = file([
  '{"id":9007199254740993,"x":1e2,"user":{"name":"a/b","age":null},"tags":[{"t":"p"},{"t":"q"}]}',
  'broken',
  '{"id":99999999999999999999}',
]);

test("elephant-bird's loader gives inner values as JSON, and skips bad lines", async () => {
  const script = `a = LOAD 'in' USING ${BIRD}(); b = FOREACH a GENERATE (long)$0#'id' + 1, $0#'x', $0#'user'; DUMP b;`;
  assert.deepEqual(await rowsOf(script, TWEETS), ['(9007199254740994,100.0,{"name":"a\\/b","age":null})']);
});

test('-nestedLoad, or its property, gives maps and bags', async () => {
  const rest = `AS (json:map[]); b = FOREACH a GENERATE json#'user'#'name' AS name, FLATTEN(json#'tags') AS tag:map[];
    c = FOREACH b GENERATE name, tag#'t'; DUMP c;`;
  for (const start of [
    `a = LOAD 'in' USING ${BIRD}('-nestedLoad')`,
    `SET elephantbird.jsonloader.nestedLoad 'true'; a = LOAD 'in' USING ${BIRD}()`,
  ]) {
    assert.deepEqual(await rowsOf(`${start} ${rest}`, TWEETS), ['(a/b,p)', '(a/b,q)']);
  }
});

test('deep nesting is passed over by JsonLoader, and refused where it would be built', async () => {
  const line = `{"deep":${'['.repeat(100_000)}${']'.repeat(100_000)},"n":1}`;
  assert.deepEqual(await load('n:int', [line]), ['(1)']);
  const { stderr } = await run(`a = LOAD 'in' USING ${BIRD}('-nestedLoad'); DUMP a;`, file([line]));
  assert.match(stderr, /too-deep/);
});
