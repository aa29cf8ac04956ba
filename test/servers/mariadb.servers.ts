import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import mysql from 'mysql2/promise';
import { LOAD_NUMBERS, PASSWORD, run } from '../formats/sql-support.ts';
import { HOST, newServer, program, testServer } from './support.ts';

const install = program('/usr/bin/mariadb-install-db', 'mariadb-server');
const mariadbd = program('/usr/sbin/mariadbd', 'mariadb-server');
const server = await newServer();
const { folder, port } = server;
let client: mysql.Connection;

async function query(sql) {
  const [rows] = await client.query({ sql, rowsAsArray: true, typeCast: (field) => field.string('utf8') });
  return rows;
}

before(async () => {
  const common = ['--no-defaults', `--datadir=${folder}/data`, '--innodb-log-file-size=8M'];
  const setup = join(folder, 'setup.sql');
  writeFileSync(
    setup,
    `CREATE DATABASE shop CHARACTER SET utf8mb4;\nGRANT ALL ON *.* TO pig@'${HOST}' IDENTIFIED BY '${PASSWORD}';\n`,
  );
  server.prepare(install, [...common, '--skip-test-db']);
  const network = [`--bind-address=${HOST}`, `--port=${port}`, `--socket=${folder}/socket`, '--skip-name-resolve'];
  await server.start(mariadbd, [...common, ...network, '--skip-ssl', `--init-file=${setup}`], /ready for connections/);
  client = await mysql.createConnection({ host: HOST, port, user: 'pig', password: PASSWORD, database: 'shop' });
});
after(async () => {
  client?.destroy();
  await server.stop();
});

const { createPlain, into, INSERT } = testServer({
  url: () => `jdbc:mysql://${HOST}:${port}/shop`,
  query,
  types: { decimal: 'DECIMAL(40, 10)', bytes: 'BLOB', time: 'DATETIME(3)' },
  hexOfB: 'hex(b)',
  time: '2020-02-03 04:05:06.789',
  upsert: 'ON DUPLICATE KEY UPDATE name = VALUES(name)',
  waiting: "SHOW GLOBAL STATUS WHERE Variable_name = 'Innodb_row_lock_current_waits' AND Value > 0",
});

test('says so when a table has no transactions to undo', async () => {
  await createPlain();
  await query('ALTER TABLE t ENGINE = MyISAM');
  const { said } = await run(LOAD_NUMBERS + into(INSERT), { files: { in: '1\ta\n1\tb\n' } });
  assert.match(said, /some rows remain/);
});
