import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { Pig, type Report } from '../../src/index.ts';
import { projectFile } from '../../tools/build/files.ts';
import { failureOf, newFolder, numbers, open, temporaryFiles } from './support.ts';

test('a run reports its output, inputs, STOREs and warnings', async (context) => {
  const cwd = newFolder();
  writeFileSync(join(cwd, 'in'), '1\nx\n');
  writeFileSync(join(cwd, 's.pig'), "a = LOAD 'in' AS (n: int);\nSTORE a INTO 'out';\nDESCRIBE a;");
  const pig = open(context, { cwd });
  const { output, read, stored, diagnostics } = await pig.runFile('s.pig');
  assert.equal(output, 'a: {n: int}\n');
  assert.deepEqual(read, [{ location: 'in', records: 2, bytes: 4 }]);
  assert.deepEqual(stored, [{ location: 'out', records: 2, bytes: 3 }]);
  assert.deepEqual([diagnostics[0].severity, diagnostics[0].file, diagnostics[0].line], ['warning', 's.pig', 1]);
  assert.equal(readFileSync(join(cwd, 'out/part-m-00000'), 'utf8'), '1\n\n');

  const pieces: string[] = [];
  assert.equal((await pig.run('DUMP a;', { onOutput: (text) => pieces.push(text) })).output, '');
  assert.equal(pieces.join(''), '(1)\n()\n');
});

test('a mistake rejects with its place, and the session goes on', async (context) => {
  const pig = open(context);
  await pig.supply('a', 'age: int', [[1]]);
  const error = await failureOf(pig.run('DESCRIBE a;\nb = FILTER a BY aeg > 1;\nDUMP b;'));
  const [{ code, file, line, column, text }] = error.diagnostics;
  assert.deepEqual([code, file, line, column], ['unknown-field', 'script', 2, 17]);
  assert.match(text, /did you mean 'age'/);
  assert.equal(error.report.output, 'a: {age: int}\n');
  assert.equal((await failureOf(pig.collect('nothing'))).code, 'unknown-alias');
  assert.equal((await failureOf(pig.runFile('missing.pig'))).code, 'file-not-found');
  assert.throws(() => new Pig({ threads: 0 }), { name: 'TrotterError', code: 'bad-argument' });
  assert.deepEqual(await pig.collect('a'), [{ age: 1 }]);
});

test('a STORE that fails rejects', async (context) => {
  const pig = open(context);
  await pig.supply('a', 'n: int', [[1]]);
  const error = await failureOf(pig.run("ASSERT a BY n > 1, 'too low'; STORE a INTO 'out';"));
  assert.match(error.message, /too low/);
  assert.deepEqual(error.report.failed, ['out']);
});

test('a parameter is text, whatever it holds', async (context) => {
  const cwd = newFolder();
  const pig = open(context, { cwd });
  await pig.supply('one', 'n: int', [[1]]);
  const awkward = ["x'; mkdir made; --", '`mkdir made`', '$other \\n \\', 'a\r\nb', '', '/* \\u0041 é😀'];
  for (const text of [...awkward, ...fc.sample(fc.string(), { seed: 1, numRuns: 20 })]) {
    await pig.run("%declare again '$text'\nb = FOREACH one GENERATE '$text', '$again', $n;", {
      params: { text, n: -2.5 },
    });
    assert.deepEqual(await pig.collect('b', { tuples: 'arrays' }), [[text, text, -2.5]]);
  }
  await failureOf(pig.run('b = LIMIT one $n;', { params: { n: '1; mkdir made' } }));
  assert.deepEqual(readdirSync(cwd), []);
});

test("what the program's own code throws is the cause", async (context) => {
  const pig = open(context);
  const thrown = new Error('no more');
  const fail = (): never => assert.fail(thrown);
  await pig.supply('a', 'n: int', [[1]]);
  for (const call of [
    () => pig.supply('b', 'n: int', { [Symbol.iterator]: fail }),
    () => pig.run('DUMP a;', { onOutput: fail }),
    () => pig.collect('a', { onReport: fail }),
  ]) {
    const { code, cause } = await failureOf(call());
    assert.deepEqual([code, cause], ['callback-failed', thrown]);
  }
});

test('a parameter is one word of a command, and its punctuation never reaches a shell', async (context) => {
  const cwd = newFolder();
  const pig = open(context, { cwd, env: { ...process.env, NAME: 'a; b' }, params: { p: "it's; a" } });
  assert.equal((await pig.run("mkdir $p; SET k '$p'; SET k;")).output, "k=it's; a\n");
  assert.deepEqual(readdirSync(cwd), ["it's; a"]);
  for (const script of ['sh echo $p', '%declare q `echo $p`', 'DEFINE c `echo $p`;'])
    assert.equal((await failureOf(pig.run(script))).code, 'unsafe-parameter');
  assert.equal((await pig.run('sh echo "\\$NAME"')).output, 'a; b\n');
});

