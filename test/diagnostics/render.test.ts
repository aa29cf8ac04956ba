import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import type { Diagnostic } from '../../src/diagnostics/diagnostic.ts';
import { render } from '../../src/diagnostics/render.ts';

function about(text: string, marked: string): Diagnostic {
  const start = text.indexOf(marked);
  const span = { source: { name: 'adults.pig', text }, start, end: start + marked.length };
  return { severity: 'error', code: 'unknown-field', message: 'no such field', span, hint: "did you mean 'age'?" };
}

test('shows the place, the line, a caret and the hint', () => {
  assert.deepEqual(render(about('-- first\r\nadults = FILTER users BY aeg > 17;\r\n', 'aeg')).split('\n'), [
    'error[unknown-field]: no such field',
    ' --> adults.pig:2:26',
    '2 | adults = FILTER users BY aeg > 17;',
    '  |                          ^^^',
    "  = did you mean 'age'?",
  ]);
});

test('needs no place', () => {
  assert.equal(render({ severity: 'warning', code: 'c', message: 'm' }), 'warning[c]: m');
});

test('clips a long line around the caret', () => {
  const [, , line = '', carets = ''] = render(about(`${'x'.repeat(900)}aeg${'y'.repeat(900)}`, 'aeg')).split('\n');
  assert.match(line, /^1 \| \.\.\.x{60}aegy{57}\.\.\.$/);
  assert.equal(carets.indexOf('^'), line.indexOf('aeg'));
});

test('keeps the caret in line after tabs and wide characters, and hides control characters', () => {
  const lines = render(about('\ufeff\t日本\x1b aeg\nmore', 'aeg\nmore')).split('\n');
  assert.deepEqual(lines.slice(2, 4), ['1 |     日本\ufffd aeg', '  |           ^^^']);
});

test('colour changes nothing else', () => {
  const diagnostic = about('aeg', 'aeg');
  const coloured = render(diagnostic, { color: true });
  assert.notEqual(coloured, render(diagnostic));
  assert.equal(stripVTControlCharacters(coloured), render(diagnostic));
});

test('a line break in a quoted value does not split the first line', () => {
  assert.equal(render({ severity: 'error', code: 'c', message: "'a\nb' is bad" }), "error[c]: 'a\\nb' is bad");
});
