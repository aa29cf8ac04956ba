import { basename, isAbsolute, normalize, resolve } from 'node:path';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { parseDelimiter } from '../../formats/delimiter.ts';
import { exists, statusOf } from '../../fs/operations.ts';
import { localPath, resolvePath } from '../../fs/paths.ts';
import { isRemote } from '../../fs/urls.ts';
import type { FormatUse, Origin } from '../../values/signature.ts';
import type { Setting } from '../setting.ts';

const SERIALIZER = /^(?:org\.apache\.pig\.builtin\.)?(?:PigStreaming|PigStorage)$/;
const INTERPRETER = /^(?:perl|python[\d.]*|ruby|node|sh|bash)$/i;
const SYSTEM_FOLDERS = ['/bin', '/sbin', '/usr/bin', '/usr/sbin', '/usr/local/bin', '/usr/local/sbin'];
const DEFAULT_LOG_LIMIT = 100;

interface Channel {
  /** `stdin`, `stdout` or a file. */
  readonly name: string;
  readonly format?: FormatUse;
}

/** A command and its clauses, as the script has them. */
export interface CommandStatement {
  readonly command: string;
  readonly inputs: readonly Channel[];
  readonly outputs: readonly Channel[];
  readonly ship: readonly string[];
  readonly cache: readonly string[];
  readonly stderr?: { readonly directory?: string; readonly limit?: number };
}

/** A file that the command finds in its working folder by a name. */
export interface Link {
  readonly name: string;
  readonly path: string;
}

/** A bound command: all that a task needs to run it. */
export interface Command extends Origin, Pick<Setting, 'cwd' | 'env'> {
  readonly files: readonly string[];
  readonly text: string;
  readonly shell: string;
  /** Where it reads and writes its rows, if not through pipes. */
  readonly inputFile?: string;
  readonly outputFile?: string;
  /** Files that it writes, and that are kept with the STORE's own. */
  readonly otherOutputs: readonly string[];
  readonly delimiters: { readonly input: number; readonly output: number };
  readonly links: readonly Link[];
  /** Its program, where that is on the PATH but not one of the system's. */
  readonly program?: string;
  /** The standard error of this many first tasks is kept. */
  readonly logs?: { readonly folder: string; readonly limit: number };
  /** It names a file outside its working folder, so two of it must not run at once. */
  readonly runsAlone: boolean;
}

export const leavesFolder = (name: string): boolean => isAbsolute(name) || normalize(name).split('/')[0] === '..';
export const searchPathOf = (env: Setting['env']): string => env.PATH ?? SYSTEM_FOLDERS.join(':');
const isFile = (path: string): boolean => statusOf(path)?.isFile() ?? false;
const fileOf = (channel: Channel | undefined): string | undefined =>
  channel === undefined || channel.name === 'stdin' || channel.name === 'stdout' ? undefined : channel.name;

function delimiterOf(channel: Channel | undefined): number {
  const format = channel?.format;
  if (format === undefined || SERIALIZER.test(format.name)) return parseDelimiter(format?.options[0]);
  throw new PigError('not-supported', `STREAM cannot pass rows through the class ${format.name}`, {
    hint: "use PigStreaming, as in PigStreaming(','), and convert the rows in the command or in a FOREACH",
  });
}

function shippedLink(location: string, cwd: string): Link {
  const path = localPath(location, cwd);
  if (exists(path)) return { name: basename(path), path };
  throw new PigError('missing-command-file', `cannot ship '${location}': it does not exist`, {
    hint: `a relative path starts at ${cwd}`,
  });
}

/** It need not exist yet: an earlier STORE may make it. */
function cachedLink(entry: string, base: string): Link {
  const [location, name] = entry.split('#');
  const path = resolvePath(location, base);
  return { name: inside(name || basename(path), 'CACHE'), path };
}

function inside(name: string, clause: string): string {
  if (!leavesFolder(name)) return normalize(name);
  throw new PigError('bad-location', `the name '${name}' in ${clause} leads out of its folder`, {
    hint: "write a relative name with no '..'",
  });
}

/** The command's program or its script, where the working folder has it. */
function ownFiles([first, ...others]: readonly string[], cwd: string): Link[] {
  const script = INTERPRETER.test(basename(first)) ? others.filter((word) => !/^[-'"]/.test(word)).slice(0, 1) : [];
  return [first, ...script]
    .filter((word) => /^[^\0]{1,255}$/.test(word) && !leavesFolder(word))
    .map((word) => ({ name: normalize(word), path: resolve(cwd, word) }))
    .filter(({ path }) => isFile(path));
}

function findProgram(name: string, { cwd, env }: Setting, skipped: readonly string[] = []): string | undefined {
  if (!/^[\w.+-]{1,255}$/.test(name)) return undefined;
  const folders = searchPathOf(env).split(':');
  const folder = folders.find((one) => isFile(resolve(cwd, one, name)));
  return folder === undefined || skipped.includes(folder) ? undefined : resolve(cwd, folder, name);
}

export function bindCommand(statement: CommandStatement, base: string, setting: Setting): Command {
  const { inputs, outputs, ship, cache, stderr } = statement;
  const { cwd, env, properties } = setting;
  // As in Pig, a line break that follows a space does not end the command.
  const text = statement.command.trim().replace(/('[^']*'|"[^"]*")| \s+/g, (_, quoted) => quoted ?? ' ');
  const words = text.split(/\s+/);
  const named = [...ship.map((path) => shippedLink(path, cwd)), ...cache.map((entry) => cachedLink(entry, base))];
  const links = [...new Map([...ownFiles(words, cwd), ...named].map((link) => [link.name, link])).values()];
  const skipped = [...SYSTEM_FOLDERS, ...(properties.get('stream.skippath')?.split(/[,:]/) ?? [])];
  const program = findProgram(words[0], setting, skipped);
  const logFolder = (stderr?.directory ?? '').replace(/^\/+/, '');
  return {
    kind: 'hosted',
    files: [...links.map(({ path }) => path).filter((path) => !isRemote(path)), ...(program ? [program] : [])],
    text,
    shell: findProgram('bash', setting) ? 'bash' : '/bin/sh',
    cwd,
    env: { ...env },
    inputFile: fileOf(inputs[0]),
    outputFile: fileOf(outputs[0]),
    otherOutputs: outputs.slice(1).flatMap((channel) => fileOf(channel) ?? []),
    delimiters: { input: delimiterOf(inputs[0]), output: delimiterOf(outputs[0]) },
    links,
    program,
    logs: stderr && { folder: inside(logFolder, 'STDERR'), limit: stderr.limit ?? DEFAULT_LOG_LIMIT },
    runsAlone: [...inputs, ...outputs].some(({ name }) => leavesFolder(name)),
  };
}
