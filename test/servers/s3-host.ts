import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { test } from 'node:test';
import { s3Host } from '../../src/fs/s3/host.ts';
import { MAX_PARTS, partSize } from '../../src/fs/s3/uploads.ts';
import { ask } from '../../src/hosts/pool.ts';
import { Tagged } from '../../src/values/value.ts';
import { BUCKET, KEYS } from './s3-server.ts';

const MIB = 1 << 20;
const url = (key) => `s3://${BUCKET}/${key}`;
const stagingOf = (target) => `${target}/.trotter-staging-1`;

export function refuse(reply, status, code, headers = {}) {
  reply.writeHead(status, headers).end(`<Error><Code>${code}</Code><Message>refused</Message></Error>`);
  return true;
}

/** The host's own requests, with faults that a relay makes. */
export function testHost(s3) {
  const { relay } = s3;
  const host = s3Host({ session: 1, cwd: s3.folder, env: { ...s3.env, AWS_ENDPOINT_URL: relay.endpoint } });
  const call = (...request) => ask(host, request, AbortSignal.timeout(30_000));
  const configure = (properties = {}) => call('configure', new Map(Object.entries(properties)));
  const commit = (target, mode) => call('commit', url(stagingOf(target)), url(target), mode, true);
  const read = async (handle, at, length) =>
    Buffer.from((await call('read', handle, new Tagged('long', at), length))[0]);
  async function write(key, bytes, mode = 'replace') {
    const [handle] = await call('create', url(key), mode);
    await call('write', handle, Buffer.from(bytes));
    await call('close', handle);
  }
  const check = (name, body) =>
    test(name, async () => {
      relay.intercept = undefined;
      await configure();
      await body();
    });

  test('parts grow within the limits of S3', () => {
    const sizes = Array.from({ length: MAX_PARTS }, (_, index) => partSize(index));
    assert.ok(sizes.every((size) => size >= 5 * MIB && size <= 5 * 2 ** 30));
    assert.ok(sizes.reduce((sum, size) => sum + size) > 3 * 2 ** 40);
  });

  check('a commit shows the winning attempt, with _SUCCESS last, and aborts the other', async () => {
    const staging = stagingOf('won');
    await write(`${staging}/attempt-1/a`, 'lost');
    await write(`${staging}/attempt-2/a`, 'won');
    await write(`${staging}/new/empty`, '');
    await call('rename', url(`${staging}/attempt-2/a`), url(`${staging}/new/a`));
    assert.deepEqual(await call('status', url('won')), [null]);
    assert.deepEqual(await s3.uploads('won'), ['won/a', 'won/a']);
    let before: string[];
    relay.intercept = async (request) => {
      if (request.method === 'PUT' && request.url.includes('_SUCCESS')) before = await s3.files('won');
    };
    await commit('won', 'fail');
    assert.ok(before.includes('a') && before.includes('empty'));
    assert.deepEqual(await s3.files('won'), ['_SUCCESS', 'a', 'empty']);
    assert.deepEqual([String(await s3.get('won/a')), await s3.uploads('won')], ['won', []]);
    assert.deepEqual((await call('list', url('won'))).map(([name]) => name).sort(), ['_SUCCESS', 'a', 'empty']);
    await assert.rejects(commit('won', 'fail'), /already exists/);
  });

  check('a failed commit puts back the files that it replaced', async () => {
    for (const name of ['_SUCCESS', 'a', 'gone']) await s3.put(`undo/${name}`, `old ${name}`);
    for (const name of ['a', 'b', 'c']) await write(`${stagingOf('undo')}/new/${name}`, 'new');
    relay.intercept = (request, reply) =>
      request.method === 'POST' && request.url.includes('undo/c?uploadId') && refuse(reply, 403, 'AccessDenied');
    await assert.rejects(commit('undo', 'replace'), /cannot write 's3:..data.undo': permission denied/);
    await call('discard', url(stagingOf('undo')));
    assert.deepEqual(await s3.files('undo'), ['_SUCCESS', 'a', 'gone']);
    assert.deepEqual([String(await s3.get('undo/a')), await s3.uploads('undo')], ['old a', []]);
  });

  check('appends carry on across the ends of parts', async () => {
    const pieces = [100, 8 * MIB - 100, 0, 5, 8 * MIB].map((size) => randomBytes(size));
    for (const piece of pieces) await write(`${stagingOf('grown')}/new/a`, piece, 'append');
    await commit('grown', 'fail');
    await write('grown/a', 'end', 'append');
    assert.ok((await s3.get('grown/a')).equals(Buffer.concat([...pieces, Buffer.from('end')])));
    assert.deepEqual([await s3.files('grown'), await s3.uploads('grown')], [['_SUCCESS', 'a'], []]);
  });

  check('many open files overflow to disk and stay apart', async () => {
    const bodies = Array.from({ length: 11 }, () => randomBytes(7 * MIB));
    const handles = [];
    for (const index of bodies.keys()) handles.push(...(await call('create', url(`wide/${index}`), 'replace')));
    for (const [index, body] of bodies.entries()) await call('write', handles[index], body);
    for (const [index, handle] of handles.entries()) await call(index < 8 ? 'abandon' : 'close', handle);
    assert.deepEqual(await s3.files('wide'), ['10', '8', '9']);
    for (const index of [8, 9, 10]) assert.ok((await s3.get(`wide/${index}`)).equals(bodies[index]));
  });

  check('removing an output aborts the uploads that a killed run left', async () => {
    await write(`${stagingOf('killed')}/new/closed`, 'x');
    const [handle] = await call('create', url(`${stagingOf('killed')}/new/open`), 'replace');
    await call('write', handle, Buffer.alloc(8 * MIB));
    assert.equal((await s3.uploads('killed')).length, 2);
    await call('remove', url('killed'));
    assert.deepEqual([await s3.files('killed'), await s3.uploads('killed')], [[], []]);
    assert.deepEqual(await call('status', url('killed')), [null]);
    await call('abandon', handle);
  });

  check('reads survive a cut body and a stalled one, and refuse a file that has changed', async () => {
    const body = randomBytes(3 * MIB);
    await s3.put('pinned', body);
    await configure({ 'fs.s3a.connection.timeout': '1s' });
    const [handle] = await call('open', url('pinned'));
    const faults = [(reply) => reply.destroy(), () => {}];
    relay.intercept = (_, reply) => {
      const fault = faults.shift();
      if (fault) reply.writeHead(206, { 'content-length': MIB }).write('xx', () => setTimeout(fault, 50, reply));
      return fault !== undefined;
    };
    for (const at of [0, MIB, 2 * MIB + 7, 5])
      assert.ok((await read(handle, at, MIB)).equals(body.subarray(at, at + MIB)));
    await s3.put('pinned', randomBytes(3 * MIB));
    await assert.rejects(read(handle, 2 * MIB, MIB), /changed while it was being read/);
    await call('close', handle);
  });

  check("a bucket's region is learnt once", async () => {
    let redirects = 0;
    await configure({ 'fs.s3a.endpoint.region': 'eu-west-1' });
    relay.intercept = (request, reply) =>
      !request.headers.authorization.includes('/us-east-1/') &&
      ++redirects &&
      refuse(reply, 301, 'PermanentRedirect', { 'x-amz-bucket-region': 'us-east-1' });
    for (const _ of [1, 2]) assert.equal((await call('status', url('ready')))[0][0], 'ready');
    assert.equal(redirects, 1);
  });

  check('deletes carry MD5 alone, and a key that stays is reported', async () => {
    await s3.put('stuck/a', 'x');
    let checksums: string[];
    relay.intercept = (request, reply) => {
      if (!request.url.includes('?delete')) return false;
      checksums = Object.keys(request.headers).filter((name) => /md5|checksum/.test(name));
      return reply.end('<DeleteResult><Error><Key>stuck/a</Key><Code>AccessDenied</Code></Error></DeleteResult>');
    };
    await assert.rejects(call('remove', url('stuck')), /did not delete 'stuck.a' \(AccessDenied\)/);
    assert.deepEqual(checksums, ['content-md5']);
  });

  check('each failure has one line, with no key in it', async () => {
    const fails = async (properties, location, expected) => {
      await configure(properties);
      await assert.rejects(call('status', location), ({ message }) => {
        assert.match(message, expected);
        assert.doesNotMatch(message, /\n|w0rng|dummy/);
        return true;
      });
    };
    const wrong = { 'fs.s3n.awsAccessKeyId': KEYS.accessKeyId, 'fs.s3n.awsSecretAccessKey': 'w0rng' };
    await fails(wrong, url('ready'), /secret key is wrong/);
    await fails({ 'fs.s3a.bucket.data.access.key': 'w0rng', 'fs.s3a.secret.key': 'w0rng' }, url('a'), /access key/);
    await fails({ 'fs.s3a.secret.key': 'w0rng' }, url('a'), /only one of/);
    const anonymous = 'org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider';
    await fails({ 'fs.s3a.aws.credentials.provider': anonymous }, url('ready'), /permission denied/);
    await fails({}, 's3://absent/a', /no such bucket/);
    await fails({}, 's3n://id:w0rng@data/a', /bucket's name alone/);
    relay.intercept = () => true;
    await fails({ 'fs.s3a.connection.timeout': '100', 'fs.s3a.attempts.maximum': '2' }, url('a'), /does not answer/);
    const keyless = s3Host({ session: 1, cwd: s3.folder, env: { ...s3.env, AWS_ACCESS_KEY_ID: undefined } });
    await assert.rejects(ask(keyless, ['status', url('a')], AbortSignal.timeout(30_000)), /no AWS credentials/);
  });
}
