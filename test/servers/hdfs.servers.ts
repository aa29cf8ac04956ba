import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { hostname } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import { SETTINGS } from '../engine/support.ts';
import { BLOCK_BYTES, startHdfs, writeSite } from './hdfs-cluster.ts';
import { cwd, Direct, pig, type Ran, succeeding } from './hdfs-support.ts';
import { compileJava, jarOf } from './java-support.ts';
import { flagsOf, env as sparkEnv } from './spark-support.ts';
import { freePort, HOST, until } from './support.ts';

const hdfs = await startHdfs();
const { url } = hdfs;
const env = { HADOOP_CONF_DIR: hdfs.conf, HADOOP_USER_NAME: 'ada' };
const direct = new Direct({ HADOOP_CONF_DIR: hdfs.conf });
after(async () => {
  direct.close();
  await hdfs.stop();
});

const ROWS = 100_000;
const lines = Array.from({ length: ROWS }, (_, index) => `${index}\tk${index % 7}\t${'x'.repeat(index % 50)}.`);
const text = `${lines.join('\n')}\n`;
const totals = [0, 1, 2, 3, 4, 5, 6].map((key) => `k${key}\t${Math.ceil((ROWS - key) / 7)}`);
const COUNT = 'b = FOREACH (GROUP a BY $1 PARALLEL 3) GENERATE group, COUNT(a);';
const IMPATIENT = { 'ipc.client.connect.max.retries': '0', 'dfs.client.retry.window.base': '10' };
const impatiently = Object.entries(IMPATIENT).map(([key, value]) => `-D${key}=${value}`);

direct.put(`${url}/data/big`, text);
direct.put(`${url}/data/small`, 'a,1\nb,2\n');
direct.configure({ 'fs.permissions.umask-mode': '000' });
direct.ask('mkdirs', `${url}/user`);
direct.configure(IMPATIENT);

test('the host reads at any position, appends, abandons, and never moves onto a name that is taken', () => {
  assert.ok(text.length > 3 * BLOCK_BYTES);
  assert.equal(`${direct.get(`${url}/data/big`, BLOCK_BYTES - 5, 10)}`, text.slice(BLOCK_BYTES - 5, BLOCK_BYTES + 5));
  assert.equal(direct.get(`${url}/data/big`, text.length + 1).length, 0);
  assert.deepEqual(direct.ask('hosts', `${url}/data/big`, 2 * BLOCK_BYTES).length, 1);
  // More copies than there are DataNodes, as with no site files at all.
  direct.configure({ 'dfs.replication': '3' });
  for (const part of ['a', 'b']) direct.put(`${url}/host/a %20é[1]`, part, 'append');
  direct.configure(IMPATIENT);
  assert.equal(`${direct.get(`${url}/host/a %20é[1]`)}`, 'ab');
  direct.ask('abandon', ...direct.ask('create', `${url}/host/dropped`, 'replace'));
  assert.deepEqual(direct.names(`${url}/host`), ['a %20é[1]']);
  assert.throws(() => direct.ask('rename', `${url}/host`, `${url}/data`), /cannot move .*already exists/);
  assert.deepEqual(direct.ask('status', `${url}/data/small/below`), [null]);
});

test('the host words each failure in one line', async () => {
  const refused = `hdfs://${HOST}:${await freePort()}/x`;
  const failures: [string, string, string][] = [
    [refused, 'the connection was refused', 'file-server'],
    [`${url}/data`, 'it is a folder', 'file-error'],
    [`${url}/none`, 'there is no such file or folder', 'file-error'],
  ];
  for (const [path, reason, code] of failures) {
    const isWorded = (error): boolean =>
      error.message === `cannot read '${path}': ${reason}` && error.diagnostic.code === code;
    assert.throws(() => direct.ask('open', path), isWorded);
  }
  // With a hosts file of its own, Java asks no name server.
  writeFileSync(join(cwd, 'hosts'), `${HOST} localhost ${hostname()}\n`);
  const lost = new Direct({ PIG_OPTS: `-Djdk.net.hosts.file=${cwd}/hosts` });
  assert.throws(() => lost.ask('status', 'hdfs://nowhere/x'), /: the host 'nowhere' is unknown$/);
  lost.close();
  const silent = createServer().listen(0, HOST).unref();
  await once(silent, 'listening');
  direct.configure({ 'ipc.client.rpc-timeout.ms': '200' });
  assert.throws(
    () => direct.ask('status', `hdfs://${HOST}:${(silent.address() as AddressInfo).port}/x`),
    /: the server does not answer$/,
  );
  silent.close();
  direct.configure(IMPATIENT);
  await hdfs.dfsadmin('-safemode', 'enter');
  try {
    assert.throws(() => direct.ask('mkdirs', `${url}/new`), { message: /^[^\n]*: the NameNode is in safe mode$/ });
  } finally {
    await hdfs.dfsadmin('-safemode', 'leave');
  }
});

