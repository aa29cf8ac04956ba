import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ScriptReader } from '../../src/syntax/script.ts';
import { fakeHost, firstError, read, textOf } from './support.ts';

const MACRO = 'DEFINE m(r) RETURNS o { $o = $r; };';

/** A script, the error's code, the text that it marks, and a part of its hint. */
const MISTAKES: readonly (readonly [string, string, string, string])[] = [
  ['b = FILTER a BY x = 1;', 'single-equals', '=', '=='],
  ['a = LOAD ‘x’;', 'curly-quotes', '‘', "plain '"],
  ['a = LOAD "x";', 'double-quotes', '"', "'text'"],
  ["a = LOAD 'x' AS (y)\nDUMP a;", 'missing-semicolon', ')', "add ';'"],
  ['b = FILTER a WHERE x;', 'sql-syntax', 'WHERE', 'BY'],
  ['c = CROSS JOIN a, b;', 'sql-syntax', 'JOIN', 'CROSS a, b'],
  ['b = SELECT x FROM a;', 'sql-syntax', 'SELECT', 'FOREACH'],
  ['b = FILTER a BY x NOT IN (1);', 'sql-syntax', 'NOT', 'NOT (x IN'],
  ['b = FILTER a BY x <> 1;', 'unknown-operator', '<>', '!='],
  ['b = FOREACH a GENRATE x;', 'syntax', 'GENRATE', 'GENERATE?'],
  ['b = FOREACH a GENERATE x AS order;', 'syntax', 'order', 'keyword'],
  ['b = FOREACH a GENERATE x > 1 ? 1 : 0;', 'syntax', '>', 'parentheses'],
  ["a = LOAD 'x;\nb = LOAD 'y';", 'unclosed-string', "'x;", "add '"],
  ["b = FILTER a BY x MATCHES '\\d';", 'unknown-escape', '\\d', '\\\\d'],
  ['b = LIMIT a 3000000000;', 'number-too-large', '3000000000', '3000000000L'],
  ["a = LOAD 'x' AS (y:string);", 'unknown-type', 'string', 'chararray'],
  ["a = LOAD 'x' AS (y, y:int);", 'duplicate-field', 'y:int', 'rename'],
  ["c = JOIN a BY x, b BY x USING 'skewd';", 'unknown-method', "'skewd'", 'skewed'],
  ['c = JOIN a BY x, b BY x LEFT;', 'bad-outer-join', 'b BY x', 'LEFT OUTER'],
  ['b = ORDER a BY f(x);', 'sort-by-expression', '(', 'FOREACH'],
  ['cp a', 'bad-command', 'cp a', 'cp from to'],
  ['%default day 1\ndump $Day', 'undefined-parameter', '$Day', '$day'],
  ['%declare a = 1', 'bad-parameter', '%declare a = 1', 'no equals sign'],
  ['%declare a `false`', 'parameter-command-failed', '`false`', 'shell'],
  ["IMPORT 'absent';", 'missing-import', "'absent'", 'search.path'],
  [`${MACRO} b = M(a);`, 'unknown-macro', 'M', "'m'"],
  [`${MACRO} b = m();`, 'macro-argument-count', 'm', 'm(r)'],
  [`${MACRO} b, c = m(a);`, 'macro-result-count', 'm', 'RETURNS o'],
  [MACRO + MACRO, 'duplicate-macro', 'm', 'job.pig:1'],
  ['DEFINE m() RETURNS o { x = y; } b = m();', 'macro-result-unassigned', 'm', '$o ='],
  ['DEFINE m() RETURNS void { m(); } m();', 'recursive-macro', 'm', 'loop'],
];

for (const [script, code, marked, hint] of MISTAKES) {
  test(`${code}: ${JSON.stringify(script)}`, () => {
    const error = firstError(script);
    assert.deepEqual([error.code, textOf(error.span)], [code, marked]);
    assert.ok(error.hint?.includes(hint), error.hint);
  });
}

test('independent errors are all reported, once each', () => {
  const script = [
    "a = LOAD 'x'",
    'b = FOREACH a { c = FILTER d BY e = 1; f = c; GENERATE f; }',
    "g = FILTER a BY h == 'open;",
    'cp one',
    "i = LOAD 'y' AS (j:text);",
    'DUMP i;',
  ].join('\n');
  assert.deepEqual(
    read(script).errors.map(({ code }) => code),
    ['missing-semicolon', 'single-equals', 'unclosed-string', 'bad-command', 'unknown-type'],
  );
});

test('the aliases of statements with errors are listed, and the others are kept', () => {
  const script = read(
    [
      'a = FILTER x BY y = 1;',
      'b, c = absent(a);',
      'SPLIT a INTO d IF y <> 1, e OTHERWISE;',
      'f = LIMIT a $rows;',
      'g = LIMIT a 1;',
      "STORE g TO 'out';",
    ].join('\n'),
  );
  assert.deepEqual(script.broken, ['a', 'b', 'c', 'd', 'e', 'f']);
  assert.deepEqual(
    script.statements.map(({ span }) => textOf(span)),
    ['g = LIMIT a 1'],
  );
});

test('a command is not run with a missing parameter in it', () => {
  const host = { ...fakeHost(), runCommand: (): never => assert.fail('it ran') };
  const text = "%declare a '$absent'\n%declare b `ls $a`\nDUMP $b;";
  const { errors } = new ScriptReader(host).read({ name: 'job.pig', text });
  assert.deepEqual(
    errors.map(({ span }) => textOf(span)),
    ['$absent'],
  );
});

test('asking whether a text is incomplete has no effect', () => {
  const reader = new ScriptReader({ ...fakeHost(), runCommand: (): never => assert.fail('it ran') });
  assert.equal(reader.isIncomplete('%declare a `date`\nb = LIMIT a'), true);
  assert.equal(reader.isIncomplete('b = LIMIT $absent'), true);
  assert.equal(reader.isIncomplete('b = FILTER a BY x = 1'), false);
  assert.equal(reader.isIncomplete(MACRO), false);
  assert.equal(reader.read({ name: 'job.pig', text: 'b = m(a);' }).errors[0]?.code, 'unknown-macro');
});
