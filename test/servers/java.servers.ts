import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { rowsOf, run, SETTINGS, table } from '../engine/support.ts';
import { compileJava, jarOf, mavenJar } from './java-support.ts';

const classes = compileJava({
  'my/Udfs.java': readFileSync(new URL('java/Udfs.java', import.meta.url), 'utf8'),
  'Bare.java': 'public class Bare extends my.Udfs.Shout {}',
});
rmSync(join(classes, 'my/Udfs$Absent.class'));
const REGISTER = `REGISTER '${jarOf(classes)}';`;
const LOAD = `${REGISTER} a = LOAD 'in' AS (n:int, s:chararray);`;
const files = { in: '1\té\n2\tb\n' };

test('finds nested classes, the default package and imported packages, with their schemas', async () => {
  const script = `${LOAD} SET udf.import.list 'my'; b = FILTER a BY Udfs.IsEven(n);
    c = FOREACH b GENERATE my.Udfs.Shout(s), Bare(n), my.Udfs.IsEven(n); DESCRIBE c; DUMP c;`;
  assert.deepEqual(await rowsOf(script, files), ['c: {loud: chararray,chararray,boolean}', '(b!,2!,true)']);
});

test('every type goes to a class in a folder and comes back', async () => {
  const schema = `i:int, l:long, f:float, d:double, s:chararray, y:bytearray, o:boolean, w:datetime, g:biginteger,
    c:bigdecimal, t:(x:int), b:{r:(x:long)}, m:[int]`;
  const row = '-1|9007199254740993|0.1|-1e300|é😀|raw|true|2020-01-02T03:04:05.006+05:30|1|1.50|(1)|{(2),(3)}|[k#4]';
  const script = `REGISTER '${classes}'; a = LOAD 'in' USING PigStorage('|') AS (${schema});
    b = FOREACH a GENERATE FLATTEN(my.Udfs.Echo(*)); DUMP a; DUMP b;`;
  const rows = await rowsOf(script, { in: `${row}\n${'|'.repeat(12)}\n` });
  assert.equal(rows.length, 4);
  assert.deepEqual(rows.slice(2), rows.slice(0, 2));
});

test('casts the arguments for the nearest overload', async () => {
  const script = `${LOAD} DEFINE C my.Udfs.ClassOf; b = FOREACH a GENERATE C(n), C(1f), C(n, 1L, n), C(1.0, n); DUMP b;`;
  assert.equal((await rowsOf(script, files))[0], '(Long,Double,Long,Double)');
  const { stderr } = await run(`${LOAD} b = FOREACH a GENERATE my.Udfs.ClassOf(s); DUMP b;`, files);
  assert.match(stderr, /cannot take \(s: chararray\).*it takes \(long\)/s);
});

test("each use has its own UDFContext in the tasks, with the script's properties", async () => {
  const script = `SET my.key 'set'; ${LOAD} DEFINE R my.Udfs.Remembers('my.key');
    b = FOREACH a GENERATE R(n), R(s); DUMP b;`;
  assert.equal((await rowsOf(script, files, SETTINGS.split))[0], '(ntrue nfalse set,strue sfalse set)');
});

test('a function can warn, count, read a cached file and finish', async () => {
  const script = `${LOAD} b = FOREACH a GENERATE my.Udfs.Busy(n); DUMP b;`;
  const { rows, stderr } = await run(script, { ...files, 'words.txt': 'word\n' });
  assert.deepEqual(rows, ['(word)', '(word)']);
  assert.match(stderr, /warned: odd input/);
  assert.match(stderr, /finished/);
});

test('an algebraic function runs in its steps, and a large bag is accumulated or iterated', async () => {
  const count = 150_000;
  const numbers = { in: table(Array.from({ length: count }, (_, n) => [n])) };
  const script = `${LOAD} g = GROUP a BY n % 5000; t = FOREACH g GENERATE my.Udfs.Total(a.n) AS n;
    h = GROUP t ALL; u = FOREACH h GENERATE my.Udfs.Total(t.n); DUMP u;
    e = GROUP a ALL; v = FOREACH e GENERATE my.Udfs.Chunks(a.n), my.Udfs.Sum(a.n); DUMP v;`;
  const sum = (count * (count - 1)) / 2;
  assert.deepEqual(await rowsOf(script, numbers, SETTINGS.spilling), [`(${sum})`, `(${sum} in chunks,${sum})`]);
});

const FAILURES = {
  x: /NumberFormatException: For input string: "x".*at my.Udfs\$Fails.exec\(Udfs.java:\d+\).*bad row.*given \(s = "x"\)/s,
  absent: /REGISTER the jar that holds my.Udfs\$Absent/,
  greedy: /OutOfMemoryError.*PIG_HEAPSIZE/s,
};
for (const [input, expected] of Object.entries(FAILURES)) {
  test(`a failure on '${input}' shows the cause and only the user's frames`, async () => {
    const script = `${LOAD} b = FOREACH a GENERATE my.Udfs.Fails(s); STORE b INTO 'out';`;
    const { status, stderr, names } = await run(script, { in: `1\t7\n2\t${input}\n` });
    assert.notEqual(status, 0);
    assert.match(stderr, expected);
    assert.doesNotMatch(stderr, /at (java|trotter|org\.apache)/);
    assert.deepEqual(names, []);
  });
}

test('INVOKE calls a method of a value or of a class, and gives null for null', async () => {
  const script = `${LOAD} b = FOREACH a GENERATE INVOKE(s)concat('x'), INVOKE()java.lang.Math.max(n, 2); DESCRIBE b; DUMP b;`;
  assert.deepEqual(await rowsOf(script, { in: '1\ta\n3\t\n' }), ['b: {chararray,int}', '(ax,2)', '(,3)']);
});

test("Apache DataFu's jar runs unchanged", async () => {
  const script = `REGISTER '${mavenJar('org.apache.datafu:datafu-pig:1.6.1')}';
    ${readFileSync(new URL('java/datafu.pig', import.meta.url), 'utf8')}`;
  const visits = readFileSync(new URL('java/visits.tsv', import.meta.url), 'utf8');
  const onPig = readFileSync(new URL('java/datafu.out', import.meta.url), 'utf8');
  assert.deepEqual(await rowsOf(script, { 'visits.tsv': visits }), onPig.trimEnd().split('\n'));
});
