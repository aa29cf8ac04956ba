import assert from 'node:assert/strict';
import { execFileSync, type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { projectFile } from '../../tools/build/files.ts';
import { scratch } from '../fs/scratch.ts';

const LUIGI = 'luigi==3.8.1';
const TASK = `
import luigi
from luigi.contrib.pig import PigJobTask

class Filter(PigJobTask):
    script = luigi.Parameter()

    def output(self):
        return luigi.LocalTarget(self.script + ".out/_SUCCESS")

    def pig_script_path(self):
        return self.script

    def pig_options(self):
        return ["-x", "local"]

    def pig_parameters(self):
        return {"CITY": "São Paulo", "EMPTY": "", "MIN": 18, "OUT": self.script + ".out"}

    def pig_properties(self):
        return {"pig.default.store.func": "PigStorage(':')", "mapreduce.job.queuename": "etl"}
`;
const SCRIPT = `people = LOAD 'people' AS (name:chararray, age:int, city:chararray);
adults = FILTER people BY age >= $MIN AND city == '$CITY$EMPTY';
STORE adults INTO '$OUT';`;

test("Luigi's PigJobTask runs Trotter from npm's global prefix", async (t) => {
  const cwd = scratch(t, {
    'tasks.py': TASK,
    'luigi.cfg': '[pig]\nhome: prefix\n[retcode]\ntask_failed: 1\n',
    people: 'Ana\t30\tSão Paulo\nBo\t9\tSão Paulo\nCy\t40\tOslo\n',
    'good.pig': SCRIPT,
    'bad.pig': SCRIPT.replace('age >=', 'aeg >='),
  });
  const run = (command: string, ...args: string[]): unknown => execFileSync(command, args, { cwd, stdio: 'pipe' });
  run('python3', '-m', 'venv', 'venv');
  run('venv/bin/pip', 'install', '--quiet', LUIGI);
  // The same link as `npm install -g .` makes, without building dist/ again under the other tests.
  const source = scratch(t, { 'package.json': JSON.stringify(withoutScripts()) });
  run('ln', '-s', projectFile('dist'), join(source, 'dist'));
  run('npm', 'install', '--global', '--offline', '--prefix', join(cwd, 'prefix'), source);
  const luigi = (script: string): SpawnSyncReturns<string> =>
    spawnSync(
      'venv/bin/python',
      ['-m', 'luigi', '--module', 'tasks', 'Filter', '--script', script, '--local-scheduler'],
      {
        cwd,
        encoding: 'utf8',
      },
    );

  await t.test('a task succeeds, and is then complete', () => {
    const { status, stderr } = luigi('good.pig');
    assert.equal(status, 0, stderr);
    assert.equal(readFileSync(join(cwd, 'good.pig.out/part-m-00000'), 'utf8'), 'Ana:30:São Paulo\n');
    assert.match(luigi('good.pig').stderr, /Did not run any tasks/);
  });

  await t.test("a mistake fails the task with Trotter's message", () => {
    const { status, stderr } = luigi('bad.pig');
    assert.equal(status, 1, stderr);
    assert.match(stderr, /PigJobError: Pig script failed with return value: 6\nSTDERR: .*error\[unknown-field\]/s);
    assert.ok(!existsSync(join(cwd, 'bad.pig.out')));
  });
});

function withoutScripts(): object {
  const { name, version, bin } = JSON.parse(readFileSync(projectFile('package.json'), 'utf8'));
  return { name, version, bin };
}
