import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { PigError } from '../../src/diagnostics/diagnostic.ts';
import { parseOptions } from '../../src/shell/options.ts';
import { parseProperties } from '../../src/shell/properties.ts';
import { pigError } from '../fs/scratch.ts';

test("Pig's flags take one dash or two, before or after the script", () => {
  const line =
    '-x local -p a=1 --param=b=2 -m f -Dk=v=w -D j=1 -t A -optimizer_off B -F -l log -b s.pig --threads 3 --memory 1.5G';
  assert.deepEqual(parseOptions(line.split(' ')), {
    action: 'run',
    words: ['s.pig'],
    execute: false,
    execType: 'local',
    params: ['a=1', 'b=2'],
    paramFiles: ['f'],
    propertyFiles: [],
    defined: new Map(Object.entries({ k: 'v=w', j: '1' })),
    switched: new Map(Object.entries({ 'pig.optimizer.rules.disabled': 'A,B', 'stop.on.failure': 'true' })),
    threads: 3,
    memory: 1.5 * 2 ** 30,
  });
});

test('the words after -e keep their dashes', () => {
  assert.deepEqual(parseOptions(['-e', '-x', 'local', 'fs', '-ls', '-h']).words, ['fs', '-ls', '-h']);
  assert.deepEqual(parseOptions(['-e', '-- a comment\npwd']).words, ['-- a comment\npwd']);
});

test('bad options are refused', () => {
  const lines = [
    '-zzz',
    '-p',
    '-e',
    'a.pig b.pig',
    '--threads 0',
    '--threads x',
    '--memory 12',
    '--memory big',
    '-check=1',
  ];
  for (const line of lines) assert.throws(() => parseOptions(line.split(' ')), pigError('bad-option'), line);
});

test("property files follow Java's rules", () => {
  const text = '# note\\\na=1\r\n  b : two words\n! note\nc\\ d \\u0041\\t\nlong=x,\\\n   y\npath=c:\\\\\nbare';
  const expected = { a: '1', b: 'two words', 'c d': 'A\t', long: 'x,y', path: 'c:\\', bare: '' };
  assert.deepEqual(Object.fromEntries(parseProperties(text)), expected);
});

test('a word beside the script gets a hint about its likely cause', () => {
  const hints = {
    '-p a=1 b=2 s.pig': /its own -p/,
    '-p day 1 s.pig': /its own -p/,
    '-p city=New York s.pig': /in quotes/,
    '-p a=1 s.pig t.pig': /once for each script/,
    'run s.pig': /pig -help/,
  };
  for (const [line, hint] of Object.entries(hints)) {
    assert.throws(
      () => parseOptions(line.split(' ')),
      (error: PigError) => hint.test(error.diagnostic.hint),
      line,
    );
  }
});
