import type { Span } from '../../diagnostics/span.ts';
import type { Binder } from '../../plan/bind/binder.ts';
import type { Command } from '../../syntax/ast.ts';
import type { Executor } from '../executor.ts';
import { failingAs } from '../failure.ts';
import { pause, type Workspace } from '../workspace.ts';
import { FILE_COMMANDS } from './files.ts';
import { runFs } from './fs.ts';
import { HELP } from './help.ts';
import { runShell } from './shell.ts';

interface CommandContext {
  readonly workspace: Workspace;
  readonly executor: Executor;
  readonly binder: Binder;
  readonly history: readonly Span[];
  readonly signal: AbortSignal;
}

function textOf({ source, start, end }: Span, { secrets }: Workspace): string {
  const text = secrets.hideInSource(source.text).slice(start, end);
  return /[;}]$/.test(text) ? text : `${text};`;
}

const valuesOf = (words: readonly { readonly value: string }[]): string[] => words.map(({ value }) => value);

/** The commands that have nothing to check. */
export async function runCommand(command: Command, context: CommandContext): Promise<void> {
  const { workspace, executor, binder, history, signal } = context;
  const onFiles = async (action: () => unknown): Promise<void> => {
    await executor.flush(signal);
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
