import { unlessAborted } from '../../diagnostics/abort.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { withoutValues } from '../../diagnostics/secrets.ts';
import type { FileSystem } from '../../fs/file-system.ts';
import type { Publishing } from '../definition.ts';
import { kindOf, type Row } from './cells.ts';
import type { Connection, Database } from './database.ts';
import type { JdbcUrl } from './jdbc-url.ts';
import { spooledBatches } from './spool.ts';
import { type Statement, sqlFor } from './statement.ts';

export interface Destination {
  readonly database: Database;
  readonly url: JdbcUrl;
  readonly statement: Statement;
}

function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return 'detail' in error && error.detail ? `${error.message}: ${error.detail}` : error.message;
}

async function sendRows(
  { database, statement }: Destination,
  connection: Connection,
  { folder, schema, signal, pause }: Publishing,
  files: FileSystem,
): Promise<void> {
  const send = (rows: readonly Row[]): Promise<void> => {
    const values: unknown[] = [];
    const sql = sqlFor(statement, rows.length, (row, column) => {
      const cell = rows[row][column];
      const kind = cell === null ? (schema?.[column].type.kind ?? 'bytearray') : kindOf(cell);
      return database.placeholder(kind, values.push(connection.bound(cell, column)));
    });
    return unlessAborted(connection.run(sql, values), signal);
  };
  for (const rows of spooledBatches(folder, files)) {
    if (statement.repeats) await send(rows);
    else for (const row of rows) await send([row]);
    await pause();
  }
}

/** Sends every spooled row in one transaction. */
export async function storeRows(destination: Destination, publishing: Publishing, files: FileSystem): Promise<void> {
  const { database, url, statement } = destination;
  const { signal, base } = publishing;
  const failure = (what: string, error: unknown, hint: string): PigError => {
    if (error instanceof PigError) return error;
    const reason = withoutValues(reasonOf(error), url.password ? [url.password] : []);
    return new PigError('database-error', `cannot ${what} ${database.name}: ${reason}`, { hint });
  };
  const connection = database.connection(url, base);
  try {
    await unlessAborted(connection.begin(statement), signal).catch((error) => {
      throw failure('connect to', error, "check DBStorage's URL, user and password");
    });
    await sendRows(destination, connection, publishing, files).catch(async (error) => {
      signal.throwIfAborted();
      // Where the connection is lost, the server rolls back by itself.
      const undone = (await connection.rollBack?.().catch(() => true)) ?? true;
      const hint = undone ? 'no row was stored' : "the table's engine has no transactions, so some rows remain";
      throw failure('store into', error, hint);
    });
    // Not given up on Ctrl-C, so that the outcome is known.
    await connection.commit().catch((error) => {
      throw failure('commit to', error, 'no row was stored, unless the connection was lost: then all or none were');
    });
  } finally {
    connection.close();
  }
}
