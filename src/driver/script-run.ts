import { type Diagnostic, PigError } from '../diagnostics/diagnostic.ts';
import type { Span } from '../diagnostics/span.ts';
import { Binder } from '../plan/bind/binder.ts';
import type { Catalog } from '../plan/catalog.ts';
import type { Output } from '../plan/nodes.ts';
import type { Command, Statement } from '../syntax/ast.ts';
import type { Script, ScriptReader } from '../syntax/script.ts';
import type { Registry } from '../udf/registry.ts';
import { runCommand } from './commands/index.ts';
import { runRegister } from './commands/register.ts';
import { runSet } from './commands/settings.ts';
import type { Executor } from './executor.ts';
import { explain } from './explain/index.ts';
import { failingAs, ScriptFailure } from './failure.ts';
import { illustrate } from './illustrate/index.ts';
import { readScript } from './scripts.ts';
import { pause, type Workspace } from './workspace.ts';

const MAX_CALL_DEPTH = 64;

/** What a script can name. `exec` starts a new one, and `run` shares its caller's. */
export interface Scope {
  readonly binder: Binder;
  readonly history: Span[];
}

/** What all the scripts of a session share. */
export interface Shared {
  readonly workspace: Workspace;
  readonly reader: ScriptReader;
  readonly executor: Executor;
  readonly catalog: Catalog;
  readonly registry: Registry;
  /** The kinds of statement that have been met. */
  readonly kinds: Set<Statement['kind']>;
}

export function newScope({ catalog, workspace }: Pick<Shared, 'catalog' | 'workspace'>): Scope {
  return { binder: new Binder(catalog, workspace.properties), history: [] };
}

/** By file, in the order that the files were met, and then by place. Each is given once. */
function inReadingOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const files = [...new Set(diagnostics.map(({ span }) => span?.source.name))];
  const fileOf = ({ span }: Diagnostic): number => files.indexOf(span?.source.name);
  const distinct = new Map(diagnostics.map((one) => [`${fileOf(one)} ${one.span?.start} ${one.message}`, one]));
  return [...distinct.values()].sort((a, b) => fileOf(a) - fileOf(b) || (a.span?.start ?? 0) - (b.span?.start ?? 0));
}

/** One script on its way through a session. After its first mistake it only checks, to find all the others. */
export class ScriptRun {
  /** The STOREs and DUMPs that were checked and not run. */
  private readonly checked: Output[] = [];
  private readonly shared: Shared;
  private readonly scope: Scope;
  private readonly signal: AbortSignal;
  private readonly errors: Diagnostic[] = [];
  /** Those of scripts that could not be registered. */
  private readonly lostNamespaces: string[] = [];
  private checkOnly: boolean;
  private depth: number;

  constructor(shared: Shared, scope: Scope, signal: AbortSignal, checkOnly: boolean, depth = 0) {
    this.shared = shared;
    this.scope = scope;
    this.signal = signal;
    this.checkOnly = checkOnly;
    this.depth = depth;
  }

  /** Runs the scripts as one, and then their STOREs. Throws a `ScriptFailure`, or the signal's reason. */
  async toEnd(scripts: readonly Script[]): Promise<void> {
    const { executor, workspace } = this.shared;
    const { binder } = this.scope;
    const runsStores = !this.checkOnly;
    try {
      await this.runStatements(scripts);
      if (this.errors.length > 0) {
        const errors = [...this.errors, ...binder.takeErrors()].filter((error) => !this.isEcho(error));
        throw new ScriptFailure('script', inReadingOrder(errors));
      }
      if (runsStores) await executor.flush(this.signal);
    } finally {
      if (runsStores) executor.discardPending();
      await workspace.tell(binder.takeUnusedErrors().filter((error) => !this.isEcho(error)));
    }
  }

  /** Whether an error only follows from one that is reported anyway. */
  private isEcho(error: Diagnostic): boolean {
    const isLost = this.lostNamespaces.some((namespace) => error.message.includes(`'${namespace}.`));
    return (error.code === 'unknown-function' && isLost) || this.scope.binder.isEcho(error);
  }

  private fail(errors: readonly Diagnostic[]): void {
    this.errors.push(...errors);
    this.checkOnly = true;
  }

