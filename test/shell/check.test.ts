import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type TestContext, test } from 'node:test';
import type { Report } from '../../src/shell/check/report.ts';
import { scratch, tree } from '../fs/scratch.ts';
import { pigIn } from './run-pig.ts';

const LOAD = "a = LOAD 'in' AS (x:int, s:chararray);\n";
const GOOD = `${LOAD}STORE a INTO 'out';\n`;
const MACROS = 'DEFINE keep(r) RETURNS o { $o = FILTER $r BY x > 0; };\n';

async function reportIn(cwd: string, ...argv: string[]): Promise<Report> {
  const { stdout, stderr } = await pigIn(cwd, ['-check', '--json', ...argv]);
  assert.equal(stderr, '');
  return JSON.parse(stdout);
}

async function needsOf(t: TestContext, script: string | Uint8Array): Promise<string[]> {
  const { scripts } = await reportIn(scratch(t, { 's.pig': script }), 's.pig');
  return scripts[0].needs.map(({ kind, subject }) => `${kind} ${subject}`).sort();
}

const CASES: [string, string | Uint8Array, string[]][] = [
  ['a sound script', GOOD, []],
  ['an absent jar that no class needs', `REGISTER piggybank.jar;\n${GOOD}`, []],
  ['a mistake that no output uses', `${GOOD}b = FILTER a BY nope > 1;`, []],
  [
    'classes behind a failed loader and parameters',
    `REGISTER $lib/udfs.jar;\nDEFINE F com.acme.F('x');\na = LOAD '$in' USING com.acme.Loader();
     b = FOREACH a GENERATE F($0), UPPER(com.acme.G($1));\nSTORE b INTO '$out' USING com.acme.Storer();`,
    [
      ...['F', 'G', 'Loader', 'Storer'].map((name) => `class com.acme.${name}`),
      'jar $lib/udfs.jar',
      ...['in', 'lib', 'out'].map((name) => `parameter ${name}`),
    ],
  ],
  [
    'parameters in %declare and in macros, and a mistake past them',
    `%declare d '$one'\n%declare e '$two'\nDEFINE m(r) RETURNS o { $o = LIMIT $r $three; };\n${LOAD}b = m(a);
     c = FILTER b BY nope > 1;\nDUMP c;`,
    ['fix unknown-field', 'parameter one', 'parameter three', 'parameter two'],
  ],
  ['a parameter where no stand-in fits', "a = LOAD 'in' AS ($schema);\nDUMP a;", ['parameter schema']],
  ['a command where no stand-in fits', "%declare s `cat s`\na = LOAD 'in' AS ($s);\nDUMP a;", ['command cat s']],
  [
    'an import, without the macros that it holds',
    `IMPORT 'm.pig';\n${LOAD}b = keep(a);\nc = FOREACH b GENERATE com.acme.F(x);\nDUMP c;`,
    ['class com.acme.F', 'import m.pig'],
  ],
  ['a called script', 'run other.pig', ['script other.pig']],
  ['a misspelt function', `${LOAD}b = FOREACH a GENERATE Upper(s);\nDUMP b;`, ['fix unknown-function']],
  ['a location', "a = LOAD 'gopher://old/in';\nDUMP a;", ['unsupported gopher:// locations are not supported']],
  ['UTF-16', Buffer.from(`\ufeffa = LOAD '$in';`, 'utf16le'), ['encoding UTF-8', 'parameter in']],
  ['big-endian UTF-16', Buffer.from(`\ufeff${GOOD}`, 'utf16le').swap16(), ['encoding UTF-8']],
  ['Latin-1 in a comment', Buffer.from(`-- café\n${GOOD}`, 'latin1'), []],
];

for (const [name, script, needs] of CASES) {
  test(`needs: ${name}`, async (t) => assert.deepEqual(await needsOf(t, script), needs));
}

