import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PigError } from '../../src/diagnostics/diagnostic.ts';
import { render } from '../../src/diagnostics/render.ts';
import { attempt } from '../../src/fs/errors.ts';
import { tooLarge } from '../../src/runtime/heap.ts';
import { bindText, refuseBoundText } from '../../src/syntax/bound-text.ts';

function messageFor(code: string): string {
  try {
    return attempt('write', 'out', () => {
      throw Object.assign(new Error(code), { code });
    });
  } catch (error) {
    assert.ok(error instanceof PigError);
    return render(error.diagnostic).split('\n')[0];
  }
}

test('failures of the system are put in words', () => {
  assert.deepEqual(['EACCES', 'ENOSPC', 'EMFILE'].map(messageFor), [
    "error[permission-denied]: cannot write 'out': permission denied",
    "error[disk-full]: cannot write 'out': the disk is full",
    "error[too-many-open-files]: cannot write 'out': too many files are open",
  ]);
});

test('a row past the limit is named as such', () => {
  assert.match(render(tooLarge().diagnostic), /^error\[row-too-large\]: a row is too large to hold\n/);
});

test("a program's text is refused in a shell command", () => {
  const span = { source: { name: 'job.pig', text: 'sh ls $name' }, start: 0, end: 11 };
  assert.throws(
    () => refuseBoundText(`ls ${bindText('two words')}`, span),
    (error) => error instanceof PigError && error.diagnostic.code === 'unsafe-parameter',
  );
});
