import { catalogWith } from '../catalog.ts';
import { PigError } from '../diagnostics/diagnostic.ts';
import type { Source } from '../diagnostics/span.ts';
import { connected } from '../fs/connections.ts';
import type { FunctionDefinition } from '../functions/definition.ts';
import type { Catalog } from '../plan/catalog.ts';
import type { Output } from '../plan/nodes.ts';
import type { ParameterOptions } from '../syntax/ast.ts';
import { parseScript, ScriptReader } from '../syntax/script.ts';
import { Registry } from '../udf/registry.ts';
import { registerStartingJars } from './commands/register.ts';
import { useDefaultZone } from './commands/settings.ts';
import { Executor } from './executor.ts';
import { ScriptFailure } from './failure.ts';
import type { JobOutput, JobResult, Resources } from './job-types.ts';
import { newScope, type Scope, ScriptRun, type Shared } from './script-run.ts';
import { bootupScript, scriptHost } from './scripts.ts';
import type { Workspace } from './workspace.ts';

const DEFINITIONS = ['assign', 'split', 'assert', 'defineFunction', 'defineCommand', 'set', 'register'];

export interface SessionOptions extends Partial<ParameterOptions> {
  readonly resources?: Resources;
  /** Check names and types only: read no data, change no file and print no result. */
  readonly checkOnly?: boolean;
  /** A statement with a mistake fails at once, and leaves its alias as it was. */
  readonly interactive?: boolean;
  /** Whether the user's `.pigbootup` runs first. The default is yes. */
  readonly bootup?: boolean;
}

/** Runs scripts statement by statement. Aliases, macros, parameters and properties last from one to the next. */
export class Session {
  private readonly shared: Shared;
  private readonly scope: Scope;
  private readonly checkOnly: boolean;
  private needsBootup: boolean;
  private hasStarted = false;

  /** Throws a `PigError` for a bad parameter. */
  constructor(workspace: Workspace, options: SessionOptions = {}) {
    const { params, paramFiles, resources = {} } = options;
    const importPath = workspace.properties.get('pig.import.search.path');
    for (const param of params ?? []) workspace.secrets.note(param);
    const registry = new Registry({ cwd: workspace.start, env: workspace.env, properties: workspace.properties });
    this.shared = {
      workspace,
      registry,
      reader: new ScriptReader(scriptHost(workspace), { params, paramFiles, importPath }),
      executor: new Executor(workspace, resources, registry),
      catalog: catalogWith(registry, !options.checkOnly),
      kinds: new Set(),
    };
    this.scope = newScope(this.shared);
    this.scope.binder.isEager = options.interactive ?? false;
    this.checkOnly = options.checkOnly ?? false;
    this.needsBootup = options.bootup ?? true;
  }

  /** How many STOREs have succeeded and failed. One that fails while it runs does not stop the script. */
  get tally(): Readonly<Executor['tally']> {
    return this.shared.executor.tally;
  }

  /** Whether the scripts have defined relations, and asked for nothing. */
  get onlyDefined(): boolean {
    const { kinds } = this.shared;
    return kinds.has('assign') && [...kinds].every((kind) => kind === 'quit' || DEFINITIONS.includes(kind));
  }

  get catalog(): Catalog {
    return this.shared.catalog;
  }

  get hasQuit(): boolean {
    return this.shared.kinds.has('quit');
  }

  /** Runs a script and its STOREs. Throws a `ScriptFailure`, or the signal's reason. */
  run(source: Source, signal: AbortSignal): Promise<void> {
    return this.connected(() => this.runSource(source, signal));
  }

  private connected<Result>(action: () => Promise<Result>): Promise<Result> {
    return connected(this.shared.workspace.remotes, action);
  }

  private async runSource(source: Source, signal: AbortSignal): Promise<void> {
    const { workspace, reader, registry } = this.shared;
    registry.signal = signal;
    workspace.secrets.note(source.text);
    const bootup = this.needsBootup ? bootupScript(workspace) : undefined;
    this.needsBootup = false;
    if (!this.hasStarted) await registerStartingJars(workspace, registry);
    this.hasStarted = true;
    useDefaultZone(workspace);
    const scripts = (bootup ? [bootup, source] : [source]).map((text) => reader.read(text));
    await new ScriptRun(this.shared, this.scope, signal, this.checkOnly).toEnd(scripts);
  }

  dryRun(source: Source): ReturnType<ScriptReader['dryRun']> {
    return this.shared.reader.dryRun(source);
  }

  /** Whether the text stops inside a statement. */
  isIncomplete(text: string): boolean {
    return this.shared.reader.isIncomplete(text);
  }

  aliases(): string[] {
    return this.scope.binder.aliases();
  }

  fieldsOf(alias: string): string[] {
    const schema = this.scope.binder.steps.findLast((step) => step.alias === alias)?.output.schema;
    return schema?.flatMap(({ name }) => name ?? []) ?? [];
  }

  /** The functions that scripts and the host have added. */
  functionNames(): string[] {
    return [...this.scope.binder.definedNames(), ...this.shared.registry.names()];
  }

  /** A stage that calls the function runs on this thread, since a closure cannot reach another. */
  define(name: string, definition: FunctionDefinition): void {
    this.shared.registry.addClosure(name, definition);
  }

  /** From now on, any assignment to the alias is bound as this one instead. */
  replace(alias: string, statement: Source): void {
    const [parsed] = parseScript(statement, scriptHost(this.shared.workspace));
    if (parsed?.kind !== 'assign') throw new Error('a replacement must be an assignment');
    this.scope.binder.replace(alias, parsed.operator);
  }

  /** What a DUMP of the alias would run. Throws a `ScriptFailure`. */
  async output(alias: string): Promise<Output> {
    const { binder } = this.scope;
    const span = { source: { name: 'alias', text: alias }, start: 0, end: alias.length };
    try {
      return await this.connected(() =>
        binder.dump({ kind: 'alias', name: alias, span }, span, this.shared.workspace.folder),
      );
    } catch (error) {
      if (!(error instanceof PigError)) throw error;
      const errors = binder.takeErrors().map((one) => (one.span === span ? { ...one, span: undefined } : one));
      throw new ScriptFailure('script', errors);
    }
  }

  /** Runs one job, and commits nothing. */
  runOutputs(outputs: readonly JobOutput[], signal: AbortSignal): Promise<JobResult> {
    return this.connected(() => this.shared.executor.run(outputs, this.scope.binder.steps, signal));
  }

  /** Lets the threads go until the next job, so that they do not keep the process alive. */
  idle(): Promise<void> {
    return this.shared.executor.close();
  }

  async close(): Promise<void> {
    await this.shared.executor.close();
    this.shared.registry.close();
    this.shared.workspace.remotes.close();
  }
}
