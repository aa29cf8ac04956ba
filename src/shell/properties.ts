import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { checkProperty } from '../driver/commands/settings.ts';
import { attempt } from '../fs/errors.ts';
import { exists } from '../fs/operations.ts';
import { localPath } from '../fs/paths.ts';
import type { CommandIo } from './io.ts';
import type { Options } from './options.ts';

const ESCAPES: Readonly<Record<string, string>> = { t: '\t', n: '\n', r: '\r', f: '\f' };

function unescaped(text: string): string {
  return text.replace(/\\(?:u([0-9a-fA-F]{4})|(.))/g, (_, hex: string | undefined, letter: string) =>
    hex === undefined ? (ESCAPES[letter] ?? letter) : String.fromCharCode(Number.parseInt(hex, 16)),
  );
}

function continues(line: string): boolean {
  let start = line.length;
  while (line[start - 1] === '\\') start--;
  return (line.length - start) % 2 === 1;
}

/** Reads the format of Java's `.properties` files. */
export function parseProperties(text: string): [string, string][] {
  const entries: [string, string][] = [];
  let begun = '';
  for (const line of [...text.split(/\r\n?|\n/), ''].map((raw) => raw.trimStart())) {
    if (begun === '' && /^([#!]|$)/.test(line)) continue;
    if (continues(line)) {
      begun += line.slice(0, -1);
      continue;
    }
    const [, key = '', value = ''] = /^((?:\\.|[^\\=:\s])*)\s*[=:]?\s*(.*)$/s.exec(begun + line) ?? [];
    entries.push([unescaped(key), unescaped(value)]);
    begun = '';
  }
  return entries;
}

/** Luigi writes UTF-8, and Java's tools write Latin-1. */
function propertiesText(path: string): string {
  const bytes = attempt('read', path, () => readFileSync(path));
  const text = bytes.toString();
  return Buffer.from(text).equals(bytes) ? text : bytes.toString('latin1');
}

/** The properties that a script starts with. Later sources win, in Pig's order. */
export function startingProperties(options: Options, { cwd, env }: CommandIo): Map<string, string> {
  const folder = env.PIG_CONF_DIR || (env.PIG_HOME && `${env.PIG_HOME}/conf`);
  const installed = folder ? [resolve(cwd, folder, 'pig.properties')].filter(exists) : [];
  const fromFiles = (paths: readonly string[]): [string, string][] =>
    paths.flatMap((path) => parseProperties(propertiesText(localPath(path, cwd))));
  const javaOptions = (env.PIG_OPTS ?? '').matchAll(/(?:^|\s)-D([^\s=]+)=(\S*)/g);
  const properties = new Map([
    ...fromFiles(installed),
    ...Array.from(javaOptions, ([, key, value]): [string, string] => [key, value]),
    ...options.defined,
    ...fromFiles(options.propertyFiles),
    ...options.switched,
  ]);
  const parallel = properties.get('default_parallel');
  if (parallel !== undefined) checkProperty('default_parallel', parallel);
  return properties;
}
