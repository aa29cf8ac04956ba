import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type ScriptOptions, ScriptReader } from '../../src/syntax/script.ts';
import { type Files, fakeHost, firstError, outline, read, statements, textOf } from './support.ts';

/** The value that `v` has after some lines. */
function value(lines: string, options?: ScriptOptions, files?: Files): string | undefined {
  const last = statements(`${lines}\nexec s.pig`, options, files).at(-1);
  return last?.kind === 'exec' ? last.inherited.get('v') : undefined;
}

test('%declare beats the command line, which beats files, which beat %default', () => {
  const options = { params: ['v=line'], paramFiles: ['p'] };
  const files = { p: '# note\r\nv = file # note\r\n' };
  assert.equal(value('%DECLARE v script', options, files), 'script');
  assert.equal(value('%default v `false`', options, files), 'line');
  assert.equal(value('%default v x', { paramFiles: ['p'] }, files), 'file');
});

test('values lose one layer of quotes and may use other parameters', () => {
  assert.equal(value(String.raw`%declare v '\'a\tb\''`), String.raw`'a\tb'`);
  assert.equal(value(`%declare a 1\n%declare v "$\{a}x$a \\$a $0"`), '1x1 $a $0');
  assert.equal(value('%declare v 10; -- note'), '10;');
  assert.equal(value('%declare a 1\n%declare v `date $a`'), '<exec date 1>');
  assert.equal(value('', { params: ['v=San Jose'] }), 'San Jose');
});

test('comments are left alone, but comment marks in strings and globs start none', () => {
  const script = "%default p x\n/* $no */ rm a/* $p\nSET k '--$p' -- $no\n/* */";
  assert.equal(outline(statements(script)), '[(file rm [a/* x]) (set k --x)]');
});

test('spans point at the text before substitution', () => {
  const head = "%declare long 'x + y + z'\n%declare bad 'x = 1'\n";
  assert.equal(textOf(firstError(`${head}b = FOREACH a GENERATE $long oops;`).span), 'oops');
  assert.equal(textOf(firstError(`${head}b = FILTER a BY $bad;`).span), '$bad');
});

test('each undefined parameter is reported', () => {
  const { errors } = read('dump $a -- one\ndump $b $c');
  assert.deepEqual(
    errors.map(({ span }) => textOf(span)),
    ['$a', '$b', '$c'],
  );
});

test('a bad -param or a missing file is refused', () => {
  assert.throws(() => read('', { params: ['novalue'] }), /name=value/);
  assert.throws(() => read('', { paramFiles: ['absent'] }), /does not exist/);
});

test("a called script sees its caller's parameters, and keeps its own", () => {
  const reader = new ScriptReader(fakeHost());
  const [run] = reader.read({ name: 'a', text: '%declare a 1\nrun -param b=2 s' }).statements;
  assert.ok(run?.kind === 'run');
  assert.equal(outline(reader.readCalled({ name: 's', text: 'set $a $b' }, run).statements), '[(set 1 2)]');
  assert.equal(reader.read({ name: 'a', text: 'set $a $b' }).errors[0]?.code, 'undefined-parameter');
});
