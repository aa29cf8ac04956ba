import type { Connection as Client, ExecuteValues, ResultSetHeader } from 'mysql2';
import { bytesOf, localTimeOf } from './cells.ts';
import { CONNECT_MILLISECONDS, type Connection, type Database, loadDriver } from './database.ts';
import type { JdbcUrl } from './jdbc-url.ts';
import { connectWithTls, type Tls } from './tls.ts';

/** Each size of batch is a statement of its own on the server. */
const KEPT_STATEMENTS = 16;
/** As the JDBC drivers do, so that a value that does not fit is an error and is never cut. */
const BE_STRICT = "SET sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_TRANS_TABLES')";

const driver = (): typeof import('mysql2') => loadDriver('mysql2', mysql.name);

function connection(url: JdbcUrl, base: string): Connection {
  const { host, port = 3306, database, user, password } = url;
  let client: Client;
  const close = (): void => client?.destroy();
  const connect = async (ssl?: Tls): Promise<void> => {
    close();
    const limits = { connectTimeout: CONNECT_MILLISECONDS, maxPreparedStatements: KEPT_STATEMENTS };
    client = driver().createConnection({ host, port, database, user, password, ssl, charset: 'utf8mb4', ...limits });
    // A lost connection also fails the query in hand, or the next one.
    client.on('error', () => undefined);
    await client.promise().connect();
  };
  return {
    begin: async () => {
      await connectWithTls(url, base, connect);
      if (url.settings.get('jdbccomplianttruncation') !== 'false') await client.promise().query(BE_STRICT);
      await client.promise().beginTransaction();
    },
    bound: (cell) => {
      if (cell === null || typeof cell !== 'object') return cell;
      const [kind, text] = cell;
      if (kind === 'bytearray') return bytesOf(text);
      if (kind === 'datetime') return localTimeOf(text).replace(/T([\d:.]+).*/, ' $1');
      if (kind !== 'float' && kind !== 'double') return text;
      if (Number.isFinite(Number(text))) return Number(text);
      throw new Error(`it has no value for ${text}`);
    },
    run: async (sql, values) => void (await client.promise().execute(sql, values as ExecuteValues)),
    commit: async () => {
      await client.promise().commit();
      await client.promise().end();
    },
    rollBack: async () => (await client.promise().query<ResultSetHeader>('ROLLBACK'))[0].warningStatus === 0,
    close,
  };
}

export const mysql: Database = {
  name: 'MySQL or MariaDB',
  syntax: {
    quoted: /'(?:[^'\\]|\\[\s\S])*'?|"(?:[^"\\]|\\[\s\S])*"?|`[^`]*`?/,
    comment: /(?:--(?=\s|$)|#).*|\/\*[\s\S]*?(?:\*\/|$)/,
    harmlessEnding: /^on\s+duplicate\s+key\s+update\b/i,
  },
  // The driver binds numbers as doubles, so a long goes as text, which arithmetic would also read as a double.
  placeholder: (kind) => (kind === 'long' ? ' CAST(? AS SIGNED)' : '?'),
  driver,
  connection,
};
