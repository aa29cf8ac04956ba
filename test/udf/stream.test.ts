import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { runCommand } from '../../src/shell/command.ts';

type Files = Readonly<Record<string, string>>;

const PIG = fileURLToPath(new URL('../../dist/pig.cjs', import.meta.url));
const ROWS = 30_000;
/** Several times what two pipes hold. */
const MANY = Array.from({ length: ROWS }, (_, index) => `${index}\tné ${index}\n`).join('');
const root = mkdtempSync(join(tmpdir(), 'trotter-test-'));
after(() => rmSync(root, { recursive: true }));

function folderWith(files: Files): string {
  const cwd = mkdtempSync(join(root, 'run-'));
  for (const [name, text] of Object.entries({ in: '1\ta\n2\tb\n', ...files })) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  return cwd;
}

/** The script can read the file `in` as `a`. */
async function run(
  script: string,
  files: Files = {},
): Promise<{ status: number; stdout: string; stderr: string; cwd: string }> {
  const cwd = folderWith(files);
  const chunks: Buffer[] = [];
  let stderr = '';
  const status = await runCommand(['-e', `a = LOAD 'in' AS (n:int, s:chararray); ${script}`], {
    cwd,
    env: { ...process.env, GREETING: 'hello' },
    signal: AbortSignal.timeout(20_000),
    resources: { threads: 2, smallInput: 0 },
    stdin: async () => '',
    stdout: (bytes) => void chunks.push(Buffer.from(bytes)),
    stderr: (text) => {
      stderr += text;
    },
  });
  return { status, stdout: Buffer.concat(chunks).toString(), stderr, cwd };
}

async function printed(script: string, files?: Files): Promise<string> {
  const { status, stdout, stderr } = await run(script, files);
  assert.equal(status, 0, stderr);
  return stdout;
}

test('a command may read everything first, write far more than it reads, or exit early', async () => {
  const count = (command: string): Promise<string> =>
    printed(`b = STREAM a THROUGH \`${command}\`; c = FOREACH (GROUP b ALL) GENERATE COUNT_STAR(b); DUMP c;`, {
      in: MANY,
    });
  assert.equal(await count('sort'), `(${ROWS})\n`);
  assert.equal(await count("awk '{ for (i = 0; i < 9; i++) print }'"), `(${9 * ROWS})\n`);
  assert.equal(await count('head -n 2'), '(2)\n');
});

test('rows keep their values and order through commands inside a scan', async () => {
  const script = `b = FOREACH a GENERATE n, REPLACE(s, 'n', 'm'), {(1), (2)};
    c = STREAM b THROUGH \`cat\` AS (n:int, s:chararray, t:bag{(x:int)});
    d = FOREACH c GENERATE n, UPPER(s), COUNT(t); e = STREAM d THROUGH \`cat\`; DUMP e;`;
  const expected = Array.from({ length: ROWS }, (_, index) => `(${index},MÉ ${index},2)\n`).join('');
  assert.equal(await printed(script, { in: MANY }), expected);
});

test('LIMIT ends a command that never would', async () => {
  assert.equal(await printed('b = STREAM a THROUGH `yes`; c = LIMIT b 2; DUMP c;'), '(y)\n(y)\n');
});

test('a command runs once, on every row, however its rows are used', async () => {
  const script = `b = STREAM a THROUGH \`tee -a seen\` AS (n:int, s:chararray); c = FILTER b BY n > 9;
    d = ORDER c BY n; e = JOIN d BY n, b BY n; STORE e INTO 'out';`;
  const { cwd } = await run(script, { in: MANY });
  assert.equal(readFileSync(join(cwd, 'seen'), 'utf8'), MANY);
});

test('shipped and cached files, the environment and chosen properties reach the command', async () => {
  const script = `SET my.size '3 x'; SET pig.streaming.environment 'my.size';
    DEFINE c \`show.sh\` SHIP('bin/show.sh') CACHE('data/words#w'); b = STREAM a THROUGH c; DUMP b;
    d = STREAM a THROUGH \`printenv my.size\`; DUMP d;`;
  const files = { 'bin/show.sh': '#!/bin/sh\ncat w; echo $GREETING', 'data/words': 'word\n', w: 'hidden\n' };
  assert.equal(await printed(script, files), '(word)\n(hello)\n(3 x)\n');
});

