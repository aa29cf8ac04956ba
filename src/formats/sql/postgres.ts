import { isUtf8 } from 'node:buffer';
import type { Client } from 'pg';
import { bytesOf, type Kind, localTimeOf } from './cells.ts';
import { CONNECT_MILLISECONDS, type Connection, type Database, loadDriver } from './database.ts';
import type { JdbcUrl } from './jdbc-url.ts';
import { type Statement, sqlFor } from './statement.ts';
import { connectWithTls, type Tls } from './tls.ts';

/** The types that JDBC binds. The other kinds take the type of their column. */
const CASTS: Partial<Record<Kind, string>> = {
  boolean: '::bool',
  int: '::int4',
  long: '::int8',
  float: '::float4',
  double: '::float8',
  biginteger: '::numeric',
  bigdecimal: '::numeric',
};

/** Which placeholders the server reads as `bytea`. */
async function binaryColumns(client: Client, statement: Statement): Promise<boolean[]> {
  try {
    await client.query(`PREPARE trotter AS ${sqlFor(statement, 1, (_, column) => ` $${column + 1} `)}`);
    const { rows } = await client.query<{ types: string[] }>(
      "SELECT parameter_types::text[] AS types FROM pg_prepared_statements WHERE name = 'trotter'",
    );
    await client.query('DEALLOCATE trotter');
    return rows[0].types.map((type) => type === 'bytea');
  } catch {
    // Not every statement can be prepared without types. A real fault comes up again when it runs.
    return [];
  }
}

const driver = (): typeof import('pg') => loadDriver('pg', postgres.name);

function connection(url: JdbcUrl, base: string): Connection {
  const { host, port = 5432, database, user, password, settings } = url;
  let client: Client;
  let binary: boolean[] = [];
  const close = (): void => void client?.connection.stream.destroy();
  const connect = async (tls?: Tls): Promise<void> => {
    close();
    const ssl = tls?.verifyIdentity === false ? { ...tls, checkServerIdentity: () => undefined } : (tls ?? false);
    const connectionTimeoutMillis = CONNECT_MILLISECONDS;
    client = new (driver().Client)({ host, port, database, user, password, ssl, connectionTimeoutMillis });
    // A lost connection also fails the query in hand, or the next one.
    client.on('error', () => undefined);
    await client.connect();
  };
  return {
    begin: async (statement) => {
      await connectWithTls(url, base, connect);
      const schema = settings.get('currentschema');
      if (schema) await client.query("SELECT set_config('search_path', $1, false)", [schema]);
      binary = await binaryColumns(client, statement);
      await client.query('BEGIN');
    },
    bound: (cell, column) => {
      if (cell === null || typeof cell !== 'object') return cell;
      const [kind, text] = cell;
      if (kind === 'datetime') return localTimeOf(text);
      if (kind !== 'bytearray') return text;
      const bytes = bytesOf(text);
      if (binary[column]) return bytes;
      if (isUtf8(bytes)) return bytes.toString();
      throw new Error(`field $${column} is not UTF-8, and its column is not bytea`);
    },
    run: async (sql, values) => void (await client.query(sql, values)),
    commit: async () => {
      await client.query('COMMIT');
      await client.end();
    },
    close,
  };
}

export const postgres: Database = {
  name: 'PostgreSQL',
  syntax: {
    quoted: /e'(?:[^'\\]|\\[\s\S]|'')*'?|'[^']*'?|"[^"]*"?|(?<tag>\$(?:[a-z_]\w*)?\$)[\s\S]*?(?:\k<tag>|$)/,
    comment: /--.*|\/\*/,
    harmlessEnding: /^on\s+conflict\b.*\bdo\s+nothing$/is,
    isPostgres: true,
  },
  placeholder: (kind, position) => (CASTS[kind] ? `($${position}${CASTS[kind]})` : ` $${position} `),
  driver,
  connection,
};
