import { PigError } from '../../diagnostics/diagnostic.ts';
import { isGlob } from '../../fs/glob-pattern.ts';
import {
  chunksOf,
  copy,
  exists,
  foundIn,
  isFolder,
  isFoundFolder,
  makeFolder,
  move,
  statusOfFound,
} from '../../fs/operations.ts';
import { folderOf } from '../../fs/paths.ts';
import { removeAtOnce } from '../../fs/staged-output.ts';
import { asUrl, basename, isRemote, join } from '../../fs/urls.ts';
import type { FileCommandName } from '../../syntax/ast.ts';
import { pause, type Workspace } from '../workspace.ts';

type FileCommand = (locations: readonly string[], workspace: Workspace, signal: AbortSignal) => unknown;

export function notFound(location: string, hint?: string): PigError {
  return new PigError('file-not-found', `'${location}' does not exist`, { hint });
}

function existing(location: string, workspace: Workspace, base = workspace.folder): string {
  const path = workspace.path(location, base);
  if (exists(path)) return path;
  throw notFound(location, isGlob(location) ? "only the 'fs' commands, such as 'fs -cat', take patterns" : undefined);
}

/** A file itself, or the files directly in a folder. */
export function filesAt(path: string): string[] {
  return isFolder(path) ? foundIn(path).flatMap((child) => (isFoundFolder(child) ? [] : child.path)) : [path];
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
  const path = existing(
    locations.at(0) ?? (workspace.remoteHome ? folderOf(workspace.remoteHome) : `file:${workspace.home}`),
    workspace,
  );
  if (!isFolder(path)) throw new PigError('file-error', `'${path}' is not a folder`);
  workspace.folder = path;
}

async function ls(locations: readonly string[], workspace: Workspace): Promise<void> {
  for (const location of locations.length > 0 ? locations : ['.']) {
    const path = existing(location, workspace);
    for (const entry of isFolder(path) ? foundIn(path) : [{ path }]) {
      const [url, status] = [asUrl(entry.path), statusOfFound(entry)];
      await workspace.print(
        status?.isDirectory() ? `${url}\t<dir>` : `${url}<r ${status?.replication ?? 1}>\t${status?.size ?? 0}`,
      );
    }
  }
}

/** Which end of a copy is on this machine, whatever the working folder is. */
export type LocalEnd = 'source' | 'target' | 'neither';

export function baseOf(end: 'source' | 'target', local: LocalEnd, workspace: Workspace): string {
  return end === local ? workspace.localFolder : workspace.folder;
}

function cp([from, to]: readonly string[], workspace: Workspace, local: LocalEnd): void {
  const source = existing(from, workspace, baseOf('source', local, workspace));
  copy(source, destination(source, workspace.path(to, baseOf('target', local, workspace))));
}

function mv([from, to]: readonly string[], workspace: Workspace): void {
  const source = existing(from, workspace);
  workspace.checkRemovable(source);
  move(source, destination(source, workspace.path(to)));
}

/** Removes nothing unless all of the paths may go. */
export function removeAll(paths: readonly string[], workspace: Workspace): void {
  for (const path of paths) workspace.checkRemovable(path);
  for (const path of paths) if (isRemote(path) || exists(path)) removeAtOnce(path);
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
  copyFromLocal: (locations, workspace) => cp(locations, workspace, 'source'),
  copyToLocal: (locations, workspace) => cp(locations, workspace, 'target'),
  cp: (locations, workspace) => cp(locations, workspace, 'neither'),
  ls,
  mkdir: (locations, workspace) => locations.map((location) => makeFolder(workspace.path(location))),
  mv,
  pwd: (_, workspace) => workspace.print(asUrl(folderOf(workspace.folder))),
  rm,
  rmf,
};
