import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { load } from '../built.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { Secrets } from '../diagnostics/secrets.ts';
import { checkRemovable } from '../fs/guard.ts';
import { exists } from '../fs/operations.ts';
import { localPath } from '../fs/paths.ts';
import { withCallSite } from '../syntax/macro-calls.ts';
import type { Listener } from './events.ts';

export interface Surroundings {
  /** Absolute. */
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly properties?: ReadonlyMap<string, string>;
  readonly listener: Listener;
  readonly secrets?: Secrets;
}

/** The state that a script's commands share: folders, properties, and where results go. */
export class Workspace {
  /** Where the run started. Child processes run here. */
  readonly start: string;
  /** Where `cd` has led. */
  folder: string;
  readonly home: string;
  readonly env: Surroundings['env'];
  readonly properties: Map<string, string>;
  readonly report: Listener;
  readonly secrets: Secrets;

  constructor({ cwd, env, properties, listener, secrets = new Secrets() }: Surroundings) {
    this.start = cwd;
    this.folder = cwd;
    this.home = localPath(env.HOME || load<typeof import('node:os')>('node:os').homedir(), cwd);
    this.env = env;
    this.properties = new Map(properties);
    this.report = listener;
    this.secrets = secrets;
  }

  path(location: string): string {
    return localPath(location, this.folder);
  }

  /** A path to stage rows beside. The working folder comes first, since the temporary one may be held in memory. */
  scratchPath(): string {
    try {
      accessSync(this.folder, constants.W_OK);
      return join(this.folder, 'rows');
    } catch {
      return join(load<typeof import('node:os')>('node:os').tmpdir(), 'rows');
    }
  }

  /** Finds a script or a jar in the working folder, or else where the run started. */
  find(location: string): string | undefined {
    return [this.path(location), localPath(location, this.start)].find(exists);
  }

  flag(property: string, byDefault: boolean): boolean {
    const value = this.properties.get(property);
    return value === undefined ? byDefault : value.toLowerCase() === 'true';
  }

  checkRemovable(path: string): void {
    checkRemovable(path, { home: this.home, working: [this.start, this.folder] });
  }

  async tell(diagnostics: readonly Diagnostic[]): Promise<void> {
    for (const diagnostic of diagnostics)
      await this.report({ kind: 'diagnostic', diagnostic: this.secrets.redact(withCallSite(diagnostic)) });
  }

  async print(...lines: readonly string[]): Promise<void> {
    for (const text of lines) await this.report({ kind: 'line', text });
  }
}

/** Lets a pending signal handler run, then throws if the run was cancelled. */
export async function pause(signal: AbortSignal): Promise<void> {
  // Signals are read between two rounds of immediates, and the first may belong to the current round.
  await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
  signal.throwIfAborted();
}