test('a site that wants Kerberos sets the client up, and may use a server that does not', () => {
  const HADOOP_CONF_DIR = writeSite(join(cwd, 'kerberos'), {
    'core-site.xml': { 'hadoop.security.authentication': 'kerberos' },
  });
  writeFileSync(join(cwd, 'krb5.conf'), '[libdefaults]\ndefault_realm = PIG.TEST\ndns_lookup_kdc = false\n');
  const PIG_OPTS = `-Djava.security.krb5.conf=${cwd}/krb5.conf`;
  const secure = new Direct({ HADOOP_CONF_DIR, PIG_OPTS, KRB5CCNAME: `FILE:${cwd}/no-ticket` });
  assert.throws(() => secure.names(`${url}/data`), /ask for Kerberos, and this server has none$/);
  secure.configure({ 'ipc.client.fallback-to-simple-auth-allowed': 'true' });
  assert.deepEqual(secure.names(`${url}/data`), ['big', 'small']);
  secure.close();
});

test('threads load the blocks of a file and store parts, with no site files', async () => {
  const script = `a = LOAD '${url}/data/big'; STORE a INTO '${url}/out/copy'; ${COUNT} STORE b INTO '${url}/out/counts';`;
  await succeeding(['-x', 'local', '-e', script], { resources: SETTINGS.split });
  assert.deepEqual(direct.names(`${url}/out`), ['copy', 'counts']);
  const names = direct.names(`${url}/out/copy`);
  assert.ok(names.includes('_SUCCESS') && names.length > 2, names.join());
  assert.deepEqual(direct.rows(`${url}/out/copy`), lines.toSorted());
  assert.deepEqual(direct.rows(`${url}/out/counts`), totals);
});

test('globs, a folder of more than 1,000 files, and compression', async () => {
  for (let index = 1000; index < 2050; index++) direct.put(`${url}/many/f${index}`, index % 512 ? '' : `${index}\n`);
  direct.put(`${url}/many/f2050.gz`, gzipSync('2050\n'));
  direct.put(`${url}/many/_hidden`, '0\n');
  const script = `a = LOAD '${url}/many'; DUMP a; b = LOAD '${url}/m?ny/f{10,20}*'; DUMP b;
    STORE b INTO '${url}/zipped.gz'; c = LOAD '${url}/data/small'; STORE c INTO '${url}/zipped.bz2';
    d = LOAD '${url}/zipped.bz2' USING PigStorage(','); DUMP d;`;
  const { lines } = await succeeding(['-e', script]);
  assert.deepEqual(lines, [...[1024, 1536, 2048, 2050, 1024, 2048, 2050].map((n) => `(${n})`), '(a,1)', '(b,2)']);
  const parts = direct.names(`${url}/zipped.gz`).filter((name) => /^part-.*\.gz$/.test(name));
  assert.equal(parts.map((name) => gunzipSync(direct.get(`${url}/zipped.gz/${name}`))).join(''), '1024\n2048\n2050\n');
});

