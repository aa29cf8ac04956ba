import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type TestContext, test } from 'node:test';
import { scratch, tree } from '../fs/scratch.ts';
import { pigIn, type Run } from './run-pig.ts';

const LOAD = "a = LOAD 'in' AS (x:int);";

async function pig(t: TestContext, argv: string[], files: Record<string, string> = {}): Promise<Run & { cwd: string }> {
  const cwd = scratch(t, { in: '1\n2\n', ...files });
  return { ...(await pigIn(cwd, argv)), cwd };
}

test("a STORE prints Pig's summary and nothing else", async (t) => {
  const { code, stdout, stderr } = await pig(t, ['-e', `${LOAD} STORE a INTO 'out';`]);
  const summary = [
    'Success!\n',
    'Input(s):\nSuccessfully read 2 records (4 bytes) from: "in"\n',
    'Output(s):\nSuccessfully stored 2 records (4 bytes) in: "out"\n',
  ];
  assert.deepEqual([code, stdout, stderr], [0, '', summary.join('\n')]);
});

test('with no script named, it comes from standard input', async (t) => {
  const { stdout, stderr, cwd } = await pig(t, ['-x', 'mapreduce']);
  assert.equal(stdout, `file:${cwd}\n`);
  assert.match(stderr, /^note: -x mapreduce runs on this machine.*\n$/);
});

const FAILURES: [string[], number, string][] = [
  [['-zzz'], 7, 'bad-option'],
  [['-x', 'cloud'], 6, 'bad-exectype'],
  [['absent.pig'], 5, 'file-not-found'],
  [['-e', 'cat absent'], 5, 'file-not-found'],
  [['-e', 'DUMP b;'], 6, 'unknown-alias'],
  [['-e', 'SET default_parallel many'], 6, 'bad-property'],
  [['-g', 'jython', 'self.pig'], 4, 'not-supported'],
  [['--profile', 'self.pig'], 7, 'bad-option'],
  [['--profile', 'new.pig', 'self.pig'], 7, 'bad-option'],
  [['--profile', 'in', 'self.pig'], 7, 'bad-option'],
  [['--profile', 'absent/run.html', 'self.pig'], 5, 'file-not-found'],
  [['-e', `${LOAD} STORE a INTO 'in';`], 6, 'output-exists'],
  [['-e', "a = LOAD 'absent'; STORE a INTO 'out';"], 2, 'input-not-found'],
  [['-e', 'run self.pig'], 6, 'too-deep'],
];

for (const [argv, exitCode, error] of FAILURES) {
  test(`pig ${argv.join(' ')} exits with ${exitCode}`, async (t) => {
    const { code, stdout, stderr, cwd } = await pig(t, argv, { 'self.pig': 'run self.pig' });
    assert.deepEqual([code, stdout, tree(cwd)], [exitCode, '', ['in', 'self.pig']]);
    assert.ok(stderr.startsWith(`error[${error}]`), stderr);
  });
}

test('a failed STORE lets the script go on, unless -stop_on_failure is given', async (t) => {
  const script = `${LOAD} STORE a INTO 'in/below'; exec; STORE a INTO 'out';`;
  assert.equal((await pig(t, ['-e', script])).code, 3);
  assert.equal((await pig(t, ['-F', '-e', script])).code, 2);
});

test('-no_multiquery runs each STORE at once', async (t) => {
  const script = `${LOAD} STORE a INTO 'out'; DESCRIBE absent;`;
  assert.ok(!tree((await pig(t, ['-e', script])).cwd).includes('out'));
  assert.ok(tree((await pig(t, ['-M', '-e', script])).cwd).includes('out'));
});

test('-check runs nothing', async (t) => {
  const files = { 's.pig': `${LOAD}\nrm in\nsh touch made\nSTORE a INTO 'out'; DUMP a; DESCRIBE a;` };
  const { code, stdout, stderr, cwd } = await pig(t, ['-check', 's.pig'], files);
  assert.deepEqual([code, stdout, stderr, tree(cwd)], [0, '', 's.pig syntax OK\n', ['in', 's.pig']]);
});

test('-dryrun writes the script with its parameters replaced', async (t) => {
  const { cwd } = await pig(t, ['-dryrun', '-p', 'f=in', 's.pig'], { 's.pig': 'rm $f\n' });
  assert.equal(readFileSync(join(cwd, 's.pig.substituted'), 'utf8').trim(), 'rm in');
  assert.deepEqual(tree(cwd), ['in', 's.pig', 's.pig.substituted']);
});

