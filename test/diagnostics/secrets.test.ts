import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Secrets } from '../../src/diagnostics/secrets.ts';

test('follows a password into a macro among thousands of texts that each define one', () => {
  const secrets = new Secrets();
  for (let index = 0; index < 10_000; index++) secrets.note(`DEFINE m${index}(user, password) RETURNS void {};`);
  assert.equal(secrets.hideInSource("M77('ann', 'sesame'); m('a', 'b');"), "M77('ann', '******'); m('a', 'b');");
});

test('hides the password of every macro that has the name', () => {
  const secrets = new Secrets();
  secrets.note('DEFINE m(password, a, b) RETURNS void {};');
  secrets.note('DEFINE m(a, b, password) RETURNS void {};');
  assert.equal(secrets.hideInSource("m('one', 'two', 'six');"), "m('***', 'two', '***');");
});
