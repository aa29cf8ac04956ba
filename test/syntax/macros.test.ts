import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ScriptReader } from '../../src/syntax/script.ts';
import { type Files, fakeHost, firstError, read, textOf } from './support.ts';

function expanded(text: string, files?: Files): string[] | undefined {
  return new ScriptReader(fakeHost(files)).dryRun({ name: 'job.pig', text }).expanded?.trimEnd().split('\n');
}

test('local aliases are renamed at each call, and so are the fields named after them', () => {
  const macro = 'DEFINE m(r, k) RETURNS o { t = GROUP $r BY $k; $o = FOREACH t GENERATE t::x, t.y, $r; }';
  assert.deepEqual(expanded(`${macro} b = m(a, 'x + 1'); c = m(b, $0);`), [
    'macro_m_t_0 = GROUP a BY x + 1;',
    'b = FOREACH macro_m_t_0 GENERATE macro_m_t_0::x, macro_m_t_0.y, a;',
    'macro_m_t_1 = GROUP b BY $0;',
    'c = FOREACH macro_m_t_1 GENERATE macro_m_t_1::x, macro_m_t_1.y, b;',
  ]);
});

test('macros call macros, from files that are imported once', () => {
  const files = {
    'lib/in.pig': '%default n 5\nDEFINE inner_(r) RETURNS o { t = LIMIT $r $n; $o = t; };',
    'out.pig': "IMPORT 'in.pig'; DEFINE outer_(r) RETURNS o { u = inner_($r); $o = u; };",
  };
  const script = "SET pig.import.search.path 'x,lib'; IMPORT 'out.pig'; IMPORT 'in.pig'; b = outer_(a);";
  assert.deepEqual(expanded(script, files)?.slice(1), [
    'macro_outer__macro_inner__t_0_0 = LIMIT a 5;',
    'macro_outer__u_0 = macro_outer__macro_inner__t_0_0;',
    'b = macro_outer__u_0;',
  ]);
});

test('an error in a body points there, and names the call', () => {
  const error = firstError('DEFINE m(r) RETURNS o { $o = FILTER $r WHERE x; };\n\nb = m(a);');
  assert.equal(textOf(error.span), 'WHERE');
  assert.match(error.hint ?? '', /call of 'm' at job.pig:3/);
});

test('a shell is told when to ask for more, and unfinished text is forgotten', () => {
  for (const text of ['a = LOAD', "a = LOAD 'x'", 'b = FOREACH a { c = d;', '/* a', 'DEFINE m() RETURNS o { $o']) {
    assert.equal(read(text).incomplete, true, text);
  }
  assert.equal(read('a = LOAD x').incomplete, false);
  const reader = new ScriptReader(fakeHost());
  const text = "DEFINE m() RETURNS o { $o = LOAD 'x'; } a = m(";
  assert.equal(reader.read({ name: '1', text }).incomplete, true);
  assert.deepEqual(reader.read({ name: '2', text: `${text});` }).errors, []);
  assert.equal(reader.read({ name: '3', text: 'b = m();' }).statements.length, 1);
});