test('SET beats a property file, which beats -D', async (t) => {
  const argv = ['-P', 'p', '-Da=d', '-Db=d', '-Dc=d', '-e', 'SET c s; SET a; SET b; SET c;'];
  assert.equal((await pig(t, argv, { p: 'b=p\nc=p' })).stdout, 'a=d\nb=p\nc=s\n');
});

test('.pigbootup comes before the script', async (t) => {
  const { stdout } = await pig(t, ['-e', 'DESCRIBE a; aliases; history'], { '.pigbootup': LOAD });
  assert.equal(stdout, `a: {x: int}\naliases: [a]\n1   ${LOAD}\n`);
});

test('an absent jar only warns', async (t) => {
  const { code, stderr } = await pig(t, ['-e', 'REGISTER lib/piggybank.jar;']);
  assert.equal(code, 0);
  assert.match(stderr, /^warning\[jar-not-found\]/);
});

test('-help and -version answer on standard output', async (t) => {
  assert.match((await pig(t, ['-help'])).stdout, /-m, -param_file FILE.*--threads N/s);
  assert.match((await pig(t, ['-version'])).stdout, /^Trotter \d+\.\d+/);
});

test('a mistake inside a macro names the call that made it', async (t) => {
  const macros =
    'DEFINE pick(r, f) RETURNS o { $o = FOREACH $r GENERATE $f; };\nDEFINE both(r) RETURNS o { $o = pick($r, y); };';
  const script = `${macros}\n${LOAD}\nb = pick(a, x);\nc = both(a);\nDUMP c;`;
  const { code, stderr } = await pig(t, ['s.pig'], { 's.pig': script });
  assert.equal(code, 6);
  assert.match(stderr, /--> s\.pig:1:.*in the call of 'both' at s\.pig:5\n$/s);
});

test('a parameter with no value exits as Pig does', async (t) => {
  assert.equal((await pig(t, ['s.pig'], { 's.pig': "a = LOAD '$missing';" })).code, 5);
});

test('an IMPORT that no command makes fails once the commands have run', async (t) => {
  const { code, stdout, stderr } = await pig(t, ['s.pig'], { 's.pig': "sh echo ran\nIMPORT 'absent.pig';" });
  assert.deepEqual([code, stdout], [6, 'ran\n']);
  assert.match(stderr, /missing-import/);
});

test('a bad default zone is refused where it is set', async (t) => {
  const { code, stderr } = await pig(t, ['s.pig'], { 's.pig': "SET pig.datetime.default.tz 'Mars/Base';" });
  assert.equal(code, 6);
  assert.match(stderr, /unknown-time-zone.*s\.pig:1:1/s);
});

test('common slips get a hint', async (t) => {
  const hints: [string[], RegExp][] = [
    [['-e', LOAD], /^note: nothing ran/],
    [['-e', `${LOAD} b = FOREACH a GENERATE y; DUMP a;`], /only a warning, since no output uses/],
    [['-e', `${LOAD} b = FOREACH a GENERATE SUM(x); DUMP b;`], /GROUP a ALL;\n.*SUM\(a\.x\)/],
    [['-e', "a = LOAD './people.cvs'; DUMP a;"], /did you mean '\.\/people\.csv'/],
    [['-e', "a = LOAD '~/in'; DUMP a;"], /~ is not expanded/],
    [['-p', 'n', '-e', 'pwd'], /write n=VALUE/],
    [['--thread', '2'], /did you mean '--threads'/],
  ];
  for (const [argv, hint] of hints) assert.match((await pig(t, argv, { 'people.csv': '' })).stderr, hint);
});

test('--profile writes its page after a failure too, and replaces an earlier page', async (t) => {
  const script = `${LOAD} STORE a INTO 'out'; cat absent`;
  const { code, cwd } = await pig(t, ['--profile', 'run.html', '-e', script], { 'run.html': '<!DOCTYPE html>stale' });
  const page = readFileSync(join(cwd, 'run.html'), 'utf8');
  assert.equal(code, 5);
  assert.match(page, /^<!doctype html>.*LOAD/is);
  assert.doesNotMatch(page, /stale/);
});
