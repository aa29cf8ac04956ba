import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { test } from 'node:test';
import fc from 'fast-check';
import { Secrets } from '../../src/diagnostics/secrets.ts';
import { Session } from '../../src/driver/session.ts';
import { Workspace } from '../../src/driver/workspace.ts';
import { complete } from '../../src/shell/grunt/completion.ts';
import { History } from '../../src/shell/grunt/history.ts';
import { runGrunt } from '../../src/shell/grunt/index.ts';
import { scratch } from '../fs/scratch.ts';

const FIELDS = { users: ['name', 'age'], sales: ['nation'], both: ['users::name'], teams: ['group', 'users'] };
const NAMES = {
  aliases: () => Object.keys(FIELDS),
  fieldsOf: (alias) => FIELDS[alias],
  functionNames: () => ['mine.shout'],
};

for (const [text, expected] of Object.entries({
  desc: ['describe'],
  'a = FIL': ['FILTER'],
  'a = fil': ['filter'],
  'DUMP ': ['both', 'sales', 'teams', 'users'],
  '\\d u': ['users'],
  'a = FILTER users b': ['by'],
  'a = FILTER users\nBY na': ['name'],
  'a = FILTER users BY age > 1; b = FILTER sales BY na': ['nation'],
  'sales = FOREACH users GENERATE ': ['age', 'name'],
  'a = JOIN users BY name, sa': ['sales'],
  'a = FILTER both BY users::': ['users::name'],
  'a = FILTER both BY nam': ['name'],
  'a = FOREACH teams GENERATE group, SUM(users.a': ['users.age'],
  'a = FOREACH teams { old = FILTER users BY ag': ['age'],
  'a = FOREACH teams { old = DISTINCT users; GENERATE COUNT(ol': ['old'],
  'a = FOREACH users GENERATE upp': ['UPPER'],
  'a = FOREACH users GENERATE mine.': ['mine.shout'],
  "a = LOAD 'x' USING PigStorag": ['PigStorage'],
  "a = LOAD 'x' AS (n:cha": ['chararray'],
  "a = LOAD 'd": ['data/'],
  "STORE a INTO 'data/": ['one.tsv'],
  'cat data/o': ['one.tsv'],
  "a = FILTER users BY name == 'd": [],
  "a = LOAD 'missing/": [],
  "a = LOAD 'hdfs://": [],
})) {
  test(`completes ${JSON.stringify(text)}`, (t) => {
    const folder = scratch(t, { 'data/one.tsv': '', 'data/.hidden': '' });
    assert.deepEqual(complete(text, NAMES, folder)[0], expected);
  });
}

test('a completion only ever extends the last word', (t) => {
  const folder = scratch(t, { data: '' });
  const piece = fc.constantFrom(...`users|a|=|.|::|:|'|{|}|;|(| |\n|LOAD |cat |/*|--|\0|é|BY `.split('|'));
  const extends_ = (pieces: string[]): void => {
    const [found, word] = complete(pieces.join(''), NAMES, folder);
    assert.ok(pieces.join('').endsWith(word));
    for (const choice of found) assert.ok(choice.toLowerCase().startsWith(word.toLowerCase()));
  };
  fc.assert(fc.property(fc.array(piece), extends_), { seed: 1, numRuns: 200 });
});

const open = (path: string): History => new History(path, new Secrets());

function enter(history: History, ...texts: string[]): void {
  for (const text of texts) {
    history.add(text);
    history.save();
  }
}

test('two shells share a private history, and a damaged line is passed over', (t) => {
  const path = join(scratch(t), 'history');
  const [one, two] = [open(path), open(path)];
  enter(one, 'a =\n\tLOAD x;');
  appendFileSync(path, '\nnull\n[1,"cut sh');
  enter(two, 'pwd', 'pwd', ' ');
  enter(one, 'ls');
  assert.deepEqual(open(path).entries.sort(), ['a =\n\tLOAD x;', 'ls', 'pwd']);
  assert.equal(statSync(path).mode & 0o777, 0o600);
});

test('passwords are not saved, even those that a later statement reveals', (t) => {
  const path = join(scratch(t), 'history');
  const history = open(path);
  const store = (password: string): string =>
    `STORE a INTO 'x' USING DBStorage('d', 'jdbc:x', 'me', '${password}', 'INSERT ?');`;
  enter(history, "%declare key 'hunter1'", store('$key'), store('hunter2'), "set fs.s3a.secret.key 'hunter3'");
  history.close();
  assert.doesNotMatch(readFileSync(path, 'utf8'), /hunter/);
  assert.deepEqual(open(path).entries.slice(0, 2), ["%declare key '*******'", store('$key')]);
  assert.equal(history.entries[2], store('hunter2'));
});

test('a large history is set aside, and still recalled', (t) => {
  const path = join(scratch(t, { history: `[1,"ls"]${' '.repeat(1 << 20)}` }), 'history');
  enter(open(path), 'pwd');
  assert.ok(statSync(path).size < 100);
  assert.deepEqual(open(path).entries, ['ls', 'pwd']);
});

test('history lasts for the run where it cannot be written', (t) => {
  const history = open(join(scratch(t, { file: '' }), 'file/history'));
  enter(history, 'pwd');
  assert.deepEqual(history.entries, ['pwd']);
});

test('an internal error is reported, and the aliases outlive it', async (t) => {
  const cwd = scratch(t);
  const input = Object.assign(new PassThrough(), { setRawMode: (isRaw) => Object.assign(input, { isRaw }) });
  const terminal = { input, output: new PassThrough().resume(), takeOpenLine: () => false, onInterrupt: () => {} };
  let said = '';
  const io = {
    env: { HOME: cwd },
    signal: new AbortController().signal,
    terminal: () => terminal,
    stderr: (text) => {
      said += text;
      // The next thing drawn is the prompt. Lines that came before it would be skipped.
      if (text.includes('internal')) terminal.output.once('data', () => input.write('quit\r'));
    },
  };
  const listener = (): never => assert.fail('the listener broke');
  const workspace = new Workspace({ cwd, env: io.env, listener });
  const session = new Session(workspace, { interactive: true });
  input.write("a = LOAD 'x';\rpwd\r");
  assert.equal(await runGrunt(session, workspace, io), 0);
  assert.match(said, /error\[internal\]: .*the listener broke/);
  assert.deepEqual([session.aliases(), session.hasQuit], [['a'], true]);
});
