import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { catalogWith, storerFor } from '../../src/catalog.ts';
import { localFileSystem } from '../../src/fs/local.ts';
import { endLeases } from '../../src/hosts/lease.ts';
import { Registry } from '../../src/udf/registry.ts';
import { OPEN_TUPLE } from '../../src/values/types.ts';
import { run, SETTINGS } from '../engine/support.ts';
import { compileJava, jarOf } from './java-support.ts';

const source = (name: string): string => readFileSync(new URL(`java-formats/${name}.java`, import.meta.url), 'utf8');
const jar = jarOf(compileJava({ 'Loaders.java': source('Loaders'), 'Storers.java': source('Storers') }));

const PRELUDE = `REGISTER '${jar}';
  DEFINE Named formats.Loaders.Named(','); DEFINE Pairs formats.Loaders.Pairs(); DEFINE Binary formats.Loaders.Binary();
  DEFINE Numbers formats.Loaders.Numbers(); DEFINE Table formats.Storers.Table();
  DEFINE Picky formats.Storers.Picky(',', '-schema'); DEFINE Replacing formats.Storers.Picky(',', '-overwrite true');
`;

async function succeeding(script: string, files: Record<string, string> = {}, resources = {}): ReturnType<typeof run> {
  const result = await run(PRELUDE + script, files, resources);
  assert.equal(result.status, 0, result.stderr);
  return result;
}

test('subclasses of PigStorage, RegExLoader and TextLoader load files, with their own casters', async () => {
  const { rows, stderr } = await succeeding(
    `a = LOAD 'in*' USING Named AS (word, n:int, file:chararray); b = FOREACH a GENERATE n + 1, file; DUMP b;
     c = LOAD 'pairs' USING Pairs; d = FOREACH c GENERATE $0, (int)$1 * 2; DUMP d;
     e = LOAD 'in1' USING Binary AS (n:int, raw); f = FOREACH e GENERATE n; DUMP f;
     g = FOREACH e GENERATE SIZE(raw); DUMP g;`,
    { in2: 'c,3\n', in1: 'a,1\nbb,2\n', in0: '', pairs: 'x=4\nnone\ny=5\n' },
  );
  assert.deepEqual(rows, ['(2,in1)', '(3,in1)', '(4,in2)', '(x,8)', '(y,10)', '(3)', '(4)', '(4)', '(4)']);
  assert.equal(stderr.match(/warned: its LoadCaster converts only/g)?.length, 1);
});

test('a source that is no file has its own schema and splits, which threads share', async () => {
  const { rows, names } = await succeeding(
    `a = LOAD 'count://2000' USING Numbers; DESCRIBE a;
     b = FOREACH (GROUP a BY word) GENERATE group, COUNT(a), SUM(a.n); DUMP b;
     c = LIMIT (ORDER a BY n DESC) 1; DUMP c;
     d = FOREACH (GROUP a BY n % 2 PARALLEL 2) GENERATE group; STORE d INTO 'out' USING Picky;`,
    {},
    SETTINGS.split,
  );
  assert.deepEqual(rows.slice(0, 3), ['a: {n: long,word: chararray}', '(frontend,2000,1999000)', '(1999,frontend)']);
  assert.deepEqual(rows.slice(3).sort(), ['0', '1']);
  assert.deepEqual(names, ['.pig_header', '.pig_schema', '_SUCCESS', 'part-r-00000', 'part-r-00001']);
});

test("a storer's files are read later in the batch, take a codec from their name, and can be replaced", async () => {
  const { rows, names } = await succeeding(
    `a = LOAD 'in' AS (word:chararray, n:int); STORE a INTO 'mid.gz' USING Picky;
     b = LOAD 'mid.gz' USING Named; STORE b INTO 'out' USING Replacing; exec;
     c = LOAD 'out'; STORE c INTO 'out' USING Replacing;`,
    { in: 'a\t1\n' },
  );
  assert.deepEqual(rows, ['a,1,part-m-00000.gz']);
  assert.deepEqual(names, ['_SUCCESS', 'part-m-00000']);
});