test('bare paths and the file commands start from the home folder on the default file system', async () => {
  writeFileSync(join(cwd, 'up.txt'), 'one\ntwo\n');
  const script = `pwd; mkdir work; cd work; copyFromLocal up.txt a; cp a b; mv b c; fs -mkdir -p d/e; fs -put up.txt d/e/f;
    fs -touchz gone; rm gone; rmf none; cat c; fs -cat d/*/f; copyToLocal c down.txt;
    x = LOAD 'c'; STORE x INTO 'out'; y = LOAD 'hdfs:///data/small'; DUMP y;
    fs -chmod 640 d/e/f; fs -setrep 2 d/e/f; fs -touch d/e/f; fs -ls d/e;`;
  const { lines } = await succeeding(['-x', 'mapreduce', '-e', script], { env });
  assert.deepEqual(lines.slice(0, 7), [`${url}/user/ada`, 'one', 'two', 'one', 'two', '(a,1)', '(b,2)']);
  assert.match(lines.at(-1), /^-rw-r----- +2 ada +supergroup +8 .*d\/e\/f$/);
  assert.deepEqual(direct.names(`${url}/user/ada/work`), ['a', 'c', 'd', 'out']);
  assert.deepEqual(direct.rows(`${url}/user/ada/work/out`), ['one', 'two']);
  assert.equal(readFileSync(join(cwd, 'down.txt'), 'utf8'), 'one\ntwo\n');
});

