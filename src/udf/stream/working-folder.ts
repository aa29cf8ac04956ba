import { chmodSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, normalize, resolve } from 'node:path';
import { load } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { attempt } from '../../fs/errors.ts';
import { copy, exists, isFolder, namesIn, statusOf } from '../../fs/operations.ts';
import { temporaryFolder } from '../../fs/temporary.ts';
import { isRemote } from '../../fs/urls.ts';
import { type Command, leavesFolder } from './command.ts';

/** Removes a folder when its standard input ends, which it does however Trotter's thread or process does. */
const SWEEPER = 'read -r _; rm -rf "$1" || { sleep 1; rm -rf "$1"; }';
const EXECUTABLE = 0o111;

export interface WorkingFolder {
  readonly path: string;
  close(): void;
}

/** Fills `to` with links to what `from` has, but for some paths, which are left free in folders of their own. */
function mirror(from: string, to: string, free: readonly (readonly string[])[]): void {
  const taken = new Set(free.map(([first]) => first));
  for (const name of isFolder(from) ? namesIn(from) : []) {
    if (!taken.has(name)) symlinkSync(join(from, name), join(to, name));
  }
  for (const name of taken) {
    const below = free.filter((path) => path[0] === name && path.length > 1).map((path) => path.slice(1));
    if (below.length === 0) continue;
    mkdirSync(join(to, name));
    mirror(join(from, name), join(to, name), below);
  }
}

function sweptFolder(): WorkingFolder {
  const path = temporaryFolder('trotter-stream-');
  const { spawn } = load<typeof import('node:child_process')>('node:child_process');
  const sweeper = spawn('/bin/sh', ['-c', SWEEPER, 'sh', path], {
    cwd: dirname(path),
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  }).on('error', () => {});
  return {
    path,
    close(): void {
      try {
        rmSync(path, { recursive: true, force: true });
      } catch {
        // A command that is being killed may still be writing there, and the sweeper tries again.
      }
      sweeper.stdin.destroy();
    },
  };
}

/** As Pig does, lets the script that a command starts with be run. */
function makeExecutable({ text, links }: Command): void {
  const path = links.find(({ name }) => name === normalize(text.split(/\s/)[0]))?.path;
  const mode = path === undefined || isRemote(path) ? undefined : statusOf(path)?.mode;
  if (path !== undefined && mode !== undefined && (mode & EXECUTABLE) === 0)
    attempt('make executable', path, () => chmodSync(path, mode | EXECUTABLE));
}

/** The run's own folder, or a private view of it where the command has files that other tasks must not share. */
export function workingFolderOf(command: Command): WorkingFolder {
  const { cwd, links, inputFile, outputFile, otherOutputs } = command;
  const missing = links.find(({ path }) => !exists(path));
  if (missing) {
    throw new PigError('missing-command-file', `the command needs '${missing.path}', which does not exist`, {
      hint: 'if this script stores it, put exec after that STORE',
    });
  }
  makeExecutable(command);
  const moved = links.filter(({ name, path }) => resolve(cwd, name) !== path);
  const own = [inputFile ?? [], outputFile ?? [], otherOutputs, moved.map(({ name }) => name)].flat();
  const free = own.filter((name) => !leavesFolder(name)).map((name) => normalize(name).split('/'));
  if (free.length === 0 && isFolder(cwd)) return { path: cwd, close: () => {} };
  const folder = sweptFolder();
  try {
    attempt('write to', folder.path, () => {
      mirror(cwd, folder.path, free);
      for (const { name, path } of moved) (isRemote(path) ? copy : symlinkSync)(path, join(folder.path, name));
    });
  } catch (error) {
    folder.close();
    throw error;
  }
  return folder;
}
