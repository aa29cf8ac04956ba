import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { Pig } from '../../src/index.ts';
import { lazyRows } from '../../src/udf/javascript/large-rows.ts';
import { Bag } from '../../src/values/value.ts';
import { rowsOf, run, SETTINGS } from '../engine/support.ts';

const NUMBERS = "a = LOAD 'in' AS (k:chararray, n:int);";
const IN = 'a\t1\nb\t2\na\t4\n';
const script = (file: string, rest: string): string => `REGISTER '${file}' USING javascript AS f; ${rest}`;
const each = (file: string, generate: string): string =>
  script(file, `${NUMBERS} r = FOREACH a GENERATE ${generate}; DUMP r;`);

async function inProject(files: Record<string, string>, use: (pig: Pig, cwd: string) => Promise<void>): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), 'trotter-test-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const pig = new Pig({ cwd });
  try {
    await use(pig, cwd);
  } finally {
    await pig.close();
    rmSync(cwd, { recursive: true });
  }
}

test("a plain script's results follow Pig's rules, and a misfit is passed on and counted", async () => {
  const code = `pair.outputSchema = 'word:chararray, n:long'; function pair(k, n) { return { n: n, word: k }; }
    wrapped.outputSchema = 'w:double'; function wrapped(n) { return { w: n }; }
    // The function for maps (which takes a key).
    map.outputSchema = 'm:[double]'; function map(k) { return { key: k.length }; }
    odd.outputSchema = 'o:int'; function odd(n) { return n == 2 ? 'two' : String(n); }
    function sum(a, b, c, d) { total = a + b + c + d; return total; }`;
  const calls = 'f.pair(k, n), f.wrapped(n), f.map(k), f.odd(n), f.sum(n, n, n, 1)';
  const { rows, stderr } = await run(each('f.js', calls), { in: IN, 'f.js': code });
  assert.deepEqual(rows, ['((a,1),1.0,[key#1.0],1,4)', '((b,2),2.0,[key#1.0],two,7)', '((a,4),4.0,[key#1.0],4,13)']);
  assert.match(stderr, /f\.odd gave a value that is not an int/);
});

test('a TypeScript module imports both kinds of package, and each file knows its place', async () => {
  const files = {
    in: 'a\t1\n',
    'node_modules/common/index.js': "exports.word = require('fs').readFileSync(__dirname + '/word', 'utf8');",
    'node_modules/common/word': 'old',
    'node_modules/modern/package.json': '{ "type": "module", "exports": { "import": "./main.js" } }',
    'node_modules/modern/main.js':
      "import { readFileSync } from 'node:fs'; export default readFileSync(new URL('word', import.meta.url), 'utf8');",
    'node_modules/modern/word': 'new',
    'f.ts': `import { word } from 'common'; import other from 'modern'; import { basename } from 'node:path';
      export const all = (k: string): string => [k, word, other, basename(import.meta.url)].join(' ');
      all.outputSchema = 'all: chararray';`,
  };
  await inProject(files, async (pig) => {
    assert.equal((await pig.run(each('f.ts', 'f.all(k)'))).output, '(a old new f.ts)\n');
  });
});

test('a file that is registered again is read again, with what it requires', async () => {
  const files = { in: 'a\t1\n', 'n.js': 'module.exports = 1;', 'f.js': "exports.get = () => require('./n.js');" };
  await inProject(files, async (pig, cwd) => {
    assert.equal((await pig.run(each('f.js', 'f.get()'))).output, '(1)\n');
    writeFileSync(join(cwd, 'n.js'), 'module.exports = 2;');
    assert.equal((await pig.run(each('f.js', 'f.get()'))).output, '(2)\n');
  });
});

test('an aggregate merges, in a GROUP and over a bag, and a class takes the arguments of DEFINE', async () => {
  const code = `export class Mean {
      outputSchema = 'mean: double';
      constructor(scale = '1') { this.scale = Number(scale); }
      start({ n }) { return n === null ? null : { sum: n, count: 1 }; }
      merge(a, b) { return { sum: a.sum + b.sum, count: a.count + b.count }; }
      finish(state) { return state && (this.scale * state.sum) / state.count; }
    }
    export const top = { outputSchema: 'int', stateSchema: 'int', start: (row) => row.n, merge: Math.max };
    export const size = (rows) => Array.isArray(rows) && rows.length;`;
  const files = { in: `${IN}c\t\n`, 'f.mjs': code };
  const grouped = (more: string): string =>
    script(
      'f.mjs',
      `DEFINE tenfold f.Mean('10'); ${NUMBERS} g = GROUP a BY k;
      r = FOREACH g GENERATE group, tenfold(a), f.top(a.n)${more};`,
    );
  const fused = await rowsOf(`${grouped('')} DUMP r;`, files, SETTINGS.split);
  assert.deepEqual(fused.sort(), ['(a,25.0,4)', '(b,20.0,2)', '(c,,)']);
  assert.match((await rowsOf(`${grouped('')} EXPLAIN r;`, files)).join('\n'), /builds no bags/);
  const whole = await rowsOf(`${grouped(', f.size(a)')} DUMP r;`, files);
  assert.deepEqual(whole.sort(), ['(a,25.0,4,2)', '(b,20.0,2,1)', '(c,,,1)']);
});

const FORMATS = `exports.Pairs = class {
    outputSchema = 'key: chararray, n: int';
    splittable = true;
    constructor(mark) { this.mark = mark; }
    *read(input) {
      for (const line of input.lines()) {
        const [key, n] = line.split(this.mark);
        yield { n: n.trim(), key };
      }
    }
    check(fields) { if (!fields) throw new Error('needs a schema'); }
    open(output) {
      return { write: (row) => output.write(row.key + this.mark + row.n + '\\n'), close: () => output.write(Buffer.from('#\\n')) };
    }
  };
  exports.first = { *read(input) { for (const line of input.lines()) return yield [line]; } };
  exports.whole = { read: (input) => JSON.parse(input.bytes()) };`;

