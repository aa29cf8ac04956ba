import { PigError } from '../diagnostics/diagnostic.ts';
import { Secrets } from '../diagnostics/secrets.ts';
import type { Source } from '../diagnostics/span.ts';
import type { Listener } from '../driver/events.ts';
import { failingAs, ScriptFailure } from '../driver/failure.ts';
import { readScript } from '../driver/scripts.ts';
import { Session } from '../driver/session.ts';
import { Workspace } from '../driver/workspace.ts';
import { connectedNow } from '../fs/connections.ts';
import { writeText } from '../fs/operations.ts';
import { runCheck, wantsReport } from './check/index.ts';
import { EXIT } from './exit-codes.ts';
import { runFetch } from './fetch-jars.ts';
import { runGrunt } from './grunt/index.ts';
import { helpText, versionText } from './help.ts';
import type { CommandIo } from './io.ts';
import { announceMode, chooseMode, type Mode } from './mode.ts';
import { type Options, parseOptions } from './options.ts';
import { bugText, printer } from './printer.ts';
import { ProfileFile } from './profile-file.ts';
import { startingProperties } from './properties.ts';

export type { CommandIo };

/** For errors outside the script. The others are about files. */
const EXIT_BY_ERROR: Readonly<Record<string, number>> = {
  'bad-option': EXIT.parse,
  'bad-exectype': EXIT.script,
  'bad-property': EXIT.illegalArguments,
  'no-script': EXIT.illegalArguments,
  'not-supported': EXIT.illegalArguments,
};

function scriptPath({ execute, words }: Options): string | undefined {
  return execute || words.at(0) === '-' ? undefined : words.at(0);
}

/** Undefined on a terminal, when there is no script to run. */
async function sourceOf(options: Options, workspace: Workspace, io: CommandIo): Promise<Source | undefined> {
  if (options.execute) return { name: '-e', text: options.words.join(' ') };
  const path = scriptPath(options);
  if (path !== undefined) return readScript(path, workspace);
  const text = await io.stdin();
  if (text !== undefined) return { name: 'stdin', text };
  if (options.action === 'run') return undefined;
  throw new PigError('no-script', `-${options.action} needs a script`, {
    hint: `run 'pig -${options.action} SCRIPT'`,
  });
}

/** Writes the texts beside a script's file. With no file, prints the last of them. */
async function dryRun(source: Source, options: Options, session: Session, workspace: Workspace): Promise<void> {
  const { substituted, expanded } = await failingAs('script', undefined, () => session.dryRun(source));
  const path = scriptPath(options);
  if (path === undefined) return workspace.print((expanded ?? substituted).trimEnd());
  for (const [suffix, text] of Object.entries({ substituted, expanded })) {
    if (text === undefined) continue;
    connectedNow(workspace.remotes, () => writeText(workspace.path(`${path}.${suffix}`, workspace.localFolder), text));
    await workspace.report({ kind: 'log', text: `Dry run completed. The ${suffix} script is at ${path}.${suffix}\n` });
  }
}

function exitCodeOf({ stored, failed }: Session['tally'], failure?: ScriptFailure): number {
  // Pig replaces parameters before it parses, and fails there as on a file that it cannot read.
  if (failure?.diagnostics.at(0)?.code === 'undefined-parameter') return EXIT.io;
  if (failure?.kind === 'script') return EXIT.script;
  if (failure?.kind === 'command') return EXIT.io;
  if (failure === undefined && failed === 0) return EXIT.success;
  return stored > 0 ? EXIT.partialFailure : EXIT.failure;
}

async function runSource(
  source: Source,
  options: Options,
  session: Session,
  workspace: Workspace,
  io: CommandIo,
): Promise<number> {
  const { action } = options;
  try {
    if (action === 'dryrun') await dryRun(source, options, session, workspace);
    else await failingAs('script', undefined, () => session.run(source, io.signal));
    if (action === 'check') io.stderr(`${source.name} syntax OK\n`);
    else if (session.onlyDefined) io.stderr('note: nothing ran, because the script has no STORE or DUMP\n');
    return exitCodeOf(session.tally);
  } catch (error) {
    if (!(error instanceof ScriptFailure) || io.signal.aborted) throw error;
    await workspace.tell(error.diagnostics);
    return exitCodeOf(session.tally, error);
  }
}

