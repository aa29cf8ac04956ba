import assert from 'node:assert/strict';
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { LOAD_NUMBERS, numbers, PASSWORD, run, testStoring, using } from '../formats/sql-support.ts';

export const HOST = '127.0.0.1';
/** The servers refuse to run as root. */
const NOBODY = 65534;
const owner = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

export function program(path, debianPackage) {
  assert.ok(existsSync(path), `${path} is missing: run 'apt-get install ${debianPackage}'`);
  return path;
}

export async function until(condition, what) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 1200, `gave up waiting for ${what}`);
    await setTimeout(50);
  }
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, HOST);
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** A server's own folder and port. */
export async function newServer() {
  const folder = mkdtempSync(join(tmpdir(), 'trotter-server-'));
  if (owner.uid) chownSync(folder, NOBODY, NOBODY);
  const port = await freePort();
  const options = { ...owner, cwd: folder, env: { PATH: '/usr/sbin:/usr/bin:/bin' } };
  let child: ChildProcess | undefined;
  let closed: Promise<unknown> | undefined;
  return {
    folder,
    port,
    prepare: (path, args) => execFileSync(path, args, { ...options, stdio: 'pipe' }),
    /** Starts the server, and waits until its log says that it listens. */
    async start(path, args, ready) {
      let log = '';
      child = spawn(path, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
      closed = once(child, 'close');
      child.stderr.on('data', (text) => {
        log += text;
      });
      await until(() => ready.test(log) || child.exitCode !== null, path);
      assert.equal(child.exitCode, null, log);
    },
    async stop() {
      child?.kill('SIGQUIT');
      await closed;
      rmSync(folder, { recursive: true });
    },
  };
}

/** What every database must do, and what a server must do besides. */
export function testServer(database) {
  const shared = testStoring(database);
  const { createPlain, into, INSERT } = shared;
  const { query } = database;
  const files = { in: numbers(2000) };

  test('a wrong password is refused, and is not shown', async () => {
    const script = `${LOAD_NUMBERS}\nSTORE a INTO 'x' USING DBStorage('d', '$url', 'w0rng', 'w0rng', '${INSERT}');`;
    const { said } = await run(script, { files, args: ['-p', `url=${database.url()}`] });
    assert.match(said, /cannot connect.*(authentication failed|Access denied)/);
    assert.doesNotMatch(said.split('\n')[0], /w0rng/);
  });

  test('does not fall back to plain text where TLS is required', async () => {
    const options = ['d', `${database.url()}?sslmode=require`, 'pig', PASSWORD, INSERT];
    const { said } = await run(`${LOAD_NUMBERS} STORE a INTO 'x' ${using(...options)};`, { files });
    assert.match(said, /cannot connect.*does not support/);
  });

  test('fields with no type take the types of their columns', async () => {
    await createPlain();
    await shared.succeeds(`a = LOAD 'in'; ${into(INSERT)}`, { files: { in: '1234\té\\N\n' } });
    assert.deepEqual(await query('SELECT * FROM t'), [['1234', 'é\\N']]);
  });

  test('Ctrl-C ends a STORE that waits on a lock, and stores nothing', async () => {
    await createPlain();
    await query('BEGIN');
    await query("INSERT INTO t VALUES (1700, 'held')");
    const controller = new AbortController();
    const running = run(LOAD_NUMBERS + into(INSERT), { files, signal: controller.signal });
    await until(async () => (await query(database.waiting)).length > 0, 'the STORE to block');
    controller.abort();
    const { status, left } = await running;
    await query('ROLLBACK');
    assert.deepEqual([status, left], [130, []]);
    assert.deepEqual(await query('SELECT COUNT(*) FROM t'), [['0']]);
  });

  return shared;
}