test('passwords stay out of errors', async (context) => {
  const pig = open(context, { params: { password: 's3cret word!' } });
  const error = await failureOf(pig.run("a = LOAD '$password'; DUMP a;"));
  assert.doesNotMatch(JSON.stringify([error.message, error.report]), /s3cret/);
});

test('replace stands in for a statement, and skipOutputs leaves files alone', async (context) => {
  const cwd = newFolder();
  writeFileSync(join(cwd, 'out'), '');
  const pig = open(context, { cwd, skipOutputs: true });
  await pig.replace('a', 'n: int', numbers(3));
  await pig.run("rmf out; a = LOAD 'absent' USING com.example.Loader(); b = FILTER a BY n > 1; STORE b INTO 'new';");
  assert.deepEqual(await pig.collect('b'), [{ n: 2 }]);
  assert.deepEqual(readdirSync(cwd), ['out']);
});

test('rows stream from one relation to another, and leave no files', async () => {
  const pig = new Pig();
  await pig.supply('a', 'n: int', numbers(20_000));
  await pig.supply('b', 'n: int', pig.rows('a'));
  const supplied = temporaryFiles().length;
  const reports: Report[] = [];
  for await (const row of pig.rows('b', { onReport: (report) => reports.push(report) })) {
    assert.deepEqual(row, { n: 0 });
    assert.equal(temporaryFiles().length, supplied + 1);
    break;
  }
  assert.equal(temporaryFiles().length, supplied);
  assert.deepEqual([reports[0].read[0].location, reports[0].read[0].records], ['b', 20_000]);
  await pig.supply('none', 'n: int', []);
  assert.deepEqual(await pig.collect('none'), []);
  await pig.close();
  assert.deepEqual(temporaryFiles(), []);
  assert.equal((await failureOf(pig.collect('a'))).code, 'closed');
});

test('a signal cancels a source that hangs, a command, and a read', async (context) => {
  const pig = open(context);
  const soon = (): { signal: AbortSignal } => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), 20);
    return controller;
  };
  const hanging = { [Symbol.asyncIterator]: () => ({ next: () => new Promise<never>(() => {}) }) };
  await assert.rejects(pig.supply('a', 'n: int', hanging, soon()), { name: 'AbortError' });
  await assert.rejects(pig.supply('a', 'n: int', numbers(2 ** 31), soon()), { name: 'AbortError' });
  await assert.rejects(pig.run('sh sleep 60', soon()), { name: 'AbortError' });
  assert.deepEqual(temporaryFiles(), []);
  await pig.supply('a', 'n: int', numbers(2));
  const controller = new AbortController();
  const rows = pig.rows('a', controller);
  await rows.next();
  controller.abort();
  await assert.rejects(rows.next(), { name: 'AbortError' });
});

test('sessions that run at once keep their own zones and functions', async (context) => {
  const zones = ['+01:00', '-08:00', '+05:30'];
  const outputs = zones.map(async (zone) => {
    const pig = open(context, { properties: { 'pig.datetime.default.tz': zone } });
    pig.define('zone', 'chararray', () => zone);
    await pig.supply('a', 'at: datetime', [['2020-01-01']]);
    const script = "b = FOREACH a GENERATE zone(), at, ToDate('2020-01-01'); DUMP b;";
    return (await pig.run(script + script)).output;
  });
  const line = (zone: string): string => `(${zone}${`,2020-01-01T00:00:00.000${zone}`.repeat(2)})\n`;
  assert.deepEqual(
    await Promise.all(outputs),
    zones.map((zone) => line(zone).repeat(2)),
  );
});

test('the PageRank example finds the ranks that solve its equations', () => {
  const text = execFileSync(process.execPath, [projectFile('examples/pagerank/pagerank.mjs')], { encoding: 'utf8' });
  const pairs = (lines: string): string[][] =>
    lines
      .trim()
      .split('\n')
      .map((line) => line.split('\t'));
  const ranks = Object.fromEntries(pairs(text).map(([page, rank]) => [page, Number(rank)]));
  const { home, about, blog, post } = ranks;
  const received = {
    home: about + blog / 3,
    about: home / 2 + blog / 3,
    blog: home / 2 + ranks.fan,
    post: blog / 3,
    fan: 0,
  };
  for (const [page, share] of Object.entries(received))
    assert.ok(Math.abs(0.15 / 5 + 0.85 * (share + post / 5) - ranks[page]) < 2e-4, `${page} in\n${text}`);
});

test('the unit test example passes', () => {
  const args = ['--test-reporter=tap', projectFile('examples/unit-test/top-queries.test.mjs')];
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  assert.match(execFileSync(process.execPath, args, { encoding: 'utf8', env }), /^# pass 1$/m);
});