/** With no source, the statements are typed. */
async function runSession(
  source: Source | undefined,
  options: Options,
  workspace: Workspace,
  io: CommandIo,
  { spark = io.resources?.spark }: Mode,
): Promise<number> {
  const { action, params, paramFiles, threads = io.resources?.threads, memory = io.resources?.memory } = options;
  const resources = { ...io.resources, threads, memory, spark };
  const mode = { checkOnly: action === 'check', interactive: source === undefined };
  const session = new Session(workspace, { params, paramFiles, resources, ...mode });
  try {
    return await (source ? runSource(source, options, session, workspace, io) : runGrunt(session, workspace, io));
  } finally {
    await session.close();
  }
}

/** No handler can run while this thread waits for a server, so for that long a signal ends the process. */
function withDefaultSignals<Result>(wait: () => Result): Result {
  const handlers = (['SIGINT', 'SIGTERM', 'SIGHUP'] as const).map((name) => ({
    name,
    own: process.rawListeners(name),
  }));
  for (const { name } of handlers) process.removeAllListeners(name);
  try {
    return wait();
  } finally {
    for (const { name, own } of handlers) for (const handler of own) process.on(name, handler as () => void);
  }
}

async function runScript(options: Options, io: CommandIo, secrets: Secrets): Promise<number> {
  const properties = startingProperties(options, io);
  const mode = chooseMode(options.execType ?? properties.get('exectype'), properties, io);
  const page = options.profile === undefined ? undefined : new ProfileFile(options.profile, io.cwd);
  const print = printer(io);
  const listener: Listener = (event) => {
    page?.profile.record(event);
    return print(event);
  };
  const workspace = new Workspace({
    cwd: io.cwd,
    env: io.env,
    properties,
    listener,
    secrets,
    usesDefaultFs: !mode.isLocal,
  });
  workspace.remotes.whileWaiting = withDefaultSignals;
  announceMode(mode, workspace.folder, io);
  if (wantsReport(options, io)) return runCheck(options, workspace, io);
  const source = await sourceOf(options, workspace, io);
  if (source) secrets.note(source.text);
  try {
    return await runSession(source, options, workspace, io, mode);
  } finally {
    await mode.spark?.stop();
    await workspace.tell(page?.write(source?.name ?? 'grunt', secrets) ?? []);
  }
}

function answerTo({ action, words }: Options, argv: readonly string[]): string | undefined {
  if (action === 'help') return helpText(words.at(0));
  if (action === 'version') return versionText();
  if (action === 'command') return `${versionText()}, on Node ${process.version}\ntrotter ${argv.join(' ')}`;
  return undefined;
}

/** Runs `pig` with these arguments, and returns its exit code. */
export async function runCommand(argv: readonly string[], io: CommandIo): Promise<number> {
  const secrets = new Secrets();
  for (const word of argv) secrets.note(word);
  try {
    const options = parseOptions(argv);
    if (options.action === 'fetch') return await runFetch(options.words, io);
    const text = answerTo(options, argv);
    if (text === undefined) return await runScript(options, io, secrets);
    await printer(io)({ kind: 'line', text: secrets.hide(text) });
    return EXIT.success;
  } catch (error) {
    if (io.signal.aborted) return EXIT.SIGINT;
    if (!(error instanceof PigError)) {
      io.stderr(secrets.hide(bugText(error, io)));
      return EXIT.bug;
    }
    printer(io)({ kind: 'diagnostic', diagnostic: secrets.redact(error.diagnostic) });
    return EXIT_BY_ERROR[error.diagnostic.code] ?? EXIT.io;
  }
}
