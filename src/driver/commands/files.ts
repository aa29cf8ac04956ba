import { basename, join } from 'node:path';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { isGlob } from '../../fs/glob-pattern.ts';
import { childrenOf, chunksOf, copy, exists, isFolder, makeFolder, move, statusOf } from '../../fs/operations.ts';
import { removeAtOnce } from '../../fs/staged-output.ts';
import type { FileCommandName } from '../../syntax/ast.ts';
import { pause, type Workspace } from '../workspace.ts';

type FileCommand = (locations: readonly string[], workspace: Workspace, signal: AbortSignal) => unknown;

export function notFound(location: string, hint?: string): PigError {
  return new PigError('file-not-found', `'${location}' does not exist`, { hint });
}

function existing(location: string, workspace: Workspace): string {
  const path = workspace.path(location);
  if (exists(path)) return path;
  throw notFound(location, isGlob(location) ? "only the 'fs' commands, such as 'fs -cat', take patterns" : undefined);
}

/** A file itself, or the files directly in a folder. */
export function filesAt(path: string): string[] {
  return isFolder(path) ? childrenOf(path).filter((child) => !isFolder(child)) : [path];
}

/** Where `from` lands: inside `to` if that is a folder. */
export function destination(from: string, to: string): string {
  return isFolder(to) ? join(to, basename(from)) : to;
}

export async function printFile(path: string, workspace: Workspace, signal: AbortSignal, start = 0): Promise<void> {
  for (const bytes of chunksOf(path, start)) {
    await workspace.report({ kind: 'bytes', bytes });
    await pause(signal);
  }
}

async function cat(locations: readonly string[], workspace: Workspace, signal: AbortSignal): Promise<void> {
  for (const location of locations) {
    for (const file of filesAt(existing(location, workspace))) await printFile(file, workspace, signal);
  }
}

function cd(locations: readonly string[], workspace: Workspace): void {
  const path = existing(locations.at(0) ?? workspace.home, workspace);
  if (!isFolder(path)) throw new PigError('file-error', `'${path}' is not a folder`);
  workspace.folder = path;
}

async function ls(locations: readonly string[], workspace: Workspace): Promise<void> {
  for (const location of locations.length > 0 ? locations : ['.']) {
    const path = existing(location, workspace);
    for (const entry of isFolder(path) ? childrenOf(path) : [path]) {
      const status = statusOf(entry);
      await workspace.print(
        status?.isDirectory() ? `file:${entry}\t<dir>` : `file:${entry}<r 1>\t${status?.size ?? 0}`,
      );
    }
  }
}

function cp([from, to]: readonly string[], workspace: Workspace): void {
  const source = existing(from, workspace);
  copy(source, destination(source, workspace.path(to)));
}

function mv([from, to]: readonly string[], workspace: Workspace): void {
  const source = existing(from, workspace);
  workspace.checkRemovable(source);
  move(source, destination(source, workspace.path(to)));
}

/** Removes nothing unless all of the paths may go. */
export function removeAll(paths: readonly string[], workspace: Workspace): void {
  for (const path of paths) workspace.checkRemovable(path);
  for (const path of paths) if (exists(path)) removeAtOnce(path);
}

function rm(locations: readonly string[], workspace: Workspace): void {
  const paths = locations.map((location) => existing(location, workspace));
  removeAll(paths, workspace);
}

function rmf(locations: readonly string[], workspace: Workspace): void {
  const paths = locations.map((location) => workspace.path(location));
  removeAll(paths, workspace);
}

/** Grunt's own file commands. As in Pig, they take no globs. */
export const FILE_COMMANDS: Readonly<Record<FileCommandName, FileCommand>> = {
  cat,
  cd,
  copyFromLocal: cp,
  copyToLocal: cp,
  cp,
  ls,
  mkdir: (locations, workspace) => locations.map((location) => makeFolder(workspace.path(location))),
  mv,
  pwd: (_, workspace) => workspace.print(`file:${workspace.folder}`),
  rm,
  rmf,
};
