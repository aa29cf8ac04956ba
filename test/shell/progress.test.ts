import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { printer } from '../../src/shell/printer.ts';
import { progressText } from '../../src/shell/progress.ts';

const QUARTER = { stage: 2, done: 250e6, total: 1e9, millis: 25_000 };
const DRAWN = '\r 25%\x1b[K';

function printed(events, columns?: number): string[] {
  const writes = [];
  const write = (text): number => writes.push(String(text));
  const listener = printer({ stdout: write, stderr: write, progressWidth: () => columns });
  for (const event of events) listener(event);
  return writes;
}

test('progress gives the stage, the share, the rate and the time left', () => {
  assert.equal(progressText(QUARTER, 80), 'stage 2  [######------------------]   25%  9.5 MB/s  1 min 15 s left');
  assert.equal(progressText(QUARTER, 50), 'stage 2   25%  9.5 MB/s  1 min 15 s left');
  assert.equal(progressText({ ...QUARTER, done: 0 }, 40), 'stage 2    0%  25 s so far');
});

test('progress fits any width, whatever the numbers', () => {
  const amount = fc.oneof(fc.nat(2), fc.maxSafeNat());
  const progress = fc.record({ stage: fc.nat(), done: amount, total: amount, millis: amount });
  const fits = (given, columns: number): void => {
    const text = progressText(given, columns);
    assert.ok(text.length < columns);
    assert.doesNotMatch(text, /NaN|Infinity|undefined|-\d/);
  };
  fc.assert(fc.property(progress, fc.integer({ min: 1, max: 120 }), fits), { seed: 1 });
});

test('progress is erased before other output and at the end', () => {
  const going = { kind: 'progress', progress: QUARTER };
  const events = [going, { kind: 'line', text: 'x' }, going, { kind: 'progress' }];
  assert.deepEqual(printed(events, 5), [DRAWN, '\r\x1b[K', 'x\n', DRAWN, '\r\x1b[K']);
  assert.deepEqual(printed(events), ['x\n']);
  assert.deepEqual(printed([{ kind: 'log', text: 'unfinished' }, going], 5), ['unfinished']);
});

test('a short job shows no progress', () => {
  assert.deepEqual(printed([{ kind: 'progress', progress: { ...QUARTER, millis: 100 } }], 80), []);
});
