import { load } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Cell, Kind } from './cells.ts';
import type { JdbcUrl } from './jdbc-url.ts';
import type { Statement, Syntax } from './statement.ts';

export const CONNECT_MILLISECONDS = 30_000;

/** One kind of database. */
export interface Database {
  readonly name: string;
  readonly syntax: Syntax;
  /** Loads its npm package. */
  driver(): unknown;
  /** The placeholder for a value of this kind. `position` counts from 1. */
  placeholder(kind: Kind, position: number): string;
  /** Connects nothing yet. Paths in the URL start at `base`. */
  connection(url: JdbcUrl, base: string): Connection;
}

export interface Connection {
  /** Connects, and starts a transaction. */
  begin(statement: Statement): Promise<void>;
  /** What the driver is given for a cell. */
  bound(cell: Cell, column: number): unknown;
  run(sql: string, values: unknown[]): Promise<void>;
  commit(): Promise<void>;
  /** Gives false if some change could not be undone. */
  rollBack?(): Promise<boolean>;
  /** May be called at any moment, and abandons what is not committed. */
  close(): void;
}

export function loadDriver<Driver>(name: string, database: string): Driver {
  try {
    return load<Driver>(name);
  } catch (error) {
    const [reason] = String(error instanceof Error ? error.message : error).split('\n');
    const state = reason.includes(`'${name}'`) ? 'is not installed' : `cannot be loaded: ${reason}`;
    throw new PigError('missing-driver', `storing into ${database} needs the package '${name}', which ${state}`, {
      hint: `run 'npm install ${name}' where Trotter is installed, with -g if Trotter is global`,
    });
  }
}
