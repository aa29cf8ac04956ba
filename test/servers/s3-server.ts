import assert from 'node:assert/strict';
import { once } from 'node:events';
import { closeSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { paginateListObjectsV2, S3 } from '@aws-sdk/client-s3';
import { exitStatusOf, startChild } from '../../src/hosts/child.ts';
import { HOST, until } from './support.ts';

export const BUCKET = 'data';
export const KEYS = { accessKeyId: 'dummy-access', secretAccessKey: 'dummy-secret' };
const PREFIX = join(homedir(), '.cache/trotter-ci/seaweedfs');
const WEED = join(PREFIX, 'bin/weed');

async function listen(server) {
  await once(server.listen(0, HOST), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Stands between the product and the server. A test's `intercept` may answer a request itself, by returning true. */
async function startRelay(port: number) {
  const server = createServer(async (from, to) => {
    if (await relay.intercept?.(from, to)) return;
    const { method, url: path, headers } = from;
    const onward = request({ host: HOST, port, method, path, headers }, (reply) => {
      reply.pipe(to.writeHead(reply.statusCode, reply.headers));
    });
    from.pipe(onward).on('error', () => to.destroy());
    to.on('close', () => to.writableFinished || onward.destroy());
  });
  const relay = { server, intercept: undefined, endpoint: `http://${HOST}:${await listen(server)}` };
  return relay;
}

/** SeaweedFS on loopback, with one bucket. A new master holds writes back for its first 15 s. */
export async function startS3() {
  assert.ok(existsSync(WEED), `${WEED} is missing: run 'micromamba create -p ${PREFIX} -c conda-forge seaweedfs'`);
  const folder = mkdtempSync(join(tmpdir(), 'trotter-s3-test-'));
  const names = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const probes = names.map(() => createServer());
  const ports = await Promise.all(probes.map(listen));
  await Promise.all(probes.map((probe) => once(probe.close(), 'close')));
  const credentials = [{ accessKey: KEYS.accessKeyId, secretKey: KEYS.secretAccessKey }];
  const identities = [{ name: 'test', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }];
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));
  const args = [
    ...`server -s3 -ip=${HOST} -ip.bind=${HOST} -master.telemetry=false -s3.port.iceberg=0 -dir=.`.split(' '),
    ...'-s3.config=s3.json -master.volumeSizeLimitMB=2000 -volume.max=30 -volume.minFreeSpace=0'.split(' '),
    ...['s3', 'filer'].map((part) => `-${part}.localSocket=${folder}/${part}.sock`),
    ...names.map((name, index) => `-${name}=${ports[index]}`),
  ];
  const child = startChild({ words: [WEED, ...args], cwd: folder, env: { HOME: folder } }, 'host');
  const endpoint = `http://${HOST}:${ports[0]}`;
  const client = new S3({
    endpoint,
    region: 'us-east-1',
    credentials: KEYS,
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
  });
  const Bucket = BUCKET;
  const put = (Key, Body) => client.putObject({ Bucket, Key, Body: Buffer.from(Body) });
  await until(async () => {
    assert.equal(exitStatusOf(child), undefined, 'SeaweedFS has ended');
    await client.createBucket({ Bucket }).catch(() => {});
    return put('ready', 'x'.repeat(4096)).catch(() => false);
  }, 'SeaweedFS');
  const relay = await startRelay(ports[0]);
  return {
    folder,
    relay,
    put,
    /** No real credentials, configuration or instance metadata can be reached with these. */
    env: {
      PATH: process.env.PATH,
      HOME: folder,
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_ENDPOINT_URL: endpoint,
      AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
      AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
    },
    get: async (Key) => Buffer.from(await (await client.getObject({ Bucket, Key })).Body.transformToByteArray()),
    /** The files below a folder, by their paths in it. */
    async files(path) {
      const keys = [];
      for await (const page of paginateListObjectsV2({ client }, { Bucket, Prefix: `${path}/` })) {
        keys.push(...(page.Contents ?? []).map(({ Key }) => Key.slice(path.length + 1)));
      }
      return keys.filter((key) => key !== '' && !key.endsWith('/')).sort();
    },
    /** The keys of the incomplete uploads below a folder. */
    async uploads(path) {
      const { Uploads = [] } = await client.listMultipartUploads({ Bucket });
      return Uploads.map(({ Key }) => Key).filter((key) => key.startsWith(`${path}/`));
    },
    stop() {
      closeSync(child.lifeline);
      relay.server.close().closeAllConnections();
      client.destroy();
      for (const [index, name] of names.entries()) {
        rmSync(`/tmp/seaweedfs-${name.replace('.port.', '-')}-${ports[index]}.sock`, { force: true });
      }
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
