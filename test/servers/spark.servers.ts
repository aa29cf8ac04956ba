import assert from 'node:assert/strict';
import { copyFileSync, existsSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { Application } from '../../src/engines/spark/application.ts';
import type { Dynamic } from '../../src/values/value.ts';
import { CASES, needsHost } from '../conformance/catalog.ts';
import { runCase } from '../conformance/in-process.ts';
import { seeded } from '../engine/support.ts';
import { scratch } from '../fs/scratch.ts';
import { compileJava, jarOf } from './java-support.ts';
import { env, home, pig, ROWS, SETTINGS, SHUFFLES, stepping, takeOutput } from './spark-support.ts';
import { until } from './support.ts';

const SAMPLE = 20;
const LOAD = "a = LOAD 'in' AS (s:chararray, n:int);";

/** Moves a folder away from the time that a stage's files have been packed until the stage has ended. */
class Watched extends Application {
  hidden: string | undefined;
  stages = 0;

  override async request(values: readonly Dynamic[]): Promise<Dynamic[]> {
    const { hidden } = this;
    if (values[0] === 'submit') this.stages++;
    if (hidden && values[0] === 'submit') renameSync(hidden, `${hidden}.away`);
    const reply = await super.request(values);
    const hasEnded = values[0] === 'halt' || (values[0] === 'await' && reply[0] === true);
    if (hidden && hasEnded && !existsSync(hidden)) renameSync(`${hidden}.away`, hidden);
    return reply;
  }
}

const spark = new Watched({ master: 'local-cluster[2,1,1024]', cwd: home, env });
before(() => spark.ready(new Map(Object.entries(SETTINGS)), 2 ** 28, new AbortController().signal));
after(() => spark.stop());

async function assertAsLocal(cwd: string, marks: readonly string[]): Promise<void> {
  const local = await pig(cwd, SHUFFLES);
  const expected = takeOutput(cwd);
  assert.equal(expected.order.length, ROWS, local.stderr);
  const { status, stderr } = await pig(cwd, SHUFFLES, { spark });
  assert.equal(status, 0, stderr);
  assert.deepEqual(readdirSync(join(cwd, 'marks')).sort(), ['armed', ...marks].sort());
  assert.deepEqual(takeOutput(cwd), expected);
  assert.equal(stderr, local.stderr);
}

test('a sample of the conformance cases', async () => {
  const below = seeded(8);
  const cases = CASES.filter((one) => !needsHost(one));
  for (let count = 0; count < SAMPLE; count++) {
    const [one] = cases.splice(below(cases.length), 1);
    const { problem, run } = await runCase(one, count % 2 ? 'tiny' : 'plain', spark);
    assert.equal(problem, undefined, `${one.id}: ${problem}\n${run.stderr}`);
  }
  assert.ok(spark.stages >= SAMPLE / 2);
});

test("users' code travels, and so do the packages that read an input", async (t) => {
  const cwd = scratch(t, {
    'in.gz': gzipSync('ab\t2\n'),
    'code/main.mjs': "import { end } from './lib/end.mjs'; export const js = (s) => s + end;",
    'code/lib/end.mjs': "export const end = '-js';",
    'code/c.py': "import beside\n@outputSchema('s:chararray')\ndef f(s):\n    return s + beside.END\n",
    'code/j.py': "import beside\n@outputSchema('s:chararray')\ndef f(s):\n    return s + beside.END + str(5 / 2)\n",
    'code/beside.py': "END = '-py'\n",
    'code/add.sh': 'while read -r line; do echo "$line\t$(cat word.txt)"; done\n',
    'code/word.txt': 'shipped',
  });
  const source = `package shop; public class Mark extends org.apache.pig.EvalFunc<String> {
    public String exec(org.apache.pig.data.Tuple in) throws java.io.IOException { return in.get(0) + "-jar"; } }`;
  copyFileSync(jarOf(compileJava({ 'shop/Mark.java': source })), join(cwd, 'code/shop.jar'));
  const script = `REGISTER 'code/main.mjs' USING javascript AS m; REGISTER 'code/c.py' USING python AS c;
    REGISTER 'code/shop.jar'; REGISTER 'code/j.py' USING jython AS j;
    DEFINE add \`sh add.sh\` SHIP('code/add.sh', 'code/word.txt');
    a = LOAD 'in.gz' AS (s:chararray, n:int);
    b = FOREACH a GENERATE m.js(s), c.f(s), shop.Mark(s), j.f(s) AS old;
    d = STREAM b THROUGH add; DUMP d;`;
  spark.hidden = join(cwd, 'code');
  const { stdout, stderr } = await pig(cwd, script, { spark, smallInput: 2 ** 20 }).finally(() => {
    spark.hidden = undefined;
  });
  assert.equal(stdout, '(ab-js,ab-py,ab-jar,ab-py2,shipped)\n', stderr);
});

test('failures, the load report and printed text are as on one machine', async (t) => {
  const cwd = scratch(t, {
    in: 'ab\t2\ncd\tmany\nef\n',
    'f.js': "exports.f = (s, bad) => { console.log('saw', s); if (s === bad) throw new Error('no good'); return s; };",
    'f.py':
      "def f(s, bad):\n    print('saw', s)\n    if s == bad:\n        raise ValueError('no good')\n    return s\n",
  });
  for (const register of ["'f.js' USING javascript", "'f.py' USING python"]) {
    for (const [bad, mention] of [
      ['cd', /saw cd.*no good/s],
      ['none', /saw ef.*many/s],
    ] as const) {
      const script = `REGISTER ${register} AS my; ${LOAD} b = FOREACH a GENERATE my.f(s, '${bad}'), n; DUMP b;`;
      const local = await pig(cwd, script, { smallInput: 2 ** 20 });
      assert.match(local.stderr, mention);
      assert.deepEqual(await pig(cwd, script, { spark, smallInput: 2 ** 20 }), local);
    }
  }
});

test('a Node process that always dies is reported with its last words, and leaves no output', async (t) => {
  const code = "exports.f = () => { require('fs').writeSync(2, 'last words'); process.kill(process.pid, 'SIGKILL'); };";
  const cwd = scratch(t, { in: 'ab\t2\n', 'f.js': code });
  const script = `REGISTER 'f.js' USING javascript AS my; ${LOAD} b = FOREACH a GENERATE my.f(s); STORE b INTO 'out';`;
  const { stderr } = await pig(cwd, script, { spark, smallInput: 2 ** 20 });
  assert.match(stderr, /spark-failed.*Node ended on an executor with exit status 137.*last words/s);
  assert.doesNotMatch(stderr, /\bat (org|trotter)\./);
  assert.deepEqual(readdirSync(cwd).sort(), ['f.js', 'in']);
});

test('Ctrl-C ends the tasks, and leaves no file', async (t) => {
  const cwd = stepping(t, { order: "once('stuck'); for (;;);" });
  const controller = new AbortController();
  const running = pig(cwd, SHUFFLES, { spark }, { signal: controller.signal });
  await until(() => existsSync(join(cwd, 'marks/stuck')), 'a task to hang');
  controller.abort();
  assert.equal((await running).status, 130);
  assert.deepEqual(
    readdirSync(cwd, { recursive: true }).filter((path) => /part-|attempt/.test(String(path))),
    [],
  );
});

test('Node processes are killed in the middle of tasks', async (t) => {
  const places = ['before', 'order', 'rank', 'join'];
  await assertAsLocal(stepping(t, Object.fromEntries(places.map((one) => [one, 'kill(place, process.pid);']))), places);
});

test('an executor is killed with the shuffles that it holds', async (t) => {
  // Only a task that makes lost records again reads the input after the kill.
  const before = "if (fs.existsSync(marks + '/killed')) once('again');";
  const cwd = stepping(t, { before, order: "kill('killed', process.ppid);" });
  await assertAsLocal(cwd, ['killed', 'again']);
});

test('a failure while lost records are made again fails the job', async (t) => {
  const before = "if (fs.existsSync(marks + '/killed')) throw new Error('not twice');";
  const cwd = stepping(t, { before, order: "kill('killed', process.ppid);" });
  const script = `${SHUFFLES.slice(0, SHUFFLES.indexOf('ranked ='))} STORE o INTO 'out';`;
  // Both executors must be there to hold a part.
  await until(async () => (await spark.request(['size']))[0] === 2, 'a new executor');
  const { stderr } = await pig(cwd, script, { spark });
  assert.match(stderr, /spark-failed.*not twice/s);
  assert.ok(!existsSync(join(cwd, 'out')));
});
