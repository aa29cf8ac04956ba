import { PigError } from '../../diagnostics/diagnostic.ts';
import type { FormatDefinition } from '../definition.ts';
import { refuseNested } from './cells.ts';
import type { Database } from './database.ts';
import { parseJdbcUrl, subprotocolOf } from './jdbc-url.ts';
import { mysql } from './mysql.ts';
import { postgres } from './postgres.ts';
import { checkWidth, spoolWriter } from './spool.ts';
import { sqlite } from './sqlite.ts';
import { parseStatement } from './statement.ts';
import { type Destination, storeRows } from './transaction.ts';

const DATABASES: ReadonlyMap<string | undefined, Database> = new Map([
  ['postgresql', postgres],
  ['mysql', mysql],
  ['mariadb', mysql],
  ['sqlite', sqlite],
]);

/** The URL alone picks the database, and the size of a batch is chosen from the rows. */
function destinationOf(options: readonly string[]): Destination {
  if (![3, 5, 6].includes(options.length)) {
    throw new PigError('bad-argument', `DBStorage takes 3, 5 or 6 arguments, not ${options.length}`, {
      hint: 'write DBStorage(driver, url, sql) or DBStorage(driver, url, user, password, sql[, batchSize])',
    });
  }
  const [, address, ...rest] = options;
  const [user, password, sql, batchSize] = rest.length === 1 ? [undefined, undefined, rest[0]] : rest;
  if (batchSize !== undefined && !/^[-+]?\d+$/.test(batchSize)) {
    throw new PigError('bad-argument', "DBStorage's sixth argument, the batch size, must be a whole number");
  }
  const subprotocol = subprotocolOf(address);
  const database = DATABASES.get(subprotocol);
  if (database === undefined) {
    const fault = subprotocol
      ? `does not support jdbc:${subprotocol}: URLs`
      : 'needs a JDBC URL as its second argument';
    throw new PigError('bad-argument', `DBStorage ${fault}`, {
      hint: `the URL may start with ${[...DATABASES.keys()].map((name) => `jdbc:${name}:`).join(', ')}`,
    });
  }
  const url = parseJdbcUrl(address);
  return {
    database,
    url: { ...url, user: user || url.user, password: password || url.password },
    statement: parseStatement(sql ?? '', database.syntax),
  };
}

export const dbStorage: FormatDefinition = {
  storer: (options) => {
    const destination = destinationOf(options);
    const width = destination.statement.pieces.length - 1;
    return {
      kind: 'tuples',
      followsSchema: true,
      check: (schema) => {
        for (const { type } of schema ?? []) refuseNested(type.kind);
        if (schema) checkWidth(schema.length, width);
        // A missing driver is found before the job runs, and not after it.
        destination.database.driver();
      },
      open: (part, files) => spoolWriter(part, files, width),
      publish: (publishing, files) => storeRows(destination, publishing, files),
    };
  },
};
