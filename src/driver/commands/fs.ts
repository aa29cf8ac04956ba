import { PigError } from '../../diagnostics/diagnostic.ts';
import { closest } from '../../diagnostics/suggest.ts';
import type { Workspace } from '../workspace.ts';
import { READING_COMMANDS } from './fs-reading.ts';
import { WRITING_COMMANDS } from './fs-writing.ts';

/** Runs `fs`, which stands for `hadoop fs`. */
export async function runFs(words: readonly string[], workspace: Workspace, signal: AbortSignal): Promise<void> {
  const entries = Object.entries({ ...READING_COMMANDS, ...WRITING_COMMANDS });
  const commands = new Map(entries.map(([name, command]) => [`-${name}`, command]));
  const names = [...commands.keys()].sort();
  const usageOf = (name: string): string => `fs ${name} ${commands.get(name)?.usage}`.trimEnd();
  const [name = '-help', ...args] = words;
  if (name === '-help' || name === '-usage') return workspace.print(...names.map(usageOf));

  const command = commands.get(name);
  if (command === undefined) {
    const near = closest(name, names);
    const hint = near === undefined ? `the subcommands are ${names.join(' ')}` : `did you mean '${near}'?`;
    throw new PigError('bad-command', `fs has no subcommand '${name}'`, { hint });
  }
  const misuse = (message: string): PigError =>
    new PigError('bad-command', message, { hint: `usage: ${usageOf(name)}` });
  const firstPlain = args.findIndex((arg) => !arg.startsWith('-'));
  const flags = args.splice(0, firstPlain < 0 ? args.length : firstPlain);
  const unknown = flags.find((flag) => !command.usage.includes(`[${flag}]`));
  if (unknown !== undefined) throw misuse(`fs ${name} has no option '${unknown}'`);
  const [fewest, most = Infinity] = command.takes;
  if (args.length < fewest) throw misuse(`fs ${name} has too few arguments`);
  if (args.length > most) throw misuse(`fs ${name} has too many arguments`);
  await command.run({ flags: new Set(flags.map((flag) => flag.slice(1))), args, workspace, signal });
}
