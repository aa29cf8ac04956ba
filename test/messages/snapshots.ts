import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runCommand } from '../../src/shell/command.ts';

// docs/messages.md describes the files.

const HERE = fileURLToPath(new URL('.', import.meta.url));
const OUTPUT_MARK = '--- stderr\n';

export interface Snapshot {
  readonly name: string;
  /** The text between the name and the output: a script, then any `--- args` and `--- file` sections. */
  readonly input: string;
  readonly output: string;
}

export interface SnapshotFile {
  readonly name: string;
  /** What stands before the first snapshot starts each script. */
  readonly prelude: string;
  readonly snapshots: readonly Snapshot[];
}

export function readSnapshotFiles(): SnapshotFile[] {
  const names = readdirSync(HERE).filter((name) => name.endsWith('.messages'));
  return names.map((name) => {
    const [prelude, ...entries] = readFileSync(join(HERE, name), 'utf8').split(/^=== /m);
    return { name, prelude: asLines(prelude), snapshots: entries.map(parseSnapshot) };
  });
}

export function writeSnapshotFile({ name, prelude, snapshots }: SnapshotFile): void {
  const entries = snapshots.map((entry) => `=== ${entry.name}\n${entry.input}${OUTPUT_MARK}${entry.output}`);
  writeFileSync(join(HERE, name), [...(prelude ? [prelude] : []), ...entries].join('\n'));
}

/** What the command prints on stderr, run in a copy of `folder/`. */
export async function outputOf({ input }: Snapshot, prelude: string): Promise<string> {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'trotter-messages-')));
  let stderr = '';
  try {
    cpSync(join(HERE, 'folder'), cwd, { recursive: true });
    const [script, ...sections] = expand(input).split(/^--- /m);
    writeFileSync(join(cwd, 'job.pig'), prelude + script);
    let args = ['job.pig'];
    for (const section of sections) {
      const [heading, text] = splitLine(section);
      const [kind, ...words] = heading.split(' ');
      if (kind === 'args') args = words;
      else if (kind === 'file') addFile(join(cwd, words[0]), text);
      else throw new Error(`unknown section: ${heading}`);
    }
    await runCommand(args, {
      cwd,
      env: { PATH: process.env.PATH, HOME: cwd, TZ: 'UTC' },
      signal: new AbortController().signal,
      resources: {},
      stdin: async (): Promise<string> => '',
      stdout: (): void => undefined,
      stderr: (text: string): void => {
        stderr += text;
      },
    });
    return asLines(stderr.replaceAll(cwd, '/folder'));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function parseSnapshot(entry: string): Snapshot {
  const [name, body] = splitLine(entry);
  const [input, output = ''] = body.split(OUTPUT_MARK);
  return { name, input: asLines(input), output: asLines(output) };
}

/** `<U+00A0>` stands for a character that cannot be seen, and `<500 × text>` for a repetition. */
function expand(text: string): string {
  return text
    .replace(/<U\+([\dA-F]+)>/g, (_, hex: string) => String.fromCodePoint(Number.parseInt(hex, 16)))
    .replace(/<(\d+) × ([^>]+)>/g, (_, count: string, piece: string) => piece.repeat(Number(count)));
}

function splitLine(text: string): [string, string] {
  const end = text.indexOf('\n');
  return [text.slice(0, end), text.slice(end + 1)];
}

function asLines(text: string): string {
  return text.trim() === '' ? '' : `${text.trimEnd()}\n`;
}

function addFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
