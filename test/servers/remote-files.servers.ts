import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { type Hdfs, startHdfs } from './hdfs-cluster.ts';
import { cwd, pig, type Ran, succeeding } from './hdfs-support.ts';
import { freePort } from './support.ts';

let hdfs: Hdfs;
before(async () => {
  hdfs = await startHdfs();
  writeFileSync(join(cwd, 'in.tsv'), 'a\t1\nb\t2\na\t3\n');
});
after(() => hdfs.stop());

const LOAD = "a = LOAD 'in.tsv' AS (k:chararray, n:int);";
const onCluster = (script: string): Promise<Ran> => succeeding([`-Dfs.defaultFS=${hdfs.url}`], { input: script });

test('formats, PARALLEL and copies work on bare paths', async () => {
  const { lines } = await onCluster(`
    copyFromLocal in.tsv in.tsv
    ${LOAD}
    STORE a INTO 'schema.gz' USING PigStorage(',', '-schema');
    STORE a INTO 'avro' USING AvroStorage();
    STORE a INTO 'parquet' USING ParquetStorer();
    STORE a INTO 'keys' USING org.apache.pig.piggybank.storage.MultiStorage('keys', '0');
    o = ORDER a BY n PARALLEL 5; STORE o INTO 'sorted';
    exec
    s = LOAD 'schema.gz' USING PigStorage(','); v = LOAD 'avro' USING AvroStorage(); p = LOAD 'parquet' USING ParquetLoader();
    m = LOAD 'keys/{a,b}/*,sorted' AS (k:chararray, n:int);
    u = UNION s, v, p, m; g = GROUP u ALL; t = FOREACH g GENERATE SUM(u.n); DUMP t;
    fs -count sorted
    fs -getmerge sorted merged
    fs -mv keys/a moved
    fs -ls -C moved
    STORE a INTO 'sorted' USING PigStorage(',', '-overwrite true');
    cat sorted
  `);
  const shown = lines.map((line) => line.trim().replace(/ +/g, ' '));
  assert.deepEqual(shown, ['(30)', '1 6 12 sorted', 'moved/a-0,000', 'a,1', 'b,2', 'a,3']);
  assert.equal(readFileSync(join(cwd, 'merged'), 'utf8'), 'a\t1\nb\t2\na\t3\n');
});

test('scripts, macros, CACHE and Bloom files come from the server', async () => {
  writeFileSync(join(cwd, 'f.mjs'), 'export const twice = (n) => n * 2;');
  writeFileSync(join(cwd, 'm.pig'), 'DEFINE big(r) RETURNS o { $o = FILTER $r BY n > 2; };');
  writeFileSync(join(cwd, 'r.pig'), 'DUMP c;');
  await succeeding(['-x', 'local'], {
    input: `mkdir ${hdfs.url}/lib\nfs -put f.mjs m.pig r.pig in.tsv ${hdfs.url}/lib`,
  });
  const { lines } = await onCluster(`
    cd /lib
    IMPORT '${hdfs.url}/lib/m.pig'; REGISTER '${hdfs.url}/lib/f.mjs' USING javascript AS f;
    ${LOAD} b = big(a); c = FOREACH b GENERATE f.twice(n);
    run ${hdfs.url}/lib/r.pig
    DEFINE first \`head -1 side\` CACHE('in.tsv#side');
    d = STREAM a THROUGH first; DUMP d;
    DEFINE build BuildBloom('jenkins', '100', '0.01'); DEFINE bloom Bloom('bits');
    g = GROUP b ALL; e = FOREACH g GENERATE build(b.n); STORE e INTO 'bits';
    exec
    h = FILTER a BY bloom(n); DUMP h;
  `);
  assert.deepEqual(lines, ['(6)', '(a,1)', '(a,3)']);
});

test('the home folder and what holds it are not removed', async () => {
  for (const path of ['.', '/user', '/']) {
    const { stderr } = await pig([`-Dfs.defaultFS=${hdfs.url}`], { input: `rmf ${path}` });
    assert.match(stderr, /refusing to remove/);
  }
});

test('checks and local paths need no server and no Java', async () => {
  const setting = `-Dfs.defaultFS=hdfs://127.0.0.1:${await freePort()}`;
  const env = { JAVA_HOME: join(cwd, 'none'), PATH: join(cwd, 'none') };
  await succeeding([setting, '-check'], { env, input: `${LOAD} STORE a INTO 'out';` });
  await succeeding([setting, '-dryrun'], { env, input: `${LOAD} STORE a INTO 'out';` });
  const input = `a = LOAD 'file:${cwd}/in.tsv' USING PigStorage(','); DUMP a;`;
  assert.equal((await succeeding([setting], { env, input })).lines.length, 3);
});
