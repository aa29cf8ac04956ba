import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { rowsOf, run } from '../engine/support.ts';
import { compileJava, jarOf } from './java-support.ts';

const LOAD = "a = LOAD 'in' AS (s:chararray, n:long);";
const INPUT = 'Zoë\t1\nab\t2\n\t4\n';
const LARGE = 50_000;
const MANY = Array.from({ length: LARGE }, (_, index) => `k\t${index + 1}\n`).join('');
const TOTAL = (LARGE * (LARGE + 1)) / 2;
const jar = jarOf(
  compileJava({
    'shop/Tax.java': 'package shop; public class Tax { public static long of(long n) { return n * 10; } }',
  }),
);

const each = (items: string): string => `r = FOREACH a GENERATE ${items}; DUMP r;`;
const all = (items: string): string => `r = FOREACH (GROUP a ALL) GENERATE ${items}; DUMP r;`;

const PYTHON = `import json
from pig_util import outputSchema
from shop import Tax
import sibling

@outputSchema('s:chararray')
def mark(s):
    print u'marking', s
    return None if s is None else json.loads('"%s"' % s) + u'é' + sibling.END

@outputSchema('n:long')
def tax(n):
    return Tax.of(n) + 5 / 2

@outputSchema('m:map[]')
def nested():
    return {'k': (None, 2 ** 40, [1])}

@outputSchema('d:datetime')
def later(d):
    return d.plusDays(1)

@outputSchema('n:long')
def total(bag):
    return sum(n for s, n in bag) + len(bag)

@outputSchema('n:long')
def largest(bag):
    assert isinstance(bag, list)
    bag.sort(reverse=True)
    return bag[0][1] + len(bag[:3])

@outputSchema('b:{(s:chararray, n:long)}')
def same(bag):
    return bag

def inner(s):
    return json.loads(s)

def fail(s):
    return inner(s)
`;

const GROOVY = `import org.apache.pig.builtin.OutputSchema
import org.apache.pig.scripting.groovy.*

class Functions {
  long seen = 0
  @OutputSchema('s:chararray')
  def mark(String s) { println "marking $s"; s == null ? null : "\${s}é\${Sibling.END}" }
  @OutputSchemaFunction('same')
  static tax(n) { shop.Tax.of(n) + 2 }
  static String same(String schema) { schema }
  @AlgebraicInitial('Sum')
  static Tuple start(Tuple t) { new Tuple([t[1].sum { it[0] }] as Object[]) }
  @AlgebraicIntermed('Sum')
  static Tuple merge(Tuple t) { start(t) }
  @AlgebraicFinal('Sum')
  static long finish(Tuple t) { t[1].sum { it[0] } }
  @AccumulatorAccumulate('Count')
  void add(Tuple t) { t[1].each { seen++ } }
  @AccumulatorGetValue('Count') @OutputSchema('n:long')
  long get() { seen }
  @AccumulatorCleanup('Count')
  void reset() { seen = 0 }
  @OutputSchema('n:int')
  static fail(String s) { Integer.parseInt(s) }
}
`;

const RUBY = `require 'pigudf'
require 'json'
require 'sibling'

class Functions < PigUdf
  outputSchema 's:chararray'
  def mark(s)
    puts "marking #{s}"
    s && JSON.parse("[\\"#{s}\\"]")[0] + 'é' + Sibling::LAST
  end

  outputSchemaFunction :same
  def tax(n) = Java::shop.Tax.of(n) + 2
  def same(schema) = schema

  filterFunc
  def odd(n) = n.odd?

  def fail(s) = Integer(s)
end

class Sum < AlgebraicPigUdf
  output_schema Schema.long
  def initial(n) = n || 0
  def intermed(bag) = bag.flatten.inject(:+)
  def final(bag) = intermed(bag)
end

class Count < AccumulatorPigUdf
  output_schema Schema.long
  def exec(bag) = bag.each { @seen = (@seen || 0) + 1 }
  def get = @seen
end

Twice = PigUdf.evalfunc('n:long') { |n| n * 2 }
`;

