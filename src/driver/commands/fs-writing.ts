import { chmodSync, rmdirSync, utimesSync } from 'node:fs';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { attempt } from '../../fs/errors.ts';
import { fileSystem } from '../../fs/files.ts';
import {
  chunksOf,
  copy,
  exists,
  isFolder,
  isFoundFolder,
  makeFolder,
  move,
  namesIn,
  realPath,
  remove,
  statusOf,
  walk,
  writeChunks,
} from '../../fs/operations.ts';
import { remoteListing } from '../../fs/remote.ts';
import { request } from '../../fs/requests.ts';
import { basename, dirname, isRemote, serviceOf } from '../../fs/urls.ts';
import { baseOf, destination, filesAt, type LocalEnd, removeAll } from './files.ts';
import { type FsCall, type FsCommand, matching } from './fs-call.ts';

function alreadyExists(path: string, hint?: string): PigError {
  return new PigError('file-exists', `'${path}' already exists`, { hint });
}

/** The sources and the target of a command whose last argument is the target. With one argument, that is `.`. */
function endsOf({ args, workspace }: FsCall, local: LocalEnd): { sources: string[]; target: string } {
  const [globs, target] = args.length === 1 ? [args, '.'] : [args.slice(0, -1), args[args.length - 1]];
  const sources = matching(globs, workspace, false, baseOf('source', local, workspace));
  return {
    sources: sources.map(({ path }) => path),
    target: workspace.path(target, baseOf('target', local, workspace)),
  };
}

function transfer(call: FsCall, action: (from: string, to: string) => void, local: LocalEnd): void {
  const { sources, target } = endsOf(call, local);
  if (sources.length > 1 && !isFolder(target)) {
    throw new PigError('file-error', `'${target}' must be a folder to take several files`);
  }
  if (action === move) for (const source of sources) call.workspace.checkRemovable(source);
  for (const source of sources) {
    const to = destination(source, target);
    if (exists(to) && !call.flags.has('f'))
      throw alreadyExists(to, action === copy ? 'add -f to replace it' : undefined);
    action(source, to);
  }
}

function concatenate(call: FsCall, mode: 'replace' | 'append'): void {
  const { sources, target } = endsOf(call, mode === 'append' ? 'source' : 'target');
  const files = sources.flatMap(filesAt);
  if (files.map(realPath).includes(realPath(target))) {
    throw new PigError('file-error', `'${target}' is both a source and the target`);
  }
  writeChunks(target, joined(files, call.flags), mode);
}

function* joined(files: readonly string[], flags: FsCall['flags']): Generator<Uint8Array> {
  for (const file of files) {
    if (flags.has('skip-empty-file') && statusOf(file)?.size === 0) continue;
    yield* chunksOf(file);
    if (flags.has('nl')) yield Uint8Array.of(10);
  }
}

/** HDFS keeps modes, times and replicas. S3 has none to set. */
function setRemotely(name: 'chmod' | 'touch' | 'setrep', url: string, ...values: readonly number[]): void {
  if (serviceOf(url) === 'hadoop') request(name, url, ...values);
}

function setrep({ args: [count, ...globs], workspace }: FsCall): void {
  for (const match of matching(globs, workspace).filter(({ path }) => isRemote(path))) {
    if (!/^[1-9]\d{0,3}$/.test(count)) throw new PigError('bad-command', `'${count}' is not a number of replicas`);
    walk(match, ({ path, status }) => status.isFile() && setRemotely('setrep', path, Number(count)));
  }
}

async function rm({ args, flags, workspace }: FsCall, recursive: boolean): Promise<void> {
  // With an empty parameter, `$folder/*` is everything in the root.
  for (const path of args.map((glob) => workspace.path(glob))) {
    if (/^\*+$/.test(basename(path))) workspace.checkRemovable(dirname(path));
  }
  const matches = matching(args, workspace, flags.has('f'));
  const folder = recursive ? undefined : matches.find(isFoundFolder);
  if (folder !== undefined) {
    throw new PigError('file-error', `'${folder.shown}' is a folder`, { hint: "use 'fs -rm -r' to remove it" });
  }
  const paths = matches.map(({ path }) => path);
  removeAll(paths, workspace);
  for (const { shown } of matches) await workspace.print(`Deleted ${shown}`);
}

function rmdir({ args, flags, workspace }: FsCall): void {
  for (const { path } of matching(args, workspace)) {
    workspace.checkRemovable(path);
    if (flags.has('-ignore-fail-on-non-empty') && namesIn(path).length > 0) continue;
    if (!isRemote(path)) attempt('remove', path, () => rmdirSync(path));
    else if (isFolder(path) && remoteListing(path).length === 0) remove(path);
    else throw new PigError('file-error', `cannot remove '${path}': it is not an empty folder`);
  }
}

