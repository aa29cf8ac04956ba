import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type TestContext, test } from 'node:test';
import { PigError } from '../../src/diagnostics/diagnostic.ts';
import { Batch, type RunJob } from '../../src/driver/batch.ts';
import type { BatchSummary } from '../../src/driver/events.ts';
import { ScriptFailure } from '../../src/driver/failure.ts';
import type { PendingStore } from '../../src/driver/schedule.ts';
import { Workspace } from '../../src/driver/workspace.ts';
import type { Load } from '../../src/plan/nodes.ts';
import { scratch, tree } from '../fs/scratch.ts';

const span = { source: { name: 'test', text: '' }, start: 0, end: 0 };
const format = { name: 'PigStorage', options: [] };

interface Trial {
  readonly base: string;
  /** The targets of each job that ran. */
  readonly jobs: string[];
  run(): Promise<BatchSummary>;
}

/**
 * A batch over the files `in` and `other`, with a runner that only writes one empty file. `in>out` is a STORE, and
 * `in>!out` overwrites. A job fails if a target is named `bad`, and cancels the run if one is named `stop`.
 */
function trial(t: TestContext, script: string, properties: [string, string][] = []): Trial {
  const base = scratch(t, { in: '', other: '' });
  const controller = new AbortController();
  const loads = new Map<string, Load>();
  const stores = script.split(' ').map((text): PendingStore => {
    const [from, location] = text.split(/>!?/);
    const load = loads.get(from) ?? { kind: 'load', location: from, base, format, inputs: [], columns: [], span };
    loads.set(from, load);
    const output = { rows: load, target: { location, base, format }, span };
    return { output, location, path: join(base, location), overwrites: text.includes('!'), loads: [load] };
  });
  const jobs: string[] = [];
  const runJob: RunJob = async (outputs) => {
    const targets = outputs.map(({ output }) => output.target?.location ?? '');
    jobs.push(targets.join('+'));
    for (const { into } of outputs) writeFileSync(join(String(into), 'part'), '');
    if (targets.some((target) => basename(target) === 'bad')) throw new PigError('test', 'the job failed');
    if (targets.some((target) => basename(target) === 'stop')) controller.abort();
    return { read: [], written: outputs.map(() => ({ records: 0, bytes: 0 })), warnings: [] };
  };
  const workspace = new Workspace({
    cwd: base,
    env: { HOME: base },
    properties: new Map(properties),
    listener: () => {},
  });
  return { base, jobs, run: () => new Batch(stores, workspace, runJob).run(controller.signal) };
}

const ORDERS = {
  'in>a other>b in>c': ['a+c', 'b'],
  'in>a a>b b/part>c in>d': ['a+d', 'b', 'c'],
  'in>d/1 in>d/2 d/*>all': ['d/1+d/2', 'all'],
  'a>b in>a': ['a', 'b'],
  'in>a other,a>b': ['a', 'b'],
  'in>!in in>copy': ['copy', 'in'],
  'in>a other>!in': ['a', 'in'],
  '*>a *>b': ['a+b'],
};

for (const [script, expected] of Object.entries(ORDERS)) {
  test(`${script} runs as ${expected.join(', then ')}`, async (t) => {
    const { jobs, run } = trial(t, script);
    assert.deepEqual((await run()).failed, []);
    assert.deepEqual(jobs, expected);
  });
}

const REFUSALS = {
  'in>a absent>b missing>c': ['input-not-found', 'input-not-found'],
  'in>a in>other': ['output-exists'],
  'in>a other>a': ['output-exists'],
  'a>a': ['input-not-found'],
  'in>!.': ['protected-path'],
  'a>b b>a': ['store-cycle'],
};

for (const [script, codes] of Object.entries(REFUSALS)) {
  test(`${script} is refused before any work`, async (t) => {
    const { base, jobs, run } = trial(t, script);
    await assert.rejects(run(), (error: ScriptFailure | PigError) => {
      const found = (error instanceof ScriptFailure ? error.diagnostics : [error.diagnostic]).map(({ code }) => code);
      assert.deepEqual(found, codes);
      return true;
    });
    assert.deepEqual([jobs, tree(base)], [[], ['in', 'other']]);
  });
}

test('a failed job leaves nothing, and stops only what needs it', async (t) => {
  const { base, run } = trial(t, 'in>x/y/bad in>x/y/same x/y/bad>next other>good');
  assert.deepEqual((await run()).failed, ['x/y/bad', 'x/y/same', 'next']);
  assert.deepEqual(tree(base), ['good', 'good/_SUCCESS', 'good/part', 'in', 'other']);
});

test('stop.on.failure stops the other jobs too', async (t) => {
  const { run } = trial(t, 'in>bad other>good', [['stop.on.failure', 'true']]);
  assert.deepEqual((await run()).failed, ['bad', 'good']);
});

test('a cancelled batch leaves nothing', async (t) => {
  const { base, run } = trial(t, 'in>x/stop other>b');
  await assert.rejects(run(), { name: 'AbortError' });
  assert.deepEqual(tree(base), ['in', 'other']);
});

test('one output may lie inside another', async (t) => {
  for (const script of ['in>a in>a/b', 'in>a/b in>a', 'in>a/b other>a']) {
    const { base, run } = trial(t, script);
    await run();
    assert.deepEqual(tree(join(base, 'a')), ['_SUCCESS', 'b', 'b/_SUCCESS', 'b/part', 'part'], script);
  }
});