test('a STORE is refused where the user may not write, or where the output exists', async () => {
  const storing = (path: string): Promise<Ran> =>
    pig(['-x', 'mapreduce', '-e', `a = LOAD '/data/small'; STORE a INTO '${path}';`], { env });
  const [denied, taken] = [await storing('/data/new'), await storing('/user')];
  assert.match(denied.stderr, /permission denied: the user 'ada' has no WRITE access to '\/data/);
  assert.match(taken.stderr, /output-exists/);
  assert.ok(denied.status !== 0 && taken.status !== 0);
  assert.deepEqual(direct.names(`${url}/data`), ['big', 'small']);
});

test("IMPORT, REGISTER and users' Java loaders and storers reach a nameservice whose first NameNode is away", async () => {
  const source = (name: string): string => readFileSync(new URL(`java-formats/${name}`, import.meta.url), 'utf8');
  const jar = jarOf(compileJava({ 'Loaders.java': source('Loaders.java'), 'Storers.java': source('Storers.java') }));
  direct.put(`${url}/lib/formats.jar`, readFileSync(jar));
  direct.put(`${url}/lib/macros.pig`, 'DEFINE bump(r) RETURNS s { $s = FOREACH $r GENERATE n + 1, file; };');
  const HADOOP_CONF_DIR = writeSite(join(cwd, 'ha'), {
    'core-site.xml': { 'fs.defaultFS': 'hdfs://pair', 'io.compression.codecs': 'com.hadoop.compression.lzo.LzoCodec' },
    'hdfs-site.xml': {
      'dfs.nameservices': 'pair',
      'dfs.ha.namenodes.pair': 'away,active',
      'dfs.namenode.rpc-address.pair.away': `${HOST}:${await freePort()}`,
      'dfs.namenode.rpc-address.pair.active': `${HOST}:${hdfs.port}`,
      'dfs.client.failover.proxy.provider.pair':
        'org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider',
    },
  });
  const script = `REGISTER 'hdfs://pair/lib/formats.jar'; IMPORT 'hdfs://pair/lib/macros.pig';
    a = LOAD '/data/small' USING formats.Loaders.Named(',') AS (word, n:int, file:chararray);
    b = bump(a); STORE b INTO 'java' USING formats.Storers.Picky(',', '-schema');`;
  await succeeding(['-x', 'mapreduce', '-e', script], { env: { ...env, HADOOP_CONF_DIR } });
  assert.deepEqual(direct.rows(`${url}/user/ada/java`), ['2,small', '3,small']);
  assert.ok(direct.names(`${url}/user/ada/java`).includes('.pig_schema'));

  writeFileSync(join(cwd, 'here'), 'c,3\n');
  const local = `REGISTER '${jar}'; a = LOAD '${cwd}/here' USING formats.Loaders.Named(','); DUMP a;`;
  assert.deepEqual((await succeeding(['-x', 'local', '-e', local], { env })).lines, ['(c,3,here)']);
});

test("-x tez stores by date with MultiStorage, through the site's own Hadoop 3", async () => {
  const HADOOP_HOME = join(cwd, 'hadoop');
  mkdirSync(join(HADOOP_HOME, 'bin'), { recursive: true });
  writeSite(join(HADOOP_HOME, 'etc/hadoop'), { 'core-site.xml': { 'fs.default.name': url } });
  const classPath = hdfs.jars.filter((jar) => !jar.includes('minicluster')).join(delimiter);
  writeFileSync(join(HADOOP_HOME, 'bin/hadoop'), `#!/bin/sh\necho '${classPath}'\n`, { mode: 0o755 });
  direct.put(`${url}/sales.csv`, '2024-01-01,tea\n2024-01-02,jam\n2024-01-01,rye\n');
  writeFileSync(
    join(cwd, 'split.pig'),
    `sales = LOAD '/sales.csv' USING PigStorage(',') AS (day:chararray, item:chararray);
     STORE sales INTO '/days' USING org.apache.pig.piggybank.storage.MultiStorage('/days', '0', 'none', ',');`,
  );
  const { stderr } = await succeeding(['-x', 'tez', '-f', 'split.pig'], { env: { HADOOP_HOME } });
  assert.match(stderr, /stored 3 records.*\/days/i);
  const listed = (await hdfs.dfs('-ls', '-R', '/days')).trim().split('\n');
  const folders = listed.filter((line) => line.startsWith('d')).map((line) => line.split(' ').at(-1));
  assert.deepEqual(folders, ['/days/2024-01-01', '/days/2024-01-02']);
  const [file] = direct.names(`${url}/days/2024-01-01`);
  assert.equal(`${direct.get(`${url}/days/2024-01-01/${file}`)}`, '2024-01-01,tea\n2024-01-01,rye\n');
});

test('Grunt loads a URL', async () => {
  const input = `a = LOAD 'hdfs://localhost:${hdfs.port}/data/small' USING PigStorage(',');\nDUMP a;\n`;
  assert.deepEqual((await succeeding([], { input })).lines, ['(a,1)', '(b,2)']);
});

test("Spark's executors load from HDFS and store there", async () => {
  const script = `a = LOAD '/data/big'; ${COUNT} STORE b INTO 'spark';`;
  const args = ['-x', 'spark', '--master', 'local-cluster[2,1,1024]', ...flagsOf({}), '-e', script];
  const own = Object.entries(sparkEnv).filter(([name]) => name.startsWith('SPARK_'));
  await succeeding(args, { env: { ...env, ...Object.fromEntries(own) } });
  assert.deepEqual(direct.rows(`${url}/user/ada/spark`), totals);
  assert.ok(!direct.names(`${url}/user/ada`).some((name) => name.startsWith('.')));
});

/** Kills a server while a task waits for the command that it streams through. */
async function losing(server: 'NameNode' | 'DataNode', input: string): Promise<Ran> {
  const [reached, go] = [join(cwd, 'reached'), join(cwd, 'go')];
  writeFileSync(join(cwd, 'gate.sh'), `: >${reached}; until [ -e ${go} ]; do sleep 0.05; done; cat\n`);
  const script = `a = LOAD '${input}'; b = STREAM a THROUGH \`sh ${cwd}/gate.sh\`; STORE b INTO '${url}/lost/out';`;
  let hasEnded = false;
  const running = pig([...impatiently, '-e', script], { resources: SETTINGS.split }).finally(() => {
    hasEnded = true;
  });
  await until(() => hasEnded || existsSync(reached), 'the task');
  if (hasEnded) assert.fail((await running).stderr);
  await hdfs.kill(server);
  writeFileSync(go, '');
  const ran = await running;
  for (const path of [reached, go]) rmSync(path, { force: true });
  assert.notEqual(ran.status, 0);
  assert.doesNotMatch(ran.stderr, /\bat org\.apache|Exception/);
  return ran;
}

test('a DataNode that goes away in mid-run gives a clear error, and no output', async () => {
  direct.ask('mkdirs', `${url}/lost`);
  const { stderr } = await losing('DataNode', `${url}/data/big`);
  assert.match(stderr, /cannot (read|write) 'hdfs:.*: no DataNode/);
  assert.deepEqual(direct.names(`${url}/lost`), []);
  assert.throws(() => direct.get(`${url}/data/small`), /no DataNode that answers has one of its blocks$/);
});

test('a NameNode that goes away in mid-run gives a clear error', async () => {
  const { stderr } = await losing('NameNode', join(cwd, 'split.pig'));
  assert.match(stderr, /cannot \w+ 'hdfs:.*: the connection was (refused|lost)/);
});
