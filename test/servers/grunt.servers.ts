import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type TestContext, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { builtFile } from '../../src/built.ts';
import { scratch, tree } from '../fs/scratch.ts';

const [UP, CTRL_C, CTRL_D] = ['\x1b[A', '\x03', '\x04'];
const PIG = '"$TEST_NODE" "$TEST_PIG"';
const PEOPLE = { people: 'ann\t31\nbob\t12\n' };
const LOAD = "users = LOAD 'people' AS (name:chararray, age:int);";
const NUMBERS = { in: Array.from({ length: 200_000 }, (_, index) => `${index}\n`).join('') };
/** Tests 40 billion pairs, and keeps none. */
const ENDLESS = `a = LOAD 'in' AS (x:long); b = LOAD 'in' AS (y:long); c = CROSS a, b; d = FILTER c BY (x * y) % 7 > 7;`;
const PROGRESS = /stage \d+ {2}\[[#-]+\] +\d+%/;

const marked = (text: string): string => `\x1b[200~${text}\x1b[201~`;

async function until(condition: () => boolean, describe: () => string): Promise<void> {
  for (let tries = 0; !condition(); tries++) {
    assert.ok(tries < 1000, `gave up waiting for ${describe()}`);
    await setTimeout(10);
  }
}

/** Runs a shell command on a pseudo-terminal, which util-linux's `script` provides. */
function onTerminal(t: TestContext, cwd: string, command = `exec ${PIG}`, term = 'xterm') {
  const paths = { TEST_NODE: process.execPath, TEST_PIG: builtFile('pig.cjs') };
  const env = { ...paths, PATH: process.env.PATH, HOME: cwd, TERM: term, SHELL: '/bin/bash' };
  const child = spawn('script', ['-qefc', `stty cols 100 rows 40; ${command}`, '/dev/null'], { cwd, env });
  t.after(() => child.kill('SIGKILL'));
  let raw = '';
  let seen = 0;
  child.stdout.setEncoding('utf8').on('data', (text) => {
    raw += text;
  });
  /** Waits for new output that matches, and gives it, up to the end of the match. */
  const expect = async (pattern: RegExp): Promise<string> => {
    const fresh = (): string => stripVTControlCharacters(raw).replaceAll('\r', '').slice(seen);
    await until(
      () => pattern.test(fresh()),
      () => `${pattern} in:\n${fresh()}`,
    );
    const match = pattern.exec(fresh());
    const text = fresh().slice(0, match.index + match[0].length);
    seen += text.length;
    return text;
  };
  const type = (keys: string): boolean => child.stdin.write(keys);
  return {
    child,
    type,
    expect,
    raw: () => raw,
    ended: once(child, 'close').then(([code]) => code),
    enter(keys: string): Promise<string> {
      type(`${keys}\r`);
      return expect(/\n.*grunt> $/);
    },
  };
}

async function grunt(t: TestContext, cwd: string, term?: string): Promise<ReturnType<typeof onTerminal>> {
  const shell = onTerminal(t, cwd, undefined, term);
  await shell.expect(/grunt> /);
  return shell;
}

for (const term of ['xterm', 'dumb']) {
  test(`statements span lines, and a mistake loses nothing (TERM=${term})`, async (t) => {
    const shell = await grunt(t, scratch(t, { ...PEOPLE, '.pigbootup': LOAD }), term);
    for (const line of ['next = FOREACH users {', 'older = age + 1;', 'GENERATE name, older;']) {
      shell.type(`${line}\r`);
      await shell.expect(/\n>> $/);
    }
    await shell.enter('}');
    assert.match(await shell.enter('next = FILTER users BY aeg > 1;'), /unknown-field/);
    assert.match(await shell.enter('\\d next'), /\(ann,32\)\n\(bob,13\)/);
    assert.match(await shell.enter('aliases'), /aliases: \[.*next/);
    assert.match(await shell.enter('history'), /\d {3}next = FOREACH/);
    assert.match(await shell.enter('help'), /illustrate/);
    shell.type('\\q\r');
    assert.equal(await shell.ended, 0);
  });
}

test('Tab completes a path, an alias and a field', async (t) => {
  const shell = await grunt(t, scratch(t, PEOPLE));
  const tab = (keys: string, pattern: RegExp): Promise<string> => {
    shell.type(`${keys}\t`);
    return shell.expect(pattern);
  };
  await tab("users = LOAD 'peo", /people/);
  await shell.enter("' AS (name:chararray, age:int);");
  await tab('names = FOREACH us', /FOREACH users/);
  await tab(' GENERATE upp', /UPPER/);
  await tab('(na', /name$/);
  assert.match(await shell.enter('); DUMP names'), /\(ANN\)/);
});

for (const [kind, paste] of [
  ['a marked', marked],
  ['an unmarked', String],
] as const) {
  test(`${kind} paste keeps its tabs, and stops at a mistake`, async (t) => {
    const cwd = scratch(t, PEOPLE);
    const shell = await grunt(t, cwd);
    shell.type(paste(`${LOAD}\r\nb = FOREACH users\r\tGENERATE\t'na\t', age;\rDUMP b;\r`));
    await shell.expect(/\(na\t,12\)\n.*grunt> /);
    const padding = '-- more than the terminal holds at once\r'.repeat(200);
    shell.type(paste(`b = FILTER b BY aeg > 17;\r${padding}STORE b INTO 'out';\r`));
    await shell.expect(/the 201 lines after that did not run.*\ngrunt> /);
    assert.equal(existsSync(join(cwd, 'out')), false);
    assert.match(await shell.enter(UP), /Successfully stored 2 records/);
  });
}

test('lines typed during a command wait for it, and are dropped if it fails', async (t) => {
  const cwd = scratch(t);
  const shell = await grunt(t, cwd);
  for (const [name, status, outcome] of [
    ['kept', 0, /grunt> mkdir kept\n.*grunt> /],
    ['dropped', 1, /the line after that did not run/],
  ] as const) {
    shell.type(`sh echo $((6*7)) && sleep 1 && exit ${status}\r`);
    await shell.expect(/\n42\n/);
    shell.type(`mkdir ${name}\r`);
    await shell.expect(outcome);
  }
  assert.deepEqual(tree(cwd), ['.trotter_history', 'kept']);
});

test('history is recalled whole in the next run', async (t) => {
  const cwd = scratch(t, PEOPLE);
  const first = await grunt(t, cwd);
  await first.enter("a = LOAD -- a comment\r'people'; DUMP a;");
  first.type(CTRL_D);
  assert.equal(await first.ended, 0);
  assert.match(await (await grunt(t, cwd)).enter(UP), /\(bob,12\)/);
});

test('Ctrl-C clears the typed text, and stops job after job', async (t) => {
  const cwd = scratch(t, NUMBERS);
  const shell = await grunt(t, cwd);
  shell.type(`x = LOAD\r'in${CTRL_C}`);
  await shell.expect(/\^C\ngrunt> /);
  await shell.enter(ENDLESS);
  for (const [line, sign] of [
    ["STORE d INTO 'out';", PROGRESS],
    ['DUMP d', PROGRESS],
    ['sh echo $((6*7)) && sleep 60', /\n42\n/],
  ] as const) {
    shell.type(`${line}\r`);
    await shell.expect(sign);
    shell.type(CTRL_C);
    await shell.expect(/Stopped\.\ngrunt> /);
  }
  assert.match(await shell.enter('e = FILTER a BY x == 77; DUMP e'), /\(77\)/);
  assert.deepEqual(tree(cwd), ['.trotter_history', 'in']);
});

test('a child finds the terminal in its usual mode', async (t) => {
  const shell = await grunt(t, scratch(t));
  assert.match(await shell.enter('sh stty -a -F /dev/tty'), /\sisig icanon iexten echo /);
});

test('the prompt does not erase output that has no final newline', async (t) => {
  const shell = await grunt(t, scratch(t, { word: 'last' }));
  assert.match(await shell.enter('cat word'), /\nlast\ngrunt> $/);
});

for (const [signal, code] of [
  ['SIGTERM', 143],
  ['SIGHUP', 129],
] as const) {
  for (const isBusy of [false, true]) {
    test(`${signal} ends the shell ${isBusy ? 'in a job' : 'at the prompt'}, and restores the terminal`, async (t) => {
      const cwd = scratch(t, NUMBERS);
      const shell = onTerminal(t, cwd, `${PIG}; echo "status $?"; stty -a`);
      await shell.expect(/grunt> /);
      const pid = Number(/pid=(\d+)/.exec(await shell.enter('sh ps -o ppid= -p $$ | xargs printf pid=%s'))[1]);
      shell.type(isBusy ? `${ENDLESS} STORE d INTO 'out';\r` : 'half');
      await shell.expect(isBusy ? PROGRESS : /half/);
      process.kill(pid, signal);
      await shell.expect(new RegExp(`status ${code}\n[^]*\\sicanon iexten echo `));
      assert.deepEqual(tree(cwd), ['.trotter_history', 'in']);
    });
  }
}

test('the shell ends quietly when its window is closed', async (t) => {
  const cwd = scratch(t);
  const shell = onTerminal(t, cwd, `trap : HUP; ${PIG} 2>log; echo $? >next; mv next status`);
  await shell.expect(/grunt> /);
  shell.child.kill('SIGKILL');
  await until(
    () => existsSync(join(cwd, 'status')),
    () => 'the shell to end',
  );
  assert.match(readFileSync(join(cwd, 'status'), 'utf8'), /^(0|129)\n$/);
  assert.match(readFileSync(join(cwd, 'log'), 'utf8'), /Ctrl-D leaves\.\n$/);
});

test('progress is erased at the end, and never reaches a file or a pipe', async (t) => {
  const cwd = scratch(t, { ...NUMBERS, 'slow.pig': `${ENDLESS} DUMP d;`, 'all.pig': "a = LOAD 'in'; DUMP a;" });
  const shown = onTerminal(t, cwd, `exec ${PIG} slow.pig`);
  await shown.expect(PROGRESS);
  shown.type(CTRL_C);
  assert.equal(await shown.ended, 130);
  assert.ok(shown.raw().endsWith('\r\x1b[K'));

  const piped = onTerminal(t, cwd, `timeout 2 ${PIG} slow.pig 2>log; ${PIG} all.pig | head -2`);
  assert.deepEqual([await piped.ended, piped.raw()], [0, '(0)\r\n(1)\r\n']);
  assert.equal(readFileSync(join(cwd, 'log'), 'utf8'), '');
});