test("a storer of no files gets its real location and its committer's steps, in success and in failure", async () => {
  const { rows, stderr } = await run(
    `${PRELUDE} a = LOAD 'good' AS (word:chararray); STORE a INTO 'db://table' USING Table; exec;
     b = LOAD 'bad' AS (word:chararray); STORE b INTO 'db://other' USING Table; exec; cat calls;`,
    { good: 'x\n', bad: 'bad\n' },
  );
  const start = ['schema word:chararray', 'setupJob', 'setupTask'];
  assert.deepEqual(rows, [
    ...[...start, 'row (x)', 'commitTask', 'commitJob', 'success db://table'],
    ...[...start, 'abortTask', 'abortJob', 'failure db://other'],
  ]);
  assert.match(stderr, /Table failed: IOException: a bad row/);
});

test("failures show the user's frames and the input, and leave no output", async () => {
  const { status, stderr, names } = await run(
    `${PRELUDE} a = LOAD 'in*' USING Named; STORE a INTO 'out/a';
     b = LOAD 'in2' USING PigStorage(','); STORE b INTO 'out/b' USING Picky;
     c = LOAD 'absent' USING Named; STORE c INTO 'out/c';`,
    { in1: 'a,1\n', in2: 'b,2\nbad,3\n' },
  );
  assert.notEqual(status, 0);
  assert.match(stderr, /Named failed: IOException: a bad record[\s\S]*Named.getNext\(Loaders.java:\d+\)/);
  assert.match(stderr, /it was reading \S+\/in2, and had given 1 of its records/);
  assert.match(stderr, /Picky.putNext\(Storers.java:\d+\)\s+.*it was given \(bad,3\)/);
  assert.match(stderr, /input-not-found[\s\S]*absent/);
  assert.doesNotMatch(stderr, /trotter\.pig|org\.apache\.hadoop/);
  assert.deepEqual(names, []);
});

test('a task that runs again replaces its part, whether or not it had ended', async (t) => {
  const base = mkdtempSync(join(tmpdir(), 'trotter-test-'));
  const properties = new Map<string, string>();
  const registry = new Registry({ cwd: base, env: process.env, properties });
  t.after(() => {
    endLeases();
    registry.close();
    rmSync(base, { recursive: true });
  });
  registry.jars.push(jar);
  const format = { name: 'formats.Storers.Picky', options: [',', ''] };
  const storer = storerFor({ ...format, origin: await catalogWith(registry).storer(format, undefined, 'out', base) });
  const folder = join(base, 'staging');
  const steps = storer.steps?.(folder, properties, registry.signal);
  assert.ok(steps && storer.kind === 'tuples');
  await steps.start();
  const part = {
    location: 'out',
    base,
    folder,
    tuple: OPEN_TUPLE,
    properties,
    name: 'part-m-00003',
    number: 3,
    memory: 0,
  };
  for (const attempt of ['abandoned', 'first', 'second']) {
    const writer = storer.open(part, localFileSystem);
    writer.write([attempt]);
    if (attempt !== 'abandoned') writer.close();
  }
  await steps.commit();
  assert.deepEqual(readdirSync(folder), [part.name]);
  assert.equal(readFileSync(join(folder, part.name), 'utf8'), 'second\n');
});

test('OrcStorage stores and loads every type', async () => {
  const fields = '1\t2\t1.5\t2.5\tabc\txyz\ttrue\t2020-01-02T03:04:05.006Z\t1.25\t(1,a)\t{(1),(2)}\t[k#1]';
  const { rows } = await succeeding(
    `a = LOAD 'in' AS (i:int, l:long, f:float, d:double, c:chararray, b:bytearray, z:boolean, t:datetime,
       n:bigdecimal, u:(x:int, y:chararray), g:{(v:int)}, m:[int]);
     STORE a INTO 'orc' USING OrcStorage('-c SNAPPY'); exec;
     b = LOAD 'orc' USING OrcStorage(); DESCRIBE b; DUMP b;`,
    { in: `${fields}\n\n` },
  );
  assert.deepEqual(rows, [
    'b: {i: int,l: long,f: float,d: double,c: chararray,b: bytearray,z: boolean,t: datetime,n: bigdecimal,' +
      'u: (x: int,y: chararray),g: {(int)},m: map[int]}',
    `(${fields.replaceAll('\t', ',')})`,
    '(,,,,,,,,,,,)',
  ]);
});
