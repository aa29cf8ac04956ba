import { resolve } from 'node:path';
import type Driver from 'libsql';
import { exists } from '../../fs/operations.ts';
import { bytesOf, type Cell } from './cells.ts';
import { type Connection, type Database, loadDriver } from './database.ts';
import type { JdbcUrl } from './jdbc-url.ts';

/** The JDBC driver's default. */
const BUSY_MILLISECONDS = 3000;

/** The driver binds every number as a REAL, and a bigint as an INTEGER. */
function bound(cell: Cell): unknown {
  if (cell === null || typeof cell === 'string') return cell;
  if (typeof cell !== 'object') return BigInt(cell);
  const [kind, text] = cell;
  if (kind === 'long' || kind === 'datetime') return BigInt(text);
  if (kind === 'float') return Math.fround(Number(text));
  if (kind === 'double') return Number(text);
  return kind === 'bytearray' ? bytesOf(text) : text;
}

const driver = (): typeof Driver => loadDriver('libsql', sqlite.name);

function connection({ database, settings }: JdbcUrl, base: string): Connection {
  const Client = driver();
  let client: Driver.Database;
  let last: { sql: string; prepared: Driver.Statement; givesRows: boolean } | undefined;
  return {
    begin: async () => {
      const path = resolve(base, database);
      // Opening it would leave an empty file behind, with no table to store into.
      if (database === '' || !exists(path)) throw new Error(`the file '${database}' does not exist`);
      client = new Client(path);
      const patience = Number.parseInt(settings.get('busy_timeout') ?? '', 10);
      const checksKeys = /^(true|on|yes|1)$/i.test(settings.get('foreign_keys') ?? '');
      client.exec(`PRAGMA busy_timeout = ${Number.isNaN(patience) ? BUSY_MILLISECONDS : patience}`);
      client.exec(`PRAGMA foreign_keys = ${checksKeys}`);
      client.exec('BEGIN IMMEDIATE');
    },
    bound,
    run: async (sql, values) => {
      if (last?.sql !== sql) {
        const prepared = client.prepare(sql);
        last = { sql, prepared, givesRows: prepared.columns().length > 0 };
      }
      // Rows of a RETURNING clause that are left unread would block the commit.
      if (last.givesRows) last.prepared.all(values);
      else last.prepared.run(values);
    },
    commit: async () => void client.exec('COMMIT'),
    close: () => {
      if (client === undefined) return;
      // The file stays open, and locked, for as long as a statement is not collected.
      if (client.inTransaction) client.exec('ROLLBACK');
      client.close();
    },
  };
}

export const sqlite: Database = {
  name: 'SQLite',
  syntax: {
    quoted: /'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?/,
    comment: /--.*|\/\*[\s\S]*?(?:\*\/|$)/,
    harmlessEnding: /^on\s+conflict\b/i,
  },
  placeholder: () => '?',
  driver,
  connection,
};
