import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startPostgres } from './postgres-server.ts';
import { HOST, testServer } from './support.ts';

const { port, query, stop } = await startPostgres();
after(stop);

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
