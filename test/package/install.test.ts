import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { projectFile } from '../../tools/build/files.ts';
import { assertLibraryWorks } from './library.ts';

const SOURCES = ['package.json', 'package-lock.json', '.npmrc', '.gitignore', 'tsconfig.json', 'src', 'tools'];
const SHIPPED = ['docs', 'examples', 'hosts', 'CHANGELOG.md', 'README.md', 'LICENSE', 'NOTICE'];
const OPTIONAL_DRIVERS = ['pg', 'mysql2', 'libsql'];
const LINE = 'the pig and the hen\n';
/** Enough to pass the size below which no worker starts. */
const LINES = 1_000_000;
const SCRIPT = `
lines = LOAD 'text.txt' AS (line:chararray);
words = FOREACH lines GENERATE FLATTEN(TOKENIZE(line)) AS word;
by_word = GROUP words BY word;
counts = FOREACH by_word GENERATE group, COUNT(words);
DUMP counts;
`;
const NOTE_THREAD = `require('node:fs').appendFileSync(__dirname + '/threads.txt', 'x');`;

const scratch = fs.mkdtempSync(join(tmpdir(), 'trotter-package-'));
after(() => fs.rmSync(scratch, { recursive: true, force: true }));

function run(cwd: string, [command, ...args]: readonly string[], extra: NodeJS.ProcessEnv = {}): string {
  // What `npm test` and git hooks export would point the child at this checkout.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_config_local_prefix|GIT_)/.test(name));
  const env = { ...Object.fromEntries(inherited), ...extra };
  return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

/** Installing builds, which must not disturb the dist/ that other tests are using. */
function copyOfSources(): string {
  const copy = fs.mkdtempSync(join(scratch, 'source-'));
  for (const name of [...SOURCES, ...SHIPPED]) fs.cpSync(projectFile(name), join(copy, name), { recursive: true });
  return copy;
}

/** Gives the folder that it installed into. */
function assertCountsWords(packageSpec: string, global = false): string {
  const user = fs.mkdtempSync(join(scratch, 'user-'));
  const files = { 'package.json': '{}', 'count.pig': SCRIPT, 'text.txt': LINE.repeat(LINES), 'note.cjs': NOTE_THREAD };
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(join(user, name), text);
  run(user, [
    'npm',
    'install',
    '--prefer-offline',
    '--no-audit',
    '--no-fund',
    ...(global ? ['-g', '--prefix', user] : []),
    packageSpec,
  ]);

  const [pig, trotter] = ['pig', 'trotter'].map((name) => join(user, global ? 'bin' : 'node_modules/.bin', name));
  // Node runs a preloaded module once in each thread.
  const output = run(user, [pig, 'count.pig'], { NODE_OPTIONS: '--require ./note.cjs' });
  const counts = [`(and,${LINES})`, `(hen,${LINES})`, `(pig,${LINES})`, `(the,${2 * LINES})`];
  assert.deepEqual(output.trimEnd().split('\n').sort(), counts);
  const threads = fs.statSync(join(user, 'threads.txt')).size;
  assert.ok(threads >= Math.min(2, availableParallelism()), `ran on ${threads} thread`);
  assert.equal(fs.realpathSync(trotter), fs.realpathSync(pig));
  const installed = join(fs.realpathSync(pig), '../..');
  for (const name of SHIPPED) assert.ok(fs.existsSync(join(installed, name)), `${name} is not installed`);
  const modules = join(global ? installed : user, 'node_modules');
  const { dependencies } = JSON.parse(fs.readFileSync(projectFile('package.json'), 'utf8'));
  for (const name of Object.keys(dependencies)) {
    assert.ok(fs.existsSync(join(modules, name, 'package.json')), `${name} is not installed`);
  }
  assert.deepEqual(
    fs.readdirSync(modules).filter((name) => OPTIONAL_DRIVERS.includes(name)),
    [],
  );
  return user;
}

test('installed from npm pack, pig counts words on several threads, and the library works', () => {
  const source = copyOfSources();
  fs.symlinkSync(projectFile('node_modules'), join(source, 'node_modules'));
  const tarball = run(source, ['npm', 'pack', '--silent']).trimEnd().split('\n').at(-1) ?? '';
  assertLibraryWorks(assertCountsWords(join(source, tarball)));
});

test('installed globally from a git URL, pig counts words on several threads', () => {
  const source = copyOfSources();
  const git = ['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Sources']]) run(source, [...git, ...args]);
  assertCountsWords(`git+${pathToFileURL(source)}`, true);
});

test('the lock file records no download addresses', () => {
  assert.doesNotMatch(fs.readFileSync(projectFile('package-lock.json'), 'utf8'), /"resolved":/);
});
