import { PigError } from '../../diagnostics/diagnostic.ts';
import { codecOfName, decodeFile } from '../../formats/compression/index.ts';
import type { FileStatus } from '../../fs/file-system.ts';
import { fileSystem } from '../../fs/files.ts';
import { expandBraces, nameMatcher } from '../../fs/glob-pattern.ts';
import { chunksOf, type Entry, type Found, foundIn, isFoundFolder, statusOfFound, walk } from '../../fs/operations.ts';
import { basename, join, relative } from '../../fs/urls.ts';
import { notFound, printFile } from './files.ts';
import { type FsCall, type FsCommand, type Match, matching } from './fs-call.ts';

const EXCERPT_BYTES = 1024;

function statusAt(found: Found): FileStatus {
  const status = statusOfFound(found);
  if (status === undefined) throw notFound(found.path);
  return status;
}

function treeOf(root: Found): Entry[] {
  const entries: Entry[] = [];
  walk(root, (entry) => entries.push(entry));
  return entries;
}

function totalSize(entries: readonly Entry[]): number {
  return entries.reduce((sum, { status }) => sum + (status.isFile() ? status.size : 0), 0);
}

function shownBelow(match: Match, path: string): string {
  return join(match.shown, relative(match.path, path));
}

function timeOf(status: FileStatus): string {
  return new Date(status.mtimeMs).toISOString().slice(0, 19).replace('T', ' ');
}

function sizeText(size: number, readable: boolean): string {
  const power = Math.floor(Math.log2(size) / 10);
  return readable && power > 0 ? `${(size / 1024 ** power).toFixed(1)} ${'KMGTP'[power - 1]}` : String(size);
}

function listing(shown: string, status: FileStatus, widths: readonly number[], { flags }: FsCall): string {
  if (flags.has('C')) return shown;
  const rights = Array.from('rwxrwxrwx', (letter, at) => (status.mode & (0o400 >> at) ? letter : '-')).join('');
  const kind = status.isDirectory() ? `d${rights}   -` : `-${rights} ${String(status.replication ?? 1).padStart(3)}`;
  const size = sizeText(status.size, flags.has('h')).padStart(10);
  const owners = [status.uid, status.gid].map((name, at) => String(name).padEnd(widths[at]));
  return `${kind} ${owners.join(' ')} ${size} ${timeOf(status).slice(0, 16)} ${shown}`;
}

async function list(call: FsCall, recursive: boolean): Promise<void> {
  const { args, flags, workspace } = call;
  for (const match of matching(args.length > 0 ? args : ['.'], workspace)) {
    let paths: Found[] = [match];
    if (isFoundFolder(match) && !flags.has('d')) {
      paths = recursive ? treeOf(match).slice(1) : foundIn(match.path);
      if (!recursive && !flags.has('C') && paths.length > 0) await workspace.print(`Found ${paths.length} items`);
    }
    const entries = paths.map((found) => ({ path: found.path, status: statusAt(found) }));
    const widthOf = (key: 'uid' | 'gid'): number =>
      entries.reduce((most, { status }) => Math.max(most, String(status[key]).length), 0);
    const widths = [widthOf('uid'), widthOf('gid')];
    for (const { path, status } of entries)
      await workspace.print(listing(shownBelow(match, path), status, widths, call));
  }
}

async function cat({ args, workspace, signal }: FsCall): Promise<void> {
  for (const { path } of matching(args, workspace)) await printFile(path, workspace, signal);
}

function isGzip(path: string): boolean {
  const [start] = chunksOf(path);
  return start?.[0] === 0x1f && start[1] === 0x8b;
}

async function text({ args, workspace, signal }: FsCall): Promise<void> {
  for (const { path } of matching(args, workspace)) {
    const codec = codecOfName(isGzip(path) ? '.gz' : path);
    for (const bytes of codec ? decodeFile(path, codec, fileSystem) : chunksOf(path)) {
      signal.throwIfAborted();
      await workspace.report({ kind: 'bytes', bytes });
    }
  }
}

async function head({ args, workspace }: FsCall): Promise<void> {
  for (const { path } of matching(args, workspace)) {
    const [start] = chunksOf(path);
    if (start !== undefined) await workspace.report({ kind: 'bytes', bytes: start.subarray(0, EXCERPT_BYTES) });
  }
}

async function tail({ args, workspace, signal }: FsCall): Promise<void> {
  for (const { path } of matching(args, workspace)) {
    await printFile(path, workspace, signal, Math.max(0, statusAt({ path }).size - EXCERPT_BYTES));
  }
}

