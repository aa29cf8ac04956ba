import { PigError } from '../diagnostics/diagnostic.ts';
import type { Source } from '../diagnostics/span.ts';
import { isFolder, readText } from '../fs/operations.ts';
import type { ScriptHost } from '../syntax/script.ts';
import { captureShell } from './commands/shell.ts';
import type { Workspace } from './workspace.ts';

function readNoted(path: string, workspace: Workspace): string {
  const text = readText(path);
  workspace.secrets.note(text);
  return text;
}

export function scriptHost(workspace: Workspace): ScriptHost {
  return {
    readFile: (location) => {
      const path = workspace.find(location);
      return path === undefined || isFolder(path) ? undefined : readNoted(path, workspace);
    },
    runCommand: (command) => captureShell(command, workspace),
  };
}

export function readScript(location: string, workspace: Workspace): Source {
  const path = workspace.find(location);
  if (path === undefined) throw new PigError('file-not-found', `the script '${location}' does not exist`);
  return { name: location, text: readNoted(path, workspace) };
}

/** The statements that come before every script, if the user has any. */
export function bootupScript(workspace: Workspace): Source | undefined {
  const location = workspace.properties.get('pig.load.default.statements') || `${workspace.home}/.pigbootup`;
  const text = scriptHost(workspace).readFile(location);
  return text === undefined ? undefined : { name: location, text };
}
