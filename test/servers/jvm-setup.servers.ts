import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { builtFile } from '../../src/built.ts';
import { compiledJar } from '../../src/hosts/java/compile.ts';
import { fetchJars } from '../../src/hosts/java/fetch.ts';
import { installedPig } from '../../src/hosts/java/installed-pig.ts';
import { mavenRepository } from '../../src/hosts/java/maven.ts';
import { cachedPath, jarFolder } from '../../src/hosts/java/pins.ts';
import { findJava } from '../../src/hosts/java/runtime.ts';

const root = mkdtempSync(join(tmpdir(), 'trotter-jvm-'));
after(() => rmSync(root, { recursive: true }));
const JAR = Buffer.alloc(100_000, 'a jar');
const PIN = {
  set: 'core',
  path: 'g/a-1.jar',
  size: JAR.length,
  sha256: createHash('sha256').update(JAR).digest('hex'),
} as const;
const hasCode =
  (code, message = /./) =>
  (error) =>
    error.diagnostic.code === code && message.test(error.message);

function folderOf(files) {
  const folder = mkdtempSync(join(root, 'home-'));
  for (const [path, content] of Object.entries<string | Buffer>(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

async function mirror(t, answer, files = {}) {
  const asked = [];
  const server = createServer((request, response) => answer(response, asked.push(request.headers)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const settings = `<settings><mirrors>
    <mirror><id>no</id><mirrorOf>*,!central</mirrorOf><url>file:///absent</url></mirror>
    <mirror><id>m</id><mirrorOf>external:*</mirrorOf><url>http://127.0.0.1:${server.address().port}</url></mirror>
    </mirrors><servers><server><id>m</id><username>u</username><password>p</password></server></servers></settings>`;
  const env = { HOME: folderOf({ '.m2/settings.xml': settings, ...files }) };
  const repository = mavenRepository(env);
  assert.match(repository.url, /^http:\/\/127\.0\.0\.1:/);
  return { env, asked, get: () => fetchJars([PIN], { repository, env, signal: t.signal, onJar() {} }) };
}

test("a cut download goes on from where it stopped, with the mirror's credentials, and is fetched once", async (t) => {
  const { env, asked, get } = await mirror(t, (response, count) => {
    if (count > 1) return response.writeHead(206).end(JAR.subarray(500));
    response.writeHead(200, { 'content-length': JAR.length }).write(JAR.subarray(0, 500));
    return setTimeout(() => response.destroy(), 300);
  });
  await get();
  await get();
  assert.deepEqual(readFileSync(cachedPath(PIN, env)), JAR);
  assert.deepEqual(
    asked.map(({ range }) => range),
    [undefined, 'bytes=500-'],
  );
  assert.equal(asked[0].authorization, `Basic ${btoa('u:p')}`);
});

test('a wrong hash and a 404 fail, and leave no jar', async (t) => {
  for (const [status, message] of [
    [200, /SHA-256/],
    [404, /answered 404/],
  ] as const) {
    const answer = (response) => response.writeHead(status).end(Buffer.alloc(JAR.length));
    const { env, get } = await mirror(t, answer, { '.cache/trotter/jars/other': '' });
    await assert.rejects(get(), hasCode('fetch-failed', message));
    assert.deepEqual(readdirSync(jarFolder(env)), ['other']);
  }
});

test("Maven's own copy is used only if it matches", async (t) => {
  for (const [copy, requests] of [
    [JAR, 0],
    ['damaged', 1],
  ]) {
    const { env, asked, get } = await mirror(t, (response) => response.end(JAR), {
      [`.m2/repository/${PIN.path}`]: copy,
    });
    await get();
    assert.deepEqual([readFileSync(cachedPath(PIN, env)), asked.length], [JAR, requests]);
  }
  assert.throws(() => mavenRepository({ HOME: root, TROTTER_MAVEN_URL: 'no url' }), hasCode('bad-mirror'));
});

test('PIG_HOME counts only if it holds Pig, and gives the jars for its Hadoop', () => {
  assert.equal(installedPig({ PIG_HOME: folderOf({ 'bin/pig': '', 'lib/other.jar': '' }) }), undefined);
  const wanted = ['pig-0.16.0-core-h2.jar', 'lib/h2/x.jar', 'lib/hadoop2-runtime/hadoop-common-2.7.3.jar'];
  const home = folderOf(
    Object.fromEntries([...wanted, 'pig-0.16.0-core-h1.jar', 'lib/h1/x.jar'].map((path) => [path, ''])),
  );
  assert.deepEqual(
    installedPig({ PIG_HOME: home }),
    wanted.map((path) => join(home, path)),
  );
});

test('a check names the missing runtime', () => {
  const cwd = folderOf({
    'a.pig': "REGISTER 'f.py' USING jython AS f; a = LOAD 'x'; b = FOREACH a GENERATE f.g($0); DUMP b;",
    'f.py': '',
  });
  for (const [PATH, code] of [
    [root, 'java-not-found'],
    [dirname(findJava(process.env).program), 'jars-not-found'],
  ]) {
    const words = [builtFile('pig.cjs'), '-check', '--json', '.'];
    const { stdout } = spawnSync(process.execPath, words, { cwd, env: { HOME: cwd, PATH }, encoding: 'utf8' });
    assert.deepEqual(
      JSON.parse(stdout).scripts[0].needs.map((need) => [need.kind, need.code]),
      [['runtime', code]],
    );
  }
});

test('a host that cannot be compiled, or kept, says why', () => {
  const compile = (HOME) => () => compiledJar(findJava(process.env), ['trotter/pig/scripts'], [], { HOME });
  assert.throws(compile(folderOf({})), hasCode('java-host-failed'));
  assert.throws(compile(folderOf({ '.cache': '' })), hasCode('cache-unwritable'));
});
