import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { load } from '../built.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { Secrets } from '../diagnostics/secrets.ts';
import { connectedNow } from '../fs/connections.ts';
import { checkRemovable } from '../fs/guard.ts';
import { exists } from '../fs/operations.ts';
import { localPath, resolvePath } from '../fs/paths.ts';
import { isRemote } from '../fs/urls.ts';
import { type Env, homeFolder } from '../hosts/machine.ts';
import { withCallSite } from '../syntax/macro-calls.ts';
import type { Listener } from './events.ts';
import { Remotes } from './remotes.ts';

export interface Surroundings {
  /** Absolute. */
  readonly cwd: string;
  readonly env: Env;
  readonly properties?: ReadonlyMap<string, string>;
  readonly listener: Listener;
  readonly secrets?: Secrets;
  /** Whether bare paths of data lead to `fs.defaultFS`. */
  readonly usesDefaultFs?: boolean;
}

/** The state that a script's commands share: folders, properties, and where results go. */
export class Workspace {
  /** Where the run started. Child processes run here. */
  readonly start: string;
  readonly home: string;
  readonly env: Surroundings['env'];
  readonly properties: Map<string, string>;
  readonly report: Listener;
  readonly secrets: Secrets;
  readonly remotes: Remotes;
  private readonly usesDefaultFs: boolean;
  private entered: string | undefined;

  constructor({ cwd, env, properties, listener, secrets = new Secrets(), usesDefaultFs = false }: Surroundings) {
    this.start = cwd;
    this.home = localPath(homeFolder(env), cwd);
    this.env = env;
    this.properties = new Map(properties);
    this.report = listener;
    this.secrets = secrets;
    this.remotes = new Remotes({ cwd, env, properties: this.properties });
    this.usesDefaultFs = usesDefaultFs;
  }

  /** Where bare paths of data start. `folderOf` makes a path of it. */
  get folder(): string {
    return this.entered ?? this.remoteHome ?? this.start;
  }

  set folder(path: string) {
    this.entered = path;
  }

  get remoteHome(): string | undefined {
    return this.usesDefaultFs ? this.remotes.home() : undefined;
  }

  /** Where bare paths of this machine start, such as those of scripts. */
  get localFolder(): string {
    return this.entered === undefined || isRemote(this.entered) ? this.start : this.entered;
  }

  path(location: string, base = this.folder): string {
    return connectedNow(this.remotes, () => resolvePath(location, base));
  }

  /** A path to stage rows beside. The working folder comes first, since the temporary one may be held in memory. */
  scratchPath(): string {
    try {
      accessSync(this.localFolder, constants.W_OK);
      return join(this.localFolder, 'rows');
    } catch {
      return join(load<typeof import('node:os')>('node:os').tmpdir(), 'rows');
    }
  }

  /** Finds a script or a jar in the working folder, or else where the run started. */
  find(location: string): string | undefined {
    const paths = new Set([this.localFolder, this.start].map((base) => this.path(location, base)));
    return connectedNow(this.remotes, () => [...paths].find(exists));
  }

  flag(property: string, byDefault: boolean): boolean {
    const value = this.properties.get(property);
    return value === undefined ? byDefault : value.toLowerCase() === 'true';
  }

  checkRemovable(path: string): void {
    checkRemovable(path, { home: this.home, working: [this.start, this.folder, this.remoteHome ?? []].flat() });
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
