import assert from 'node:assert/strict';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import pg from 'pg';
import { PASSWORD } from '../formats/sql-support.ts';
import { HOST, newServer, program, testServer } from './support.ts';

const ROOT = '/usr/lib/postgresql';
const version = existsSync(ROOT) ? Math.max(...readdirSync(ROOT).map(Number)) : 'VERSION';
const [initdb, postgres] = ['initdb', 'postgres'].map((name) =>
  program(`${ROOT}/${version}/bin/${name}`, 'postgresql'),
);
const server = await newServer();
const { port } = server;
const types = { getTypeParser: () => String };
const client = new pg.Client({ host: HOST, port, user: 'pig', password: PASSWORD, database: 'postgres', types });
const query = async (text) => (await client.query({ text, rowMode: 'array' })).rows;

before(async () => {
  writeFileSync(join(server.folder, 'password'), PASSWORD);
  server.prepare(initdb, ['-D', 'data', '-U', 'pig', '--pwfile=password', '-A', 'scram-sha-256', '-E', 'UTF8', '-N']);
  await server.start(postgres, ['-D', 'data', '-h', HOST, '-p', `${port}`, '-k', '', '-F'], /ready to accept/);
  await client.connect();
});
after(() => client.end().finally(server.stop));

const { create, into, succeeds } = testServer({
  url: () => `jdbc:postgresql://${HOST}:${port}/postgres`,
  query,
  types: { decimal: 'NUMERIC', bytes: 'BYTEA', time: 'TIMESTAMP' },
  hexOfB: "upper(encode(b, 'hex'))",
  time: '2020-02-03 04:05:06.789',
  upsert: 'ON CONFLICT (id) DO UPDATE SET name = excluded.name',
  waiting: 'SELECT 1 FROM pg_locks WHERE NOT granted',
});

test('a double is assigned to an integer column, as through JDBC', async () => {
  await create('n INTEGER');
  await succeeds(`a = LOAD 'in' AS (x: double); ${into('INSERT INTO t VALUES (?)')}`, { files: { in: '2.75\n' } });
  assert.deepEqual(await query('SELECT * FROM t'), [['3']]);
});