  private async runStatements(scripts: readonly Script[]): Promise<void> {
    const { binder } = this.scope;
    for (const { errors, broken } of scripts) {
      if (errors.length === 0) continue;
      this.fail(errors);
      if (binder.isEager) return;
      binder.markUnparsed(broken);
    }
    for (const [index, { statements, rest }] of scripts.entries()) {
      for (const statement of statements) {
        this.signal.throwIfAborted();
        if (statement.kind !== 'quit' || this.depth === 0) this.shared.kinds.add(statement.kind);
        if (statement.kind === 'quit') return;
        try {
          await failingAs('script', statement.span, () => this.runStatement(statement));
        } catch (error) {
          if (!(error instanceof ScriptFailure) || (error.kind !== 'script' && this.errors.length === 0)) throw error;
          this.fail(error.diagnostics);
          if (statement.kind === 'register' && statement.namespace) this.lostNamespaces.push(statement.namespace);
        }
        if (binder.isEager && this.errors.length > 0) return;
      }
      // What is left needs a file that only running would make.
      if (rest && this.errors.length > 0) return;
      if (rest) return this.runStatements([rest(), ...scripts.slice(index + 1)]);
    }
  }

  private warned<Result>(binding: Promise<Result>): Promise<Result> {
    return binding.finally(() => this.shared.workspace.tell(this.scope.binder.takeWarnings()));
  }

  private async runStatement(statement: Statement): Promise<void> {
    const { workspace, executor } = this.shared;
    const { binder, history } = this.scope;
    const { checkOnly, signal } = this;
    switch (statement.kind) {
      case 'assign':
      case 'split':
      case 'assert':
      case 'defineFunction':
      case 'defineCommand':
        await this.warned(binder.bind(statement, workspace.folder));
        return void history.push(statement.span);
      case 'store': {
        const output = await this.warned(binder.store(statement, workspace.folder));
        history.push(statement.span);
        return checkOnly ? void this.checked.push(output) : executor.store(output, binder.steps, signal);
      }
      case 'dump': {
        if (!checkOnly) await executor.flush(signal);
        const output = await this.warned(binder.dump(statement.input, statement.span, workspace.folder));
        return checkOnly ? void this.checked.push(output) : executor.dump(output, binder.steps, signal);
      }
      case 'describe': {
        const line = await this.warned(binder.describe(statement.input, statement.nested, workspace.folder));
        return checkOnly ? undefined : workspace.print(line);
      }
      case 'set':
        return checkOnly && statement.value === undefined ? undefined : runSet(statement, workspace);
      case 'register':
        return runRegister(statement, workspace, this.shared.registry);
      case 'exec':
      case 'run':
        return this.call(statement);
      case 'explain':
      case 'illustrate':
        return this.inspect(statement);
      case 'sql':
        throw new PigError('not-supported', "HCatalog's SQL command is not supported");
      default:
        return checkOnly ? undefined : runCommand(statement, { ...this.shared, ...this.scope, signal });
    }
  }

  private async readCalled(
    command: Extract<Command, { kind: 'exec' | 'run' | 'explain' | 'illustrate' }>,
    { value, span }: NonNullable<typeof command.script>,
  ): Promise<Script> {
    if (this.depth >= MAX_CALL_DEPTH) {
      throw new PigError('too-deep', `scripts call each other more than ${MAX_CALL_DEPTH} deep`, {
        hint: `check whether '${value}' runs itself`,
      });
    }
    await pause(this.signal);
    const source = await failingAs('command', span, () => readScript(value, this.shared.workspace));
    return this.shared.reader.readCalled(source, command);
  }

  private apart(checkOnly: boolean): ScriptRun {
    return new ScriptRun(this.shared, newScope(this.shared), this.signal, checkOnly, this.depth + 1);
  }

  private async call(command: Extract<Command, { kind: 'exec' | 'run' }>): Promise<void> {
    if (command.kind === 'exec' && !this.checkOnly) await this.shared.executor.flush(this.signal);
    // A script that calls itself twice would otherwise be checked for ever.
    if (command.script === undefined || this.errors.some(({ code }) => code === 'too-deep')) return;
    const scripts = [await this.readCalled(command, command.script)];
    if (command.kind === 'exec') return this.apart(this.checkOnly).toEnd(scripts);
    this.depth++;
    await this.runStatements(scripts).finally(() => this.depth--);
  }

  private async inspect(command: Extract<Command, { kind: 'explain' | 'illustrate' }>): Promise<void> {
    const { workspace, executor } = this.shared;
    const { signal } = this;
    const run = command.script ? this.apart(true) : this;
    if (command.script) await run.toEnd([await this.readCalled(command, command.script)]);
    const { binder } = run.scope;
    const input = command.input ?? { kind: 'previous', span: command.span };
    const outputs =
      command.input === undefined && run.checked.length > 0
        ? run.checked
        : [await run.warned(binder.dump(input, command.span, workspace.folder))];
    if (this.checkOnly) return;
    const request = { outputs, steps: binder.steps, workspace };
    if (command.kind === 'explain') return explain({ ...request, command, resources: executor.resources });
    // It may read what they write.
    await executor.flush(signal);
    await illustrate({ ...request, signal, run: (wanted, files) => executor.collect(wanted, files, signal) });
  }
}