test("a command's files are private, and further outputs and logs go with the STORE", async () => {
  const script = `DEFINE c \`sh x.sh\` INPUT('d/feed' USING PigStorage(':')) OUTPUT('result', 'side') STDERR('/logs');
    b = STREAM a THROUGH c; STORE b INTO 'out';`;
  const files = { 'x.sh': 'cat d/head d/feed > result; echo s > side; echo note >&2', 'd/head': 'h\n', result: 'mine' };
  const { stderr, cwd } = await run(script, files);
  assert.match(stderr, /^note$/m);
  const kept = ['out/part-m-00000', 'out/side/part-00000', 'out/_logs/logs/task-00000', 'result'];
  assert.deepEqual(
    kept.map((name) => readFileSync(join(cwd, name), 'utf8')),
    ['h\n1:a\n2:b\n', 's\n', 'note\n', 'mine'],
  );
  assert.deepEqual(readdirSync(join(cwd, 'd')), ['head']);
});

test('bad values and short rows are reported', async () => {
  const { stderr } = await run('b = STREAM a THROUGH `cat` AS (n:int, s:int, t:int); DUMP b;');
  assert.match(stderr, /could not be read as int, and became null 2 times/);
  assert.match(stderr, /fewer than 3 fields.*2 times/);
});

const FAILURES: readonly (readonly [string, string, RegExp])[] = [
  ["`sh -c 'cat; echo oops >&2; exit 3'`", 'child-failed', /exit status 3[\s\S]*ends with:\s[\s=]*oops/],
  ["`sh -c 'kill -9 $$'`", 'child-failed', /killed by SIGKILL/],
  ["`cat` SHIP('absent')", 'missing-command-file', /cannot ship/],
  ["`cat` OUTPUT('absent')", 'missing-command-file', /did not write/],
  ['`cat` INPUT(stdin USING my.Serializer)', 'not-supported', /through the class my\.Serializer/],
  ['PigStorage()', 'unknown-stream-command', /no command is called 'c'/],
];

test('a failure says why, and leaves no output', async () => {
  for (const [command, code, expected] of FAILURES) {
    const { status, stderr, cwd } = await run(`DEFINE c ${command}; b = STREAM a THROUGH c; STORE b INTO 'out';`);
    assert.ok(status !== 0 && stderr.includes(`error[${code}]`), stderr);
    assert.match(stderr, expected);
    assert.deepEqual(readdirSync(cwd), ['in']);
  }
});

test('EXPLAIN shows the command, and ILLUSTRATE runs it', async () => {
  const script = 'b = STREAM a THROUGH `tr a Q` AS (n:int, s:chararray); c = FILTER b BY n < 2;';
  assert.match(await printed(`${script} EXPLAIN c;`), /STREAM +THROUGH `tr a Q`/);
  assert.match(await printed(`${script} ILLUSTRATE c;`), /1 .* Q /);
});

describe('nothing outlives the run', { concurrency: true }, () => {
  for (const signal of ['SIGINT', 'SIGKILL'] as const) {
    test(`after ${signal}`, async () => {
      // The pipe ends only when the command and its own child have both gone.
      const cwd = folderWith({ 'x.sh': 'trap "" INT TERM HUP; exec 7>"$ALIVE"; sleep 60 & pwd >&7; wait' });
      const ALIVE = join(cwd, 'alive');
      await once(spawn('mkfifo', [ALIVE]), 'exit');
      const watcher = spawn('cat', [ALIVE]);
      const script = "DEFINE c `sh x.sh` OUTPUT('o'); a = LOAD 'in'; b = STREAM a THROUGH c; DUMP b;";
      const pig = spawn(process.execPath, [PIG, '-e', script], { cwd, env: { ...process.env, ALIVE } });
      try {
        const folder = String(await once(watcher.stdout, 'data', { signal: AbortSignal.timeout(20_000) })).trim();
        assert.ok(existsSync(folder));
        pig.kill(signal);
        for (let tries = 0; watcher.exitCode !== 0 || existsSync(folder); tries++) {
          assert.ok(tries < 1000, 'the command or its folder is still there');
          await sleep(10);
        }
      } finally {
        watcher.kill();
        pig.kill('SIGKILL');
      }
    });
  }
});
