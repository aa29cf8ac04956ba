import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import { builtFile } from '../../src/built.ts';
import { inParallel } from '../../src/fs/s3/parallel.ts';
import { KEYS } from './s3-server.ts';
import { flagsOf, env as sparkEnv } from './spark-support.ts';

const ROWS = 100_000;
const big = Array.from({ length: ROWS }, (_, id) => `${id}\tk${id % 3}\t${'x'.repeat(200 + (id % 50))}\n`).join('');
const LOAD_BIG = "a = LOAD 's3a://data/big' AS (id:int, key:chararray, pad:chararray);";
const SMALL = '1\ta\n2\tb\n3\ta\n';
const LOAD_SMALL = "a = LOAD 's3://data/small' AS (id:int, key:chararray);";
const MULTI = 'org.apache.pig.piggybank.storage.MultiStorage';
const isPart = (request) => request.url.includes('partNumber=');

/** Whole scripts, as users run them. */
export async function testScripts(s3) {
  const { relay } = s3;
  const relayed = { AWS_ENDPOINT_URL: relay.endpoint };
  await Promise.all([s3.put('big', big), s3.put('small', SMALL)]);

  /** In a process of its own, since its file calls would block the relay. */
  function start(script, { env = {}, args = [] } = {}) {
    const words = [builtFile('pig.cjs'), '--threads', '2', ...args, '-e', script];
    return spawn(process.execPath, words, { cwd: s3.folder, env: { ...s3.env, ...env }, timeout: 90_000 });
  }
  async function pig(script, options) {
    const child = start(script, options);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { status, stdout, stderr };
  }
  async function succeeds(script, options) {
    const { status, stdout, stderr } = await pig(script, options);
    assert.equal(status, 0, stderr);
    return stdout;
  }
  async function contents(folder) {
    const parts = (await s3.files(folder)).filter((name) => name !== '_SUCCESS');
    return Buffer.concat(await Promise.all(parts.map((name) => s3.get(`${folder}/${name}`))));
  }
  const leftIn = async (folder) => [...(await s3.files(folder)), ...(await s3.uploads(folder))];

  test('a file of several parts is copied on two threads, and nothing shows before the commit', async () => {
    const seen = [];
    relay.intercept = async (request) => {
      if (isPart(request)) seen.push([request.url, await s3.files('copy')]);
    };
    // Gzip cannot be split, so each task writes one large file.
    for (const name of ['a', 'b']) await s3.put(`whole/${name}.gz`, gzipSync(big, { level: 0 }));
    await succeeds("a = LOAD 's3a://data/whole'; STORE a INTO 's3n://data/copy';", { env: relayed });
    assert.ok(String(await contents('copy')) === big + big, 'the bytes differ');
    assert.ok(
      seen.some(([url]) => url.includes('partNumber=2')),
      'no file had a second part',
    );
    assert.ok(seen.every(([, files]) => files.every((name) => name.startsWith('.trotter-staging-'))));
    assert.deepEqual([(await s3.files('copy'))[0], await s3.uploads('copy')], ['_SUCCESS', []]);
  });

  test('more than 1,000 keys are listed, read and removed', async () => {
    const numbers = Array.from({ length: 1050 }, (_, index) => index);
    await inParallel(numbers, (index) => s3.put(`many/f${index}`, `${index}\n`));
    const script = `a = LOAD 's3://data/many' AS (n:int); b = FOREACH (GROUP a ALL) GENERATE COUNT(a), SUM(a.n);
      DUMP b; rmf s3://data/many;`;
    assert.equal(await succeeds(script), '(1050,550725)\n');
    assert.deepEqual(await s3.files('many'), []);
  });

  test('odd keys are read, written and moved as they are', async () => {
    const names = ['%20', '100%', 'a b', 'a+b', 'x=1&y<2', 'é日本😀'];
    for (const name of names) await s3.put(`odd/${name}`, `${name}\n`);
    await succeeds(`a = LOAD 's3://data/odd/*'; STORE a INTO 's3://data/o +%41é'; mv s3://data/odd s3://data/moved;`);
    assert.equal(String(await contents('o +%41é')), `${names.join('\n')}\n`);
    assert.deepEqual([await s3.files('moved'), await s3.files('odd')], [names, []]);
  });

  test('gzip, Parquet, MultiStorage, PARALLEL and an empty output', async () => {
    await s3.put('in.gz', gzipSync(SMALL));
    const script = `a = LOAD 's3://data/in.gz' AS (id:int, key:chararray);
      STORE a INTO 's3://data/out.gz';
      STORE a INTO 's3://data/parquet' USING ParquetStorer();
      STORE a INTO 's3://data/multi' USING ${MULTI}('s3://data/multi', '1');
      b = FOREACH (GROUP a BY key PARALLEL 4) GENERATE group, COUNT(a); STORE b INTO 's3://data/four';
      c = FILTER a BY id < 0; STORE c INTO 's3://data/none';
      exec;
      p = LOAD 's3://data/parquet' USING ParquetLoader(); DUMP p;`;
    assert.equal(await succeeds(script), '(1,a)\n(2,b)\n(3,a)\n');
    assert.equal(String(gunzipSync(await contents('out.gz'))), SMALL);
    assert.deepEqual(await s3.files('multi'), ['_SUCCESS', 'a/a-0,000', 'b/b-0,000']);
    assert.equal(String(await contents('multi')), '1\ta\n3\ta\n2\tb\n');
    assert.deepEqual(await s3.files('four'), ['_SUCCESS', ...[0, 1, 2, 3].map((part) => `part-r-0000${part}`)]);
    assert.deepEqual(await s3.files('none'), ['_SUCCESS', 'part-m-00000']);
  });

  test('an output that exists is refused, or replaced with -overwrite', async () => {
    await s3.put('there/part-m-00000', 'old');
    await s3.put('there/deep/other', 'old');
    assert.match((await pig(`${LOAD_SMALL} STORE a INTO 's3://data/there';`)).stderr, /already exists/);
    await succeeds(`${LOAD_SMALL} STORE a INTO 's3://data/there' USING PigStorage('\\t', '-overwrite true');`);
    assert.deepEqual(await s3.files('there'), ['_SUCCESS', 'part-m-00000']);
    assert.equal(String(await contents('there')), SMALL);
  });

  test("the file commands and IMPORT, with Hadoop's settings", async () => {
    await s3.put('lib/m.pig', 'DEFINE first(r) RETURNS o { $o = FILTER $r BY id == 1; };');
    const script = `SET fs.s3a.endpoint '${s3.env.AWS_ENDPOINT_URL}';
      SET fs.s3a.access.key '${KEYS.accessKeyId}'; SET fs.s3a.secret.key '${KEYS.secretAccessKey}';
      mkdir s3://data/c/empty; cp s3://data/small s3://data/c/one; mv s3://data/c/one s3://data/c/two;
      copyToLocal s3://data/c/two local; copyFromLocal local s3://data/c/three; rm s3://data/c/two;
      cat s3://data/c/three; ls s3://data/c;`;
    const stdout = await succeeds(script, { env: { ...relayed, AWS_ACCESS_KEY_ID: undefined } });
    assert.ok(stdout.startsWith(SMALL), stdout);
    assert.match(stdout, /s3:..data.c.empty\s+<dir>\ns3:..data.c.three<r 1>\s+12\n$/);
    assert.equal(await succeeds(`IMPORT 's3://data/lib/m.pig'; ${LOAD_SMALL} b = first(a); DUMP b;`), '(1,a)\n');
  });

  test('a failed job leaves no file and no upload', async () => {
    const { stderr } = await pig(`${LOAD_BIG} ASSERT a BY id < ${ROWS - 1}, 'late'; STORE a INTO 's3://data/failed';`);
    assert.match(stderr, /late/);
    assert.deepEqual(await leftIn('failed'), []);
  });

  test('a server that goes away in mid-run ends the job with one error, and rmf clears what is left', async () => {
    let isAway = false;
    relay.intercept = (request) => {
      isAway ||= isPart(request);
      return isAway && request.socket.destroy();
    };
    const { status, stderr } = await pig(`${LOAD_BIG} STORE a INTO 's3://data/away';`, { env: relayed });
    assert.notEqual(status, 0);
    assert.match(stderr, /cannot (read|write) 's3a?:..data[^']*': the S3 server does not answer/);
    assert.notDeepEqual(await s3.uploads('away'), []);
    await succeeds('rmf s3://data/away;');
    assert.deepEqual(await leftIn('away'), []);
  });

  test('the next run clears what a killed one left', async () => {
    const script = `${LOAD_SMALL} STORE a INTO 's3://data/again';`;
    const child = start(script, { env: relayed });
    relay.intercept = (request) => isPart(request) && child.kill('SIGKILL');
    await once(child, 'close');
    assert.deepEqual(await s3.uploads('again'), ['again/part-m-00000']);
    await succeeds(script);
    assert.deepEqual(await leftIn('again'), ['_SUCCESS', 'part-m-00000']);
  });

  test("Spark's executors read and write S3", async () => {
    const env = Object.fromEntries(Object.entries(sparkEnv).filter(([name]) => /^(SPARK|JAVA)_/.test(name)));
    const script = `${LOAD_BIG} b = FOREACH (GROUP a BY key PARALLEL 2) GENERATE group, COUNT(a);
      STORE b INTO 's3://data/spark' USING ${MULTI}('s3://data/spark', '0');`;
    await succeeds(script, { env, args: ['-x', 'spark', '--master', 'local-cluster[2,1,1024]', ...flagsOf({})] });
    assert.equal(String(await contents('spark')), 'k0\t33334\nk1\t33333\nk2\t33333\n');
    assert.deepEqual([(await s3.files('spark')).length, await s3.uploads('spark')], [4, []]);
  });
}
