import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { PASSWORD } from '../formats/sql-support.ts';
import { HOST, newServer, program } from './support.ts';

const ROOT = '/usr/lib/postgresql';

interface Postgres {
  port: number;
  query: (text: string) => Promise<string[][]>;
  stop: () => Promise<void>;
}

/** A new server, with the user `pig` and the database `postgres`. */
export async function startPostgres(): Promise<Postgres> {
  const version = existsSync(ROOT) ? Math.max(...readdirSync(ROOT).map(Number)) : 'VERSION';
  const [initdb, postgres] = ['initdb', 'postgres'].map((name) =>
    program(`${ROOT}/${version}/bin/${name}`, 'postgresql'),
  );
  const server = await newServer();
  const { port } = server;
  const types = { getTypeParser: () => String };
  const client = new pg.Client({ host: HOST, port, user: 'pig', password: PASSWORD, database: 'postgres', types });
  try {
    writeFileSync(join(server.folder, 'password'), PASSWORD);
    server.prepare(initdb, ['-D', 'data', '-U', 'pig', '--pwfile=password', '-A', 'scram-sha-256', '-E', 'UTF8', '-N']);
    await server.start(postgres, ['-D', 'data', '-h', HOST, '-p', `${port}`, '-k', '', '-F'], /ready to accept/);
    await client.connect();
  } catch (error) {
    await server.stop();
    throw error;
  }
  return {
    port,
    query: async (text) => (await client.query({ text, rowMode: 'array' })).rows,
    stop: () => client.end().finally(server.stop),
  };
}