const LANGUAGES = [
  {
    name: 'jython',
    file: 'f.py',
    files: { 'f.py': PYTHON, 'sibling.py': "END = '!'\n" },
    thrown: /ValueError: No JSON object.*= at f\.py:38, in inner\s+at f\.py:41, in fail\s+it was given/s,
    broken: ['x = 1\ndef f(:\n', /SyntaxError.*at f\.py:2\b/s],
  },
  {
    name: 'groovy',
    file: 'f.groovy',
    files: { 'f.groovy': GROOVY, 'Sibling.groovy': "class Sibling { static END = '!' }\n" },
    thrown: /NumberFormatException: .*= at f\.groovy:24, in fail\s+it was given/s,
    broken: ['class A {\n  def f( }\n', /f\.groovy: 2: /],
  },
  {
    name: 'jruby',
    file: 'f.rb',
    files: { 'f.rb': RUBY, 'sibling.rb': "module Sibling\n  LAST = '!'\nend\n" },
    thrown: /ArgumentError: invalid value.*= at f\.rb:19, in fail\s+it was given/s,
    broken: ['x = 1\ndef f(]\n', /SyntaxError: f\.rb:2:/],
  },
] as const;

for (const { name, file, files, thrown, broken } of LANGUAGES) {
  const register = (path: string = file): string => `REGISTER '${jar}'; REGISTER '${path}' USING ${name} AS f; ${LOAD}`;

  test(`${name}: text, nulls, imports and printing, with nothing left beside the script`, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'trotter é '));
    t.after(() => rmSync(folder, { recursive: true }));
    for (const [path, text] of Object.entries(files)) writeFileSync(join(folder, path), text);
    const { rows, stderr } = await run(register(join(folder, file)) + each('f.mark(s), f.tax(n) + 1'), { in: INPUT });
    assert.deepEqual(rows, ['(Zoëé!,13)', '(abé!,23)', '(,43)'], stderr);
    assert.match(stderr, /marking Zoë/);
    assert.deepEqual(readdirSync(folder).sort(), Object.keys(files).sort());
  });

  test(`${name}: an exception shows only the user's frames`, async () => {
    const { status, stderr } = await run(register() + each('f.fail(s)'), { ...files, in: INPUT });
    assert.notEqual(status, 0);
    assert.match(stderr, thrown);
  });

  test(`${name}: a syntax error shows its line`, async () => {
    const { stderr } = await run(register(), { [file]: broken[0] });
    assert.match(stderr, /^error\[bad-module\]/);
    assert.match(stderr, broken[1]);
  });

  if (name === 'jython') {
    test('jython: nested results and dates, and a large bag that acts as a list', async () => {
      const scalars = each("f.nested(), f.later(ToDate('2020-02-28T00:00:00Z'))");
      const rows = await rowsOf(register() + scalars, { ...files, in: 'a\t1\n' });
      assert.deepEqual(rows, ['([k#(,1099511627776,{(1)})],2020-02-29T00:00:00.000Z)']);
      const bags = await rowsOf(register() + all('f.total(a), f.largest(a) AS m, COUNT(f.same(a))'), {
        ...files,
        in: MANY,
      });
      assert.deepEqual(bags, [`(${TOTAL + LARGE},${LARGE + 3},${LARGE})`]);
    });
  } else {
    test(`${name}: algebraic functions and accumulators`, async () => {
      const script = `${register()} r = FOREACH (GROUP a BY s) GENERATE group, f.Sum(a.n) + 1, f.Count(a); DUMP r;`;
      const rows = await rowsOf(script + all('f.Sum(a.n)'), { ...files, in: `${MANY}z\t7\n` });
      assert.deepEqual(rows.sort(), [`(${TOTAL + 7})`, `(k,${TOTAL + 1},${LARGE})`, '(z,8,1)']);
    });
  }

  if (name === 'jruby') {
    test('jruby: a message of several lines keeps its lines', async () => {
      const source = `require 'pigudf'\nFail = PigUdf.evalfunc('n:long') { |s| raise "first\\nsecond" }\n`;
      const { stderr } = await run(register() + each('f.Fail(s)'), { [file]: source, in: INPUT });
      assert.match(stderr, /RuntimeError: first\n.*= second\s+at f\.rb:2/s);
    });

    test('jruby: filters, and functions made from blocks', async () => {
      const script = `${register()} a = FILTER a BY f.odd(n); ${each('f.Twice(n)')}`;
      assert.deepEqual(await rowsOf(script, { ...files, in: INPUT }), ['(2)']);
    });
  }
}

test('jython: two files may define the same name', async () => {
  const files = { 'a.py': 'def f(): return 1\n', 'b.py': 'def f(): return 2\n', in: 'x\n' };
  const script = `REGISTER 'a.py' USING jython AS x; REGISTER 'b.py' USING jython AS y; ${LOAD}`;
  assert.deepEqual(await rowsOf(script + each('x.f(), y.f()'), files), ['(1,2)']);
});
