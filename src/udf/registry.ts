import type { LoadStatement, Storing } from '../formats/definition.ts';
import type { FunctionDefinition } from '../functions/definition.ts';
import { closeHosts, takeHostLogs } from '../hosts/pool.ts';
import type { Call, FormatUse, LoaderSignature, Origin, Signature } from '../values/signature.ts';
import { type ClosureOrigin, closureFunction, dropClosure, keepClosure } from './closures.ts';
import { listenToModules } from './javascript/containment.ts';
import type { Setting } from './setting.ts';

export type StoreStatement = Pick<Storing, 'schema' | 'location' | 'base'>;

/** A function, a loader or a storer of the user's. The `origin` in each answer leads a task to it. */
export interface UserEntry {
  signature?(call: Call, setting: Setting): Promise<Signature>;
  loader?(format: FormatUse, statement: LoadStatement, setting: Setting): Promise<LoaderSignature>;
  /** Checks the rows' schema, and gives what leads a task to the storer. */
  storer?(format: FormatUse, statement: StoreStatement, setting: Setting): Promise<Origin>;
}

let lastSession = 0;

/** The users' code that one session knows. */
export class Registry implements Setting {
  readonly session = ++lastSession;
  readonly cwd: string;
  readonly env: Setting['env'];
  readonly properties: Setting['properties'];
  readonly jars: string[] = [];
  /** That of the script that is running. */
  signal = new AbortController().signal;
  private readonly entries = new Map<string, UserEntry>();
  /** A plan may still call one whose name has been given to another. */
  private readonly closures: ClosureOrigin[] = [];
  private readonly closers: (() => void)[] = [];

  constructor({ cwd, env, properties }: Pick<Setting, 'cwd' | 'env' | 'properties'>) {
    this.cwd = cwd;
    this.env = env;
    this.properties = properties;
  }

  add(name: string, entry: UserEntry): void {
    this.entries.set(name, entry);
  }

  addClosure(name: string, definition: FunctionDefinition): void {
    const origin = keepClosure(definition);
    this.closures.push(origin);
    this.add(name, closureFunction(origin));
  }

  find(name: string): UserEntry | undefined {
    return this.entries.get(name);
  }

  names(): string[] {
    return [...this.entries.keys()];
  }

  /** What users' code has printed in its hosts since the last call. */
  takeLogs(): string {
    return takeHostLogs(this.session);
  }

  atClose(action: () => void): void {
    this.closers.push(action);
  }

  close(): void {
    for (const origin of this.closures.splice(0)) dropClosure(origin);
    listenToModules(this.session, undefined);
    closeHosts(this.session);
    for (const action of this.closers.splice(0)) action();
  }
}
