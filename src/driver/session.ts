import { catalog } from '../catalog.ts';
import { PigError } from '../diagnostics/diagnostic.ts';
import type { Source, Span } from '../diagnostics/span.ts';
import { Binder } from '../plan/bind/binder.ts';
import type { Command, ParameterOptions, Statement } from '../syntax/ast.ts';
import { type Script, ScriptReader } from '../syntax/script.ts';
import { FILE_COMMANDS } from './commands/files.ts';
import { runFs } from './commands/fs.ts';
import { HELP } from './commands/help.ts';
import { runRegister } from './commands/register.ts';
import { runSet, useDefaultZone } from './commands/settings.ts';
import { runShell } from './commands/shell.ts';
import { Executor } from './executor.ts';
import { failingAs, ScriptFailure } from './failure.ts';
import type { Resources } from './job-types.ts';
import { bootupScript, readScript, scriptHost } from './scripts.ts';
import { pause, type Workspace } from './workspace.ts';

const MAX_CALL_DEPTH = 64;
const DEFINITIONS = ['assign', 'split', 'assert', 'defineFunction', 'defineCommand', 'set', 'register'];

export interface SessionOptions extends Partial<ParameterOptions> {
  readonly resources?: Resources;
  /** Check names and types only: read no data, change no file and print no result. */
  readonly checkOnly?: boolean;
}

/** What a script can name. `exec` starts a new one, and `run` shares its caller's. */
interface Scope {
  readonly binder: Binder;
  readonly history: Span[];
}

/** One script on its way through the session. */
interface Frame extends Scope {
  readonly depth: number;
  readonly signal: AbortSignal;
}

function newScope({ properties }: Workspace): Scope {
  return { binder: new Binder(catalog, properties), history: [] };
}

function textOf({ source, start, end }: Span, { secrets }: Workspace): string {
  const text = secrets.hideInSource(source.text).slice(start, end);
  return /[;}]$/.test(text) ? text : `${text};`;
}

/** Runs scripts statement by statement. Aliases, macros, parameters and properties last from one to the next. */
export class Session {
  private readonly workspace: Workspace;
  private readonly reader: ScriptReader;
  private readonly executor: Executor;
  private readonly checkOnly: boolean;
  private readonly scope: Scope;
  private started = false;
  private readonly kindsRun = new Set<Statement['kind']>();

  /** Throws a `PigError` for a bad parameter. */
  constructor(workspace: Workspace, { params, paramFiles, resources = {}, checkOnly = false }: SessionOptions = {}) {
    const importPath = workspace.properties.get('pig.import.search.path');
    this.workspace = workspace;
    for (const param of params ?? []) workspace.secrets.note(param);
    this.scope = newScope(workspace);
    this.reader = new ScriptReader(scriptHost(workspace), { params, paramFiles, importPath });
    this.executor = new Executor(workspace, resources);
    this.checkOnly = checkOnly;
  }

  /** How many STOREs have succeeded and failed. One that fails while it runs does not stop the script. */
  get tally(): Readonly<Executor['tally']> {
    return this.executor.tally;
  }

  /** Whether the scripts have defined relations, and asked for nothing. */
  get onlyDefined(): boolean {
    return this.kindsRun.has('assign') && [...this.kindsRun].every((kind) => DEFINITIONS.includes(kind));
  }

  /** Runs a script and its STOREs. Throws a `ScriptFailure`, or the signal's reason. */
  async run(source: Source, signal: AbortSignal): Promise<void> {
    this.workspace.secrets.note(source.text);
    const bootup = this.started ? undefined : bootupScript(this.workspace);
    this.started = true;
    useDefaultZone(this.workspace);
    const scripts = (bootup ? [bootup, source] : [source]).map((text) => this.reader.read(text));
    await this.runToEnd(scripts, { ...this.scope, depth: 0, signal });
  }

  dryRun(source: Source): ReturnType<ScriptReader['dryRun']> {
    return this.reader.dryRun(source);
  }

  close(): Promise<void> {
    return this.executor.close();
  }

  private async runToEnd(scripts: readonly Script[], frame: Frame): Promise<void> {
    try {
      await this.runStatements(scripts, frame);
      await this.executor.flush(frame.signal);
    } finally {
      this.executor.discardPending();
      await this.workspace.tell(frame.binder.takeUnusedErrors());
    }
  }

