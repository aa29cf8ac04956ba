import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Diagnostic, PigError } from '../../diagnostics/diagnostic.ts';
import { checkScriptFile } from '../../driver/scripts.ts';
import { attempt } from '../../fs/errors.ts';
import { namesIn, statusOf } from '../../fs/operations.ts';
import { localPath } from '../../fs/paths.ts';

const SCRIPT_NAME = /\.(pig|piglatin|macros?)$/i;

export interface ScriptFile {
  /** As the user would write it. */
  readonly name: string;
  readonly path: string;
}

/** The files that are named, and the scripts below the folders, each once. What cannot be looked into is listed too. */
export function findScripts(words: readonly string[], cwd: string): ScriptFile[] {
  const found: ScriptFile[] = [];
  const seen = new Set<string>();
  const visit = (name: string, path: string, isWanted: boolean): void => {
    let isFolder = false;
    try {
      const status = statusOf(path);
      isFolder = status?.isDirectory() ?? false;
      const identity = status ? `${status.dev}:${status.ino}` : path;
      if (!(isFolder || isWanted) || seen.has(identity)) return;
      seen.add(identity);
      if (!isFolder) found.push({ name, path });
      for (const child of isFolder ? namesIn(path) : []) {
        if (!child.startsWith('.')) visit(join(name, child), join(path, child), SCRIPT_NAME.test(child));
      }
    } catch (error) {
      if (!(error instanceof PigError)) throw error;
      if (isWanted || isFolder) found.push({ name, path });
    }
  };
  for (const word of words) visit(word, localPath(word, resolve(cwd)), true);
  return found;
}

function utf16Text(bytes: Buffer): string | undefined {
  if (bytes.length < 2 || bytes.length % 2 === 1) return undefined;
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return bytes.toString('utf16le');
  if ((first === 0xfe && second === 0xff) || first === 0) return Buffer.from(bytes).swap16().toString('utf16le');
  return undefined;
}

/** A script's text, even in an encoding that a run would not read, so that its other needs are found. */
export function decodeScript({ name, path }: ScriptFile): { text: string; remarks: Diagnostic[] } {
  if (statusOf(path)?.isDirectory()) namesIn(path);
  checkScriptFile(path);
  const bytes = attempt('read', name, () => readFileSync(path));
  const wide = utf16Text(bytes);
  const text = wide ?? bytes.toString();
  if (text.includes('\0')) throw new PigError('file-error', `'${name}' is not text`);
  const remark = (severity: Diagnostic['severity'], message: string, from: string): Diagnostic[] => [
    { severity, code: 'script-encoding', message, hint: `convert it with 'iconv -f ${from} -t UTF-8'` },
  ];
  if (wide !== undefined) return { text, remarks: remark('error', 'the script is in UTF-16', 'UTF-16') };
  if (Buffer.from(text).equals(bytes)) return { text, remarks: [] };
  return { text, remarks: remark('warning', 'some bytes are not UTF-8, and are read as U+FFFD', 'LATIN1') };
}
