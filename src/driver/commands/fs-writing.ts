import { chmodSync, rmdirSync, utimesSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { attempt } from '../../fs/errors.ts';
import { localFileSystem } from '../../fs/local.ts';
import {
  chunksOf,
  copy,
  exists,
  isFolder,
  makeFolder,
  move,
  namesIn,
  realPath,
  statusOf,
  walk,
} from '../../fs/operations.ts';
import { destination, filesAt, removeAll } from './files.ts';
import { type FsCall, type FsCommand, matching } from './fs-call.ts';

function alreadyExists(path: string, hint?: string): PigError {
  return new PigError('file-exists', `'${path}' already exists`, { hint });
}

/** The sources and the target of a command whose last argument is the target. With one argument, that is `.`. */
function endsOf({ args, workspace }: FsCall): { sources: string[]; target: string } {
  const [globs, target] = args.length === 1 ? [args, '.'] : [args.slice(0, -1), args[args.length - 1]];
  return { sources: matching(globs, workspace).map(({ path }) => path), target: workspace.path(target) };
}

function transfer(call: FsCall, action: (from: string, to: string) => void): void {
  const { sources, target } = endsOf(call);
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
  const { sources, target } = endsOf(call);
  const files = sources.flatMap(filesAt);
  if (files.map(realPath).includes(realPath(target))) {
    throw new PigError('file-error', `'${target}' is both a source and the target`);
  }
  const writer = localFileSystem.create(target, mode);
  try {
    for (const file of files) {
      if (call.flags.has('skip-empty-file') && statusOf(file)?.size === 0) continue;
      for (const chunk of chunksOf(file)) writer.write(chunk, 0, chunk.length);
      if (call.flags.has('nl')) writer.write(Uint8Array.of(10), 0, 1);
    }
  } finally {
    writer.close();
  }
}

async function rm({ args, flags, workspace }: FsCall, recursive: boolean): Promise<void> {
  // With an empty parameter, `$folder/*` is everything in the root.
  for (const path of args.map((glob) => workspace.path(glob))) {
    if (/^\*+$/.test(basename(path))) workspace.checkRemovable(dirname(path));
  }
  const matches = matching(args, workspace, flags.has('f'));
  const folder = recursive ? undefined : matches.find(({ path }) => isFolder(path));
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
    attempt('remove', path, () => rmdirSync(path));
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
    if (!exists(path)) localFileSystem.create(path, 'append').close();
    attempt('touch', path, () => utimesSync(path, new Date(), new Date()));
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
        attempt('change the mode of', path, () => chmodSync(path, mode));
      },
      () => !flags.has('R'),
    );
  }
}

const COPY: FsCommand = {
  usage: '[-f] [-p] [-d] [-ignoreCrc] SOURCE... TARGET',
  takes: [1],
  run: (call) => transfer(call, copy),
};
const MOVE: FsCommand = { usage: 'SOURCE... TARGET', takes: [2], run: (call) => transfer(call, move) };

/** The subcommands of `fs` that change files. */
export const WRITING_COMMANDS: Readonly<Record<string, FsCommand>> = {
  appendToFile: { usage: 'SOURCE... FILE', takes: [2], run: (call) => concatenate(call, 'append') },
  chmod: { usage: '[-R] MODE PATH...', takes: [2], run: chmod },
  copyFromLocal: COPY,
  copyToLocal: COPY,
  cp: COPY,
  // A local disk has no trash and no replicas, so `expunge` and `setrep` change nothing, as in Hadoop.
  expunge: { usage: '', takes: [0, 0], run: () => undefined },
  get: COPY,
  getmerge: {
    usage: '[-nl] [-skip-empty-file] SOURCE... FILE',
    takes: [2],
    run: (call) => concatenate(call, 'replace'),
  },
  mkdir: { usage: '[-p] PATH...', takes: [1], run: mkdir },
  moveFromLocal: MOVE,
  moveToLocal: MOVE,
  mv: MOVE,
  put: COPY,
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
    run: ({ args, workspace }) => matching(args.slice(1), workspace),
  },
  touch: { usage: 'PATH...', takes: [1], run: (call) => touch(call, false) },
  touchz: { usage: 'PATH...', takes: [1], run: (call) => touch(call, true) },
};
