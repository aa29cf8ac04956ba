import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../fs/scratch.ts';
import { pigIn } from './run-pig.ts';

test("Airflow's command line: properties, then options, then a temporary file with no extension", async (t) => {
  const cwd = scratch(t, {
    in: 'é\n',
    tmpk2j_x: "SET mapreduce.job.queuename;\na = LOAD '$in'; DUMP a;",
    bad: 'ls no;',
  });
  const options = ['-Dmapreduce.job.queuename=etl', '-x', 'mapreduce', '-useHCatalog', '-p', 'in=in'];
  const { code, stdout } = await pigIn(cwd, [...options, '-f', 'tmpk2j_x']);
  assert.deepEqual([code, stdout], [0, 'mapreduce.job.queuename=etl\n(é)\n']);
  assert.equal((await pigIn(cwd, [...options, '-f', 'bad'])).code, 5);
});

test("Oozie's command line: -version, then the script, parameters, logging and the action's arguments", async (t) => {
  const cwd = scratch(t, {
    in: 'a b=c\nother\n',
    'id.pig':
      "SET pig.log.trace.id;\nSET user.name;\na = LOAD 'in';\nb = FILTER a BY $0 == '$WANT';\nSTORE b INTO '$OUT';",
    'pig.properties': '#\n#Mon Mar 04 10:00:00 UTC 2024\npig.log.trace.id=oozie\\:0001-W\nuser.name=Ren\\u00E9\n',
  });
  assert.match((await pigIn(cwd, ['-version'])).stdout, /Apache Pig version 0\.18\.0/);
  const argv = [
    ...['-file', 'id.pig', '-param', 'WANT=a b=c', '-param', `OUT=file://${cwd}/out`],
    ...[
      '-log4jconf',
      join(cwd, 'piglog4j.properties'),
      '-logfile',
      'pig-job_1_0001.log',
      '-x',
      'tez',
      '-stop_on_failure',
    ],
  ];
  const { code, stdout } = await pigIn(cwd, argv, { PIG_CONF_DIR: '.' });
  assert.deepEqual([code, stdout], [0, 'pig.log.trace.id=oozie:0001-W\nuser.name=René\n']);
  assert.equal(readFileSync(join(cwd, 'out/part-m-00000'), 'utf8'), 'a b=c\n');
});

test('properties come from $PIG_HOME/conf, and may be in Latin-1', async (t) => {
  const cwd = scratch(t, { 'home/conf/pig.properties': Buffer.from('who=René', 'latin1') });
  assert.equal((await pigIn(cwd, ['-e', 'SET who'], { PIG_HOME: 'home' })).stdout, 'who=René\n');
  assert.equal(
    (await pigIn(cwd, ['-e', 'SET who'], { PIG_HOME: 'home', PIG_CONF_DIR: '.' })).stdout,
    'who is not defined\n',
  );
});