async function diskUsage({ args, flags, workspace }: FsCall, summary: boolean): Promise<void> {
  for (const match of matching(args.length > 0 ? args : ['.'], workspace)) {
    for (const found of summary || !isFoundFolder(match) ? [match] : foundIn(match.path)) {
      await workspace.print(`${sizeText(totalSize(treeOf(found)), flags.has('h'))}  ${shownBelow(match, found.path)}`);
    }
  }
}

async function count({ args, flags, workspace }: FsCall): Promise<void> {
  for (const { shown, ...found } of matching(args, workspace)) {
    const entries = treeOf(found);
    const folders = entries.filter(({ status }) => status.isDirectory()).length;
    const counts = [folders, entries.length - folders].map((number) => String(number).padStart(12));
    await workspace.print(`${counts.join(' ')} ${sizeText(totalSize(entries), flags.has('h')).padStart(18)} ${shown}`);
  }
}

async function stat({ args, workspace }: FsCall): Promise<void> {
  const [format, ...globs] = args[0].includes('%') ? args : ['%y', ...args];
  for (const match of matching(globs, workspace)) {
    const status = statusAt(match);
    const fields: Record<string, string | number> = {
      a: (status.mode & 0o7777).toString(8),
      b: status.size,
      F: status.isDirectory() ? 'directory' : 'regular file',
      g: status.gid,
      n: basename(match.path),
      r: status.replication ?? 1,
      u: status.uid,
      y: timeOf(status),
      Y: Math.floor(status.mtimeMs),
    };
    await workspace.print(format.replace(/%(.)/g, (_, letter: string) => String(fields[letter] ?? letter)));
  }
}

async function find({ args, workspace }: FsCall): Promise<void> {
  const words = args.filter((word) => word !== '-print');
  const option = words.findIndex((word) => word.startsWith('-'));
  const [test = '-name', pattern = '*', ...extra] = option < 0 ? [] : words.splice(option);
  if (extra.length > 0 || (test !== '-name' && test !== '-iname')) {
    throw new PigError('bad-command', 'fs -find takes one -name or -iname test');
  }
  const fold = (name: string): string => (test === '-iname' ? name.toLowerCase() : name);
  const matchers = expandBraces(fold(pattern)).map(nameMatcher);
  for (const match of matching(words.length > 0 ? words : ['.'], workspace)) {
    for (const { path } of treeOf(match)) {
      if (matchers.some((matches) => matches(fold(basename(path))))) await workspace.print(shownBelow(match, path));
    }
  }
}

const TESTS: Readonly<Record<string, (status: FileStatus) => boolean>> = {
  d: (status) => status.isDirectory(),
  e: () => true,
  f: (status) => status.isFile(),
  s: (status) => status.size > 0,
  z: (status) => status.size === 0,
};

function test({ args, flags, workspace }: FsCall): void {
  if (flags.size !== 1) throw new PigError('bad-command', 'fs -test takes one of -d, -e, -f, -s and -z');
  const [flag] = flags;
  const matches = matching(args, workspace, true);
  if (matches.length > 0 && matches.every((match) => TESTS[flag](statusAt(match)))) return;
  throw new PigError('command-failed', `the test -${flag} of '${args[0]}' is false, which stops the script`);
}

/** The subcommands of `fs` that change nothing. */
export const READING_COMMANDS: Readonly<Record<string, FsCommand>> = {
  cat: { usage: '[-ignoreCrc] PATH...', takes: [1], run: cat },
  count: { usage: '[-h] PATH...', takes: [1], run: count },
  du: { usage: '[-s] [-h] [PATH...]', takes: [0], run: (call) => diskUsage(call, call.flags.has('s')) },
  dus: { usage: '[PATH...]', takes: [0], run: (call) => diskUsage(call, true) },
  find: { usage: 'PATH... [-name PATTERN]', takes: [1], run: find },
  head: { usage: 'FILE', takes: [1, 1], run: head },
  ls: { usage: '[-C] [-d] [-h] [-R] [PATH...]', takes: [0], run: (call) => list(call, call.flags.has('R')) },
  lsr: { usage: '[PATH...]', takes: [0], run: (call) => list(call, true) },
  stat: { usage: '[FORMAT] PATH...', takes: [1], run: stat },
  tail: { usage: 'FILE', takes: [1, 1], run: tail },
  test: { usage: '[-d] [-e] [-f] [-s] [-z] PATH', takes: [1, 1], run: test },
  text: { usage: '[-ignoreCrc] PATH...', takes: [1], run: text },
};