test('the report lists each script, and ranks the needs', async (t) => {
  const cwd = scratch(t, {
    'old/a.pig': `${LOAD}b = FILTER a BY y > 1;\nSTORE b INTO '$out';`,
    'old/b.pig': `${LOAD}STORE a INTO '$out';`,
    'old/c.pig': "IMPORT 'lib/m.macro';\na = LOAD 'in' AS (x:int);\nb = keep(a);\nDUMP b;",
    'old/lib/m.macro': MACROS,
    'old/notes.txt': 'no script',
  });
  const { code, stdout } = await pigIn(cwd, ['-check', 'old']);
  assert.equal(code, 6);
  assert.match(
    stdout,
    /^old\/a.pig needs:\n {4}fix .*\(old\/a.pig:2:17\)\n {4}parameter {3}out {2}\(old\/a.pig:3:15\)\n/,
  );
  assert.match(stdout, /old\/c.pig syntax OK\n.*'lib\/m.macro' is found only from the script's own folder/);
  assert.deepEqual(stdout.split('\n').slice(-8), [
    'old/lib/m.macro syntax OK, macros only',
    '',
    'scripts  only need  need',
    '      2          1  parameter   out',
    '      1          0  fix         unknown-field',
    '',
    'Checked 4 files: 1 ready to run, 1 with macros only, 2 with needs.',
    '',
  ]);
  assert.equal((await pigIn(cwd, ['-check', '-p', 'out=o', 'old/b.pig', 'old/c.pig'])).code, 0);
});

test('a report runs no command and changes no file, but the check of one script runs backticks', async (t) => {
  const cwd = scratch(t, {
    in: '1\ta\n',
    'a.pig': `%declare d \`touch made\`\n${GOOD}sh touch by-sh\nrm in\nEXPLAIN -out plan a;\nILLUSTRATE a;\nexec b.pig\n`,
    'b.pig': '%default e `touch by-called`\n',
  });
  const before = tree(cwd);
  const { scripts } = await reportIn(cwd, '-p', 'p=`touch by-param`', '.');
  assert.deepEqual(tree(cwd), before);
  assert.ok(scripts[0].warnings.some(({ message }) => message === 'the command `touch by-called` was not run'));
  await pigIn(cwd, ['-check', 'b.pig']);
  assert.ok(tree(cwd).includes('by-called'));
});

test('loops, pipes and files that are not text do not stop the check', async (t) => {
  const cwd = scratch(t, {
    'd/a.pig': GOOD,
    'd/binary.pig': Buffer.from([1, 2, 0, 0, 3]),
    'd/i.pig': "IMPORT 'd/pipe.pig';",
  });
  symlinkSync('.', join(cwd, 'd/again'));
  symlinkSync('loop.pig', join(cwd, 'd/loop.pig'));
  symlinkSync('nowhere', join(cwd, 'd/lost.pig'));
  execFileSync('mkfifo', [join(cwd, 'd/pipe.pig')]);
  const { scripts } = await reportIn(cwd, 'd', 'd/a.pig', 'absent.pig');
  assert.deepEqual(
    scripts.map(({ path, status }) => `${path} ${status}`),
    [
      'd/a.pig ready',
      'd/binary.pig unreadable',
      'd/i.pig needs',
      ...['d/loop.pig', 'd/lost.pig', 'd/pipe.pig', 'absent.pig'].map((path) => `${path} unreadable`),
    ],
  );
  assert.equal((await pigIn(cwd, ['-check', 'd/a.pig', 'absent.pig'])).code, 5);
});

test('a password stays out of the report', async (t) => {
  const script = `%declare password 'hunter22'\n%declare n \`count -p$password\`\n${LOAD}DUMP a;`;
  const { stdout } = await pigIn(scratch(t, { 's.pig': script }), ['-check', '.']);
  assert.match(stdout, /`count -p\*\*\*` was not run/);
});

test('a folder with no script, a bad parameter and a stray --json are refused', async (t) => {
  const cwd = scratch(t, { 'd/in': '', 's.pig': GOOD });
  assert.equal((await pigIn(cwd, ['-check', 'd'])).code, 4);
  assert.equal((await pigIn(cwd, ['-check', '-m', 'absent', '.'])).code, 5);
  assert.equal((await pigIn(cwd, ['--json', 's.pig'])).code, 7);
});

test('--json gives each remark its code and its place', async (t) => {
  const cwd = scratch(t, {
    'd/a.pig': "%declare n `date`\nIMPORT 'm.macro';\na = LOAD '$in';",
    'd/b.pig': Buffer.from('-- café', 'latin1'),
    'd/m.macro': MACROS,
  });
  const { scripts, summary, needs } = await reportIn(cwd, 'd', 'absent.pig');
  assert.deepEqual(summary, { scripts: 4, ready: 1, macros: 1, needs: 1, unreadable: 1 });
  assert.deepEqual(needs[0], { kind: 'parameter', subject: 'in', scripts: 1, onlyNeed: 1 });
  const [{ file, line, column }] = scripts[0].needs;
  assert.deepEqual([file, line, column], ['d/a.pig', 3, 11]);
  assert.deepEqual(
    scripts.map(({ needs, warnings }) => [...needs, ...warnings].map(({ code }) => code)),
    [['undefined-parameter', 'command-not-run', 'own-folder'], ['script-encoding'], [], ['unreadable-script']],
  );
});
