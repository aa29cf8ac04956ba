import assert from 'node:assert/strict';
import { test } from 'node:test';
import { expression, operator, outline, statements } from './support.ts';

function check(title: string, parse: (text: string) => unknown, rows: readonly (readonly [string, string])[]): void {
  for (const [text, expected] of rows) {
    test(`${title}: ${JSON.stringify(text)}`, () => assert.equal(outline(parse(text)), expected));
  }
}

check('expression', expression, [
  ['a - b - c * d', '(arithmetic - (arithmetic - a b) (arithmetic * c d))'],
  ['a OR NOT b eq c AND d OR e', '(or [a (and [(not (compare == b c)) d]) e])'],
  ['-(int)a.b', '(negate (cast int (project a [b])))'],
  ['x IS NOT NULL', '(not (isNull x))'],
  ['x IN (a, b)', '(in x [a b])'],
  ['(a?true:b)', '(conditional a (boolean true) b)'],
  ['CASE a WHEN (b) THEN c ELSE d END', '(case a [(b c)] d)'],
  ['(1)', '(tuple [(number int 1)] constant)'],
  ['x * (2L)', '(arithmetic * x (number long 2))'],
  ['(-2147483648)', '(number int -2147483648)'],
  ['(*)', '(tuple [star])'],
  ['{(1e3f), ()}', '(bag [(tuple [(number float 1e3)] constant) (tuple constant)] constant)'],
  ["['k'#.5BD]", '(map [(string k) (number bigdecimal .5)] constant)'],
  ["['k', x]", '(map [(string k) x])'],
  ["m#'a'#'\\u0041\\''", "(lookup (lookup m a) A')"],
  ['GROUP.($0, a::b)', '(project group [(position 0) a::b])'],
  ['$0..$2', '(range (position 0) (position 2))'],
  ['org.bag.Outer\\$Inner(a .., .. b)', '(call org.bag.Outer$Inner [(range a) (range b)])'],
  ['INVOKE(a)concat(b)', '(invoke a concat [b])'],
  ['(bag{tuple(int, map[])})x', '(cast (bag (tuple [int (map bytearray)])) x)'],
]);

check('operator', operator, [
  ["LOAD 'p' USING F('a\nb') AS (k, long)", '(load p (F [a\nb]) [(k bytearray) (val_0 long typed)])'],
  ['COGROUP a BY (x, y) INNER, b ALL PARALLEL 3', '(group [(a [x y] inner) (b all)] 3)'],
  ["GROUP a BY ((x, y)) USING 'Collected'", '(group [(a [(tuple [x y])])] collected)'],
  ['GROUP a BY (x + y) * z', '(group [(a [(arithmetic * (arithmetic + x y) z)])])'],
  ['JOIN a BY x FULL OUTER, b BY * PARTITION BY p.P', '(join [(a [x]) (b [star])] full p.P)'],
  ['UNION ONSCHEMA @, (DISTINCT rank)', '(union onSchema [previous (inline (distinct rank))])'],
  ['RANK (CROSS a, b) BY x .. DESC DENSE', '(rank (inline (cross [a b])) [((range x) descending)] dense)'],
  ['CUBE a BY CUBE(x), ROLLUP(y, z)', '(cube a [(cube [x]) (rollup [y z])])'],
  ['SAMPLE a c.n', '(sample a (project c [n]))'],
  ['cube', '(reference cube)'],
  ['STREAM a THROUGH `cut -f1` AS x', '(stream a cut -f1 [(x bytearray)])'],
  ["NATIVE 'j' STORE a INTO 'i' LOAD 'o' `x y`", '(native j (store a i) (load o) x y)'],
  [
    'FOREACH a { l = LIMIT b (n); f = FOREACH l.x GENERATE *; GENERATE FLATTEN(f) AS y; }',
    '(foreach a [(l (limit b n)) (f (foreach (project l [x]) [star]))] [(f flatten [(y bytearray)])])',
  ],
]);

check('script', statements, [
  ['SPLIT a INTO b IF x, c OTHERWISE ALL;', '[(split a [(x b)] (c all))]'],
  ["ASSERT a BY x, 'why';", '[(assert a x why)]'],
  ["DEFINE c `x` SHIP('s') INPUT(stdin USING F) STDERR('d' LIMIT 2);", '[(defineCommand c (x [(stdin F)] [s] (d 2)))]'],
  ['\ufeff#!/bin/pig\r\nDUMP a\r\n\\de b::c -- why\r\n\\d', '[(dump a) (describe b c) (dump previous)]'],
  ['ls = a; dump\n=> b;', '[(assign ls (reference a)) (dump previous) (assign (reference b))]'],
  ["REGISTER lib/*.jar; register 'u.py' using jython as u", '[(register lib/*.jar) (register u.py jython u)]'],
  ["run -param a='b c' -param_file p s.pig", "[(run s.pig [a='b c'] [p])]"],
  ['explain -script s.pig -dot -brief', '[(explain s.pig dot brief)]'],
  ["SET job.name 'a; b'; COPYTOLOCAL a b", '[(set job.name a; b) (file copyToLocal [a b])]'],
  ['quit\nanything ) at all', '[quit]'],
]);
