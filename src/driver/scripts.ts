import { PigError } from '../diagnostics/diagnostic.ts';
import type { Source } from '../diagnostics/span.ts';
import { connectedNow } from '../fs/connections.ts';
import { exists, isFolder, readText, statusOf } from '../fs/operations.ts';
import { localPath } from '../fs/paths.ts';
import { isRemote } from '../fs/urls.ts';
import type { ScriptHost } from '../syntax/script.ts';
import { captureShell } from './commands/shell.ts';
import { type Surroundings, Workspace } from './workspace.ts';

/** The value of a parameter that is not known. It fits in a string, a path and a number. */
export const STAND_IN = '1';
const MAX_SEALED_BYTES = 16 << 20;

/** For checking scripts that nobody has read: commands in backticks are noted and not run. No script can undo this. */
export class SealedWorkspace extends Workspace {
  readonly skippedCommands = new Set<string>();
  /** The locations that were found only from the script's own folder. */
  readonly foundBeside = new Set<string>();
  private readonly scriptFolder: string;

  constructor(surroundings: Surroundings, scriptFolder: string) {
    super(surroundings);
    this.remotes.isSealed = true;
    this.scriptFolder = scriptFolder;
  }

  override find(location: string): string | undefined {
    if (isRemote(location)) return undefined;
    const found = super.find(location);
    const beside = localPath(location, this.scriptFolder);
    if (found !== undefined || !exists(beside)) return found;
    this.foundBeside.add(location);
    return beside;
  }
}

/** Refuses what would take long or for ever to read. */
export function checkScriptFile(path: string): void {
  const status = statusOf(path);
  if (status === undefined || (status.isFile() && status.size <= MAX_SEALED_BYTES)) return;
  const reason = status.isFile() ? `it is larger than ${MAX_SEALED_BYTES >> 20} MB` : 'it is not a plain file';
  throw new PigError('file-error', `cannot check '${path}': ${reason}`);
}

function runBackticks(command: string, workspace: Workspace): ReturnType<ScriptHost['runCommand']> {
  if (!(workspace instanceof SealedWorkspace)) return captureShell(command, workspace);
  workspace.skippedCommands.add(command.replace(/^exec /, ''));
  return { status: 0, stdout: STAND_IN };
}

function readNoted(path: string, workspace: Workspace): string {
  if (workspace instanceof SealedWorkspace) checkScriptFile(path);
  const text = connectedNow(workspace.remotes, () => readText(path));
  workspace.secrets.note(text);
  return text;
}

export function scriptHost(workspace: Workspace): ScriptHost {
  return {
    readFile: (location) => {
      const path = workspace.find(location);
      return path === undefined || connectedNow(workspace.remotes, () => isFolder(path))
        ? undefined
        : readNoted(path, workspace);
    },
    runCommand: (command) => runBackticks(command, workspace),
  };
}

export function readScript(location: string, workspace: Workspace): Source {
  const path = workspace.find(location);
  if (path === undefined) throw new PigError('file-not-found', `the script '${location}' does not exist`);
  if (!isRemote(path) && isFolder(path)) {
    throw new PigError('file-error', `cannot read the script '${location}': it is a folder`, {
      hint: "name one script in it; 'pig -check FOLDER' checks them all",
    });
  }
  return { name: location, text: readNoted(path, workspace) };
}

/** The statements that come before every script, if the user has any. */
export function bootupScript(workspace: Workspace): Source | undefined {
  const location = workspace.properties.get('pig.load.default.statements') || `${workspace.home}/.pigbootup`;
  const text = scriptHost(workspace).readFile(location);
  return text === undefined ? undefined : { name: location, text };
}