function mkdir({ args, flags, workspace }: FsCall): void {
  for (const path of args.map((location) => workspace.path(location))) {
    if (exists(path) && !flags.has('p')) throw alreadyExists(path, 'add -p to allow that');
    makeFolder(path);
  }
}

function touch({ args, workspace }: FsCall, mustBeEmpty: boolean): void {
  for (const path of args.map((location) => workspace.path(location))) {
    if (mustBeEmpty && statusOf(path)?.size) throw new PigError('file-exists', `'${path}' is not an empty file`);
    if (!exists(path)) fileSystem.create(path, isRemote(path) ? 'replace' : 'append').close();
    else if (isRemote(path)) setRemotely('touch', path);
    else attempt('touch', path, () => utimesSync(path, new Date(), new Date()));
  }
}

/** Applies a mode such as `755` or `u+x,go-w`. */
function changedMode(change: string, mode: number, folder: boolean): number {
  if (/^[01]?[0-7]{3}$/.test(change)) return Number.parseInt(change, 8);
  const bitsOf = (letters: string, bits: Record<string, number>): number =>
    Array.from(letters).reduce((all, letter) => all | bits[letter], 0);
  return change.split(',').reduce((current, clause) => {
    const parts = /^([ugoa]*)([-+=])([rwxX]*)$/.exec(clause);
    if (parts === null) throw new PigError('bad-command', `'${change}' is not a mode, such as 755 or g+w`);
    const who = bitsOf(parts[1] || 'a', { u: 0o700, g: 0o070, o: 0o007, a: 0o777 });
    const rights = who & bitsOf(parts[3], { r: 0o444, w: 0o222, x: 0o111, X: folder || mode & 0o111 ? 0o111 : 0 });
    if (parts[2] === '=') return (current & ~who) | rights;
    return parts[2] === '+' ? current | rights : current & ~rights;
  }, mode & 0o7777);
}

function chmod({ args: [change, ...globs], flags, workspace }: FsCall): void {
  for (const match of matching(globs, workspace)) {
    walk(
      match.path,
      ({ path, status }) => {
        const mode = changedMode(change, status.mode, status.isDirectory());
        if (isRemote(path)) setRemotely('chmod', path, mode);
        else attempt('change the mode of', path, () => chmodSync(path, mode));
      },
      () => !flags.has('R'),
    );
  }
}

const copying = (local: LocalEnd): FsCommand => ({
  usage: '[-f] [-p] [-d] [-ignoreCrc] SOURCE... TARGET',
  takes: [1],
  run: (call) => transfer(call, copy, local),
});
const moving = (local: LocalEnd): FsCommand => ({
  usage: 'SOURCE... TARGET',
  takes: [2],
  run: (call) => transfer(call, move, local),
});

/** The subcommands of `fs` that change files. */
export const WRITING_COMMANDS: Readonly<Record<string, FsCommand>> = {
  appendToFile: { usage: 'SOURCE... FILE', takes: [2], run: (call) => concatenate(call, 'append') },
  chmod: { usage: '[-R] MODE PATH...', takes: [2], run: chmod },
  copyFromLocal: copying('source'),
  copyToLocal: copying('target'),
  cp: copying('neither'),
  // Nothing goes to a trash, so there is none to empty.
  expunge: { usage: '', takes: [0, 0], run: () => undefined },
  get: copying('target'),
  getmerge: {
    usage: '[-nl] [-skip-empty-file] SOURCE... FILE',
    takes: [2],
    run: (call) => concatenate(call, 'replace'),
  },
  mkdir: { usage: '[-p] PATH...', takes: [1], run: mkdir },
  moveFromLocal: moving('source'),
  moveToLocal: moving('target'),
  mv: moving('neither'),
  put: copying('source'),
  rm: {
    usage: '[-f] [-r] [-R] [-skipTrash] [-safely] PATH...',
    takes: [1],
    run: (call) => rm(call, call.flags.has('r') || call.flags.has('R')),
  },
  rmdir: { usage: '[--ignore-fail-on-non-empty] FOLDER...', takes: [1], run: rmdir },
  rmr: { usage: '[-f] [-skipTrash] PATH...', takes: [1], run: (call) => rm(call, true) },
  setrep: {
    usage: '[-R] [-w] COUNT PATH...',
    takes: [2],
    run: setrep,
  },
  touch: { usage: 'PATH...', takes: [1], run: (call) => touch(call, false) },
  touchz: { usage: 'PATH...', takes: [1], run: (call) => touch(call, true) },
};