  private async runStatements(scripts: readonly Script[], frame: Frame): Promise<void> {
    const errors = scripts.flatMap((script) => script.errors);
    if (errors.length > 0) throw new ScriptFailure('script', errors);
    for (const [index, { statements, rest }] of scripts.entries()) {
      for (const statement of statements) {
        if (statement.kind === 'quit') return;
        frame.signal.throwIfAborted();
        this.kindsRun.add(statement.kind);
        await failingAs('script', statement.span, () => this.runStatement(statement, frame));
      }
      if (rest) return this.runStatements([rest(), ...scripts.slice(index + 1)], frame);
    }
  }

  private async runStatement(statement: Statement, frame: Frame): Promise<void> {
    const { workspace, executor, checkOnly } = this;
    const { binder, signal } = frame;
    const warned = async <Result>(binding: Promise<Result>): Promise<Result> =>
      binding.finally(() => workspace.tell(binder.takeWarnings()));
    switch (statement.kind) {
      case 'assign':
      case 'split':
      case 'assert':
      case 'defineFunction':
      case 'defineCommand':
        frame.history.push(statement.span);
        return warned(binder.bind(statement, workspace.folder));
      case 'store': {
        frame.history.push(statement.span);
        const output = await warned(binder.store(statement, workspace.folder));
        return checkOnly ? undefined : executor.store(output, signal);
      }
      case 'dump': {
        await executor.flush(signal);
        const output = await warned(binder.dump(statement.input, statement.span, workspace.folder));
        return checkOnly ? undefined : executor.dump(output, signal);
      }
      case 'describe': {
        const line = await warned(binder.describe(statement.input, statement.nested, workspace.folder));
        return checkOnly ? undefined : workspace.print(line);
      }
      case 'set':
        return checkOnly && statement.value === undefined ? undefined : runSet(statement, workspace);
      case 'register':
        return runRegister(statement, workspace);
      case 'exec':
      case 'run':
        return this.call(statement, frame);
      case 'explain':
      case 'illustrate':
      case 'sql':
        throw new PigError('not-supported', `${statement.kind.toUpperCase()} is not supported yet`);
      default:
        return checkOnly ? undefined : this.runCommand(statement, frame);
    }
  }

  private async call(command: Extract<Command, { kind: 'exec' | 'run' }>, caller: Frame): Promise<void> {
    const { script, kind } = command;
    if (kind === 'exec') await this.executor.flush(caller.signal);
    if (script === undefined) return;
    if (caller.depth >= MAX_CALL_DEPTH) {
      throw new PigError('too-deep', `scripts call each other more than ${MAX_CALL_DEPTH} deep`, {
        hint: `check whether '${script.value}' runs itself`,
      });
    }
    await pause(caller.signal);
    const source = await failingAs('command', script.span, () => readScript(script.value, this.workspace));
    const scripts = [this.reader.readCalled(source, command)];
    const frame = { ...caller, depth: caller.depth + 1 };
    return kind === 'run'
      ? this.runStatements(scripts, frame)
      : this.runToEnd(scripts, { ...frame, ...newScope(this.workspace) });
  }

  /** The commands that `checkOnly` leaves out. */
  private async runCommand(command: Command, { binder, history, signal }: Frame): Promise<void> {
    const { workspace } = this;
    const onFiles = async (action: () => unknown): Promise<void> => {
      await this.executor.flush(signal);
      await pause(signal);
      await failingAs('command', command.span, action);
    };
    switch (command.kind) {
      case 'file':
        return onFiles(() => FILE_COMMANDS[command.command](valuesOf(command.paths), workspace, signal));
      case 'fs':
        return onFiles(() => runFs(valuesOf(command.words), workspace, signal));
      case 'sh':
        return onFiles(() => runShell(valuesOf(command.words).join(' '), workspace, signal));
      case 'aliases':
        return workspace.print(`aliases: [${binder.aliases().join(', ')}]`);
      case 'history':
        return workspace.print(
          ...history.map((span, at) => (command.numbered ? `${at + 1}   ` : '') + textOf(span, workspace)),
        );
      case 'help':
        return workspace.print(HELP);
      case 'kill':
        return workspace.print(`Job with id ${command.job} is not active`);
    }
  }
}

function valuesOf(words: readonly { readonly value: string }[]): string[] {
  return words.map(({ value }) => value);
}
