import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closest } from '../../src/diagnostics/suggest.ts';

test('finds a slip of the fingers', () => {
  assert.equal(closest('aeg', ['name', 'age']), 'age');
  assert.equal(closest('TOKENISE', ['TOTUPLE', 'TOKENIZE']), 'TOKENIZE');
});

test('a difference of case wins', () => {
  assert.equal(closest('Upper', ['Uppers', 'UPPER']), 'UPPER');
  assert.equal(closest('n', ['m', 'N']), 'N');
});

test('suggests nothing far-fetched', () => {
  assert.equal(closest('salary', ['name', 'age']), undefined);
  assert.equal(closest('x', ['y']), undefined);
});
