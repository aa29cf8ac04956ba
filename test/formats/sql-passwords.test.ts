import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PASSWORD, run } from './sql-support.ts';

const call = (password, name = 'DBStorage') => `${name}('d', 'jdbc:sqlite:no.db', 'u', ${password}, 'values (?)')`;
const store = (using) => `a = LOAD 'in'; STORE a INTO 'x' USING ${using};`;
const DIRECT = store(call(`'${PASSWORD}'`));
const INDIRECT = store(call("'$k'"));

const CASES = {
  'a failed STORE': [DIRECT],
  'another fault on the line': [DIRECT.replace('STORE a', 'STORE b')],
  'a misspelt class': [store(call(`'${PASSWORD}'`, 'Storage'))],
  'a DEFINE over several lines': [
    `DEFINE db DBStorage('d', 'jdbc:sqlite:x', -- it's here\n'u',\n'${PASSWORD}', 'q') oops;`,
  ],
  'a missing comma': [DIRECT.replace("'u',", "'u'")],
  'a missing quote': [DIRECT.replace("'u'", "'u")],
  'no quotes': [store(call(PASSWORD))],
  'too few arguments': [store(`DBStorage('d', 'jdbc:sqlite:x', 'u', '${PASSWORD}')`)],
  'a dollar sign': [store(call(`'a$${PASSWORD}'`))],
  'a comment': [`DUMP b; -- ${call(`'${PASSWORD}'`)}`],
  'the query of a URL': [store(`DBStorage('d', 'jdbc:other://h/d?password=${PASSWORD}', 'q')`)],
  'the user of a URL': [store(`DBStorage('d', 'jdbc:other://u:a/${PASSWORD}@h/d', 'q')`)],
  'a default': [`%default k '${PASSWORD}\n${INDIRECT}`],
  'a chain of parameters': [`%declare j '${PASSWORD}$absent'\n%declare k '$j'\n${INDIRECT}`],
  'a failed command': [`%declare k \`false ${PASSWORD}\`\n${INDIRECT}`],
  'a parameter with no closing quote': [INDIRECT, ['-p', `k='${PASSWORD}`]],
  'a parameter with a quote': [INDIRECT, ['-p', `k=a'${PASSWORD}`]],
  'a parameter out of quotes': [store(call('$k')), ['-p', `k=${PASSWORD}`]],
  'a parameter file': [INDIRECT, ['-param_file', 'more'], `k ${PASSWORD}\n`],
  'a called script': [`exec -param k=${PASSWORD} -param j='$absent' absent\n${INDIRECT}`],
  'a macro': [`IMPORT 'more'; m('${PASSWORD}'); DUMP (;`, [], `DEFINE m(k) RETURNS void { ${INDIRECT} };`],
  history: [`DEFINE db ${call(`'${PASSWORD}'`)};\nhistory\nDUMP b;`],
};

for (const [name, [script, args = [], more = '']] of Object.entries(CASES)) {
  test(`shows no password: ${name}`, async () => {
    const { said } = await run(script, { args, files: { in: '1\n', more } });
    assert.match(said, /error\[(?!internal)/);
    assert.ok(!said.includes(PASSWORD.slice(0, 5)) && !said.includes(PASSWORD.slice(-5)), said);
  });
}

test('the rest of the line is shown', async () => {
  const { said } = await run(`STORE b INTO 'x' USING ${call("'abc'")};`);
  assert.ok(said.includes(`STORE b INTO 'x' USING ${call("'***'")};`), said);
});