test('a module loads and stores', async () => {
  const files = { in1: 'a=1\nb=2\n', in2: 'd=4\ne=5\n', json: '[{"y":1,"x":"p"}]', 'f.js': FORMATS };
  const copy =
    "a = LOAD 'in*' USING f.Pairs('='); b = FOREACH a GENERATE key, n + 1 AS n; STORE b INTO 'out' USING f.Pairs(':');";
  for (const setting of [SETTINGS.inline, SETTINGS.split]) {
    const rows = await rowsOf(script('f.js', copy), files, setting);
    assert.deepEqual(rows.filter((row) => row !== '#').sort(), ['a:2', 'b:3', 'd:5', 'e:6']);
    assert.equal(rows.at(-1), '#');
  }
  const firsts = await rowsOf(script('f.js', "a = LOAD 'in*' USING f.first; DUMP a;"), files);
  assert.deepEqual(firsts, ['(a=1)', '(d=4)']);
  const declared = "a = LOAD 'json' USING f.whole AS (x:chararray, y:double); DUMP a;";
  assert.deepEqual(await rowsOf(script('f.js', declared), files), ['(p,1.0)']);
});

test('what a module prints goes to standard error, on any thread', async () => {
  const code = `console.log('loaded');
    function say(n) { print('print', n); console.log({ n }); process.stdout.write('raw\\n'); return n; }`;
  const before = console;
  const { rows, stderr } = await run(each('f.js', 'f.say(n)'), { in: IN, 'f.js': code });
  assert.deepEqual(rows, ['(1)', '(2)', '(4)']);
  assert.match(stderr, /^loaded\n.*print 4\n\{ n: 4 \}\nraw\n/s);
  assert.equal(console, before);
});

test('a promise that a function leaves to fail does not end its thread', async () => {
  const code = "function leave(n) { Promise.reject(new Error('late')); return n; }";
  const { status, rows, stderr } = await run(`${each('f.js', 'f.leave(n)')} DUMP r;`, { in: 'a\t1\n', 'f.js': code });
  assert.deepEqual([status, rows], [0, ['(1)', '(1)']]);
  assert.match(stderr, /left behind a promise that failed: Error: late/);
});

const FAULTS: readonly (readonly [string, string, string, RegExp])[] = [
  [
    'an exception',
    each('f.ts', 'f.check(k, n)'),
    'interface Unused {\n}\nfunction inner(): never {\n  throw new Error("no");\n}\nexport function check() {\n  inner();\n}',
    /function-failed\]: f\.check\('a', 1\) threw Error: no\n.* f\.ts:4:9, in inner\n +f\.ts:7:3, in check\n(?! +\S)/s,
  ],
  ['an exit', each('f.js', 'f.quit()'), 'function quit() { process.exit(0); }', /function-failed.*process\.exit\(0\)/],
  ['an exit while loading', each('f.js', 'k'), '\nprocess.exit(0);', /f\.js threw.*process\.exit.*f\.js:2:9/s],
  ['a promise', each('f.js', 'f.later()'), 'async function later() { throw 1; }', /bad-result.*returned a promise/],
  ['bad syntax', each('f.js', 'k'), '\nfunction (', /bad-module\]: f\.js:2:10: /],
  ['a missing package', each('f.js', 'k'), "import 'absent';", /bad-module.*Could not resolve "absent"/],
  ['a bad schema', each('f.js', 'f.g()'), "g.outputSchema = 'x:innt'; function g() {}", /outputSchema of f\.g/],
  ['the wrong role', script('f.js', "a = LOAD 'in' USING f.g; DUMP a;"), 'function g() {}', /f\.g is not a loader/],
  [
    'a failing loader',
    script('f.js', "a = LOAD 'in' USING f.Pairs('='); DUMP a;"),
    FORMATS,
    /f\.Pairs\.read\(.*at the line 'a\\t1', threw TypeError.*f\.js:8:/s,
  ],
  [
    'a refusing storer',
    script('f.js', "a = LOAD 'in'; STORE a INTO 'out' USING f.Pairs();"),
    FORMATS,
    /needs a schema/,
  ],
];

for (const [name, text, code, expected] of FAULTS) {
  test(`${name} fails the run with a message`, async () => {
    const { status, stderr } = await run(text, { in: IN, 'f.js': code, 'f.ts': code });
    assert.notEqual(status, 0);
    assert.match(stderr, expected);
  });
}

test('a large bag acts as an array, and a pass over it holds none of it', () => {
  const size = 3000;
  let conversions = 0;
  const bag = Bag.of(Array.from({ length: size }, (_, index) => [index]));
  const rows = (): number[] =>
    lazyRows(bag, ([index]) => {
      conversions++;
      return index;
    }) as number[];
  const twice = rows();
  assert.deepEqual(
    twice.map((n) => n),
    [...twice],
  );
  assert.equal(
    twice.reduce((sum, n) => sum + n),
    (size * (size - 1)) / 2,
  );
  assert.equal(conversions, 3 * size);
  assert.equal(rows().sort((a, b) => b - a)[0], size - 1);
  const property = fc.property(fc.array(fc.nat(size + 5)), (indexes) => {
    const lazy = rows();
    for (const index of indexes) assert.equal(lazy[index], index < size ? index : undefined);
  });
  fc.assert(property, { seed: 7, numRuns: 30 });
});
