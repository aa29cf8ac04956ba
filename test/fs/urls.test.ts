import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { type Connections, connected, currentConnections } from '../../src/fs/connections.ts';
import { checkRemovable } from '../../src/fs/guard.ts';
import { mayReadFrom } from '../../src/fs/locations.ts';
import { homeOn, isWithin, resolvePath } from '../../src/fs/paths.ts';
import { basename, dirname, join, relative } from '../../src/fs/urls.ts';
import { run } from '../engine/support.ts';
import { pigError } from './scratch.ts';

test('a URL keeps its server through every operation on paths', () => {
  assert.equal(join('s3a://b/x', '../../..', 'y'), 's3a://b/y');
  assert.deepEqual(['hdfs://n:1/a', 'hdfs://n:1/'].map(dirname), ['hdfs://n:1/', 'hdfs://n:1/']);
  assert.equal(basename('s3://bucket'), '');
  assert.equal(relative('s3://b/x', 's3://b/x/y'), 'y');
  assert.equal(isWithin('s3://b/x/y', 's3://b/x'), true);
  assert.equal(isWithin('s3://c/x/y', 's3://b/x'), false);
  assert.equal(isWithin('s3://b/x/y', '/'), false);
});

test("a bare path is on the working folder's file system", () => {
  const paths = ['a', '/a', '../a/', 'file:/a', 'S3://b//a%20/'].map((path) => resolvePath(path, 'hdfs://n:1/u/me'));
  assert.deepEqual(paths, ['hdfs://n:1/u/me/a', 'hdfs://n:1/a', 'hdfs://n:1/u/a', '/a', 's3://b/a%20']);
  assert.equal(resolvePath('/a', String(homeOn('hdfs://n:1/'))), 'hdfs://n:1/a');
  assert.equal(homeOn('file:///'), undefined);
  assert.equal(mayReadFrom('s3://b/out/*', '/', 's3://b/out'), true);
  assert.equal(mayReadFrom('/out/*', '/', 's3://b/out'), false);
});

test('a root, a bucket and a URL with no bucket are refused', () => {
  for (const url of ['s3://b', 's3n://b/x/..', 'hdfs://n:1//']) {
    const removal = (): void => checkRemovable(resolvePath(url, '/'), { home: '/h', working: [] });
    assert.throws(removal, pigError('protected-path'));
  }
  assert.throws(() => resolvePath('s3:///x', '/'), pigError('bad-location', 'bucket'));
});

test('credentials in a URL are refused, and not shown', async () => {
  for (const secret of ['hunter2', 'hunter/2x+y', '12/hunter']) {
    const url = `s3n://KEY:${secret}@bucket/x`;
    for (const script of [`a = LOAD '${url}'; DUMP a;`, `a = LOAD 'in'; STORE a INTO '${url}';`, `fs -ls ${url}`]) {
      const { status, stderr } = await run(script, { in: '1\n' });
      assert.notEqual(status, 0);
      assert.match(stderr, /cannot hold credentials/);
      assert.doesNotMatch(stderr, /hunter/);
    }
  }
});

test('runs that overlap keep their own connections', async () => {
  const one = (turns: number): Promise<void> => {
    const own: Connections = { properties: new Map(), hostOf: () => undefined };
    return connected(own, async () => {
      for (let turn = 0; turn < turns; turn++) {
        await setImmediate();
        assert.equal(currentConnections(), own);
      }
    });
  };
  await Promise.all([one(2).then(() => one(4)), one(5), one(1)]);
  assert.equal(currentConnections(), undefined);
});
