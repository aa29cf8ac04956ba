import { dirname, join, resolve } from 'node:path';
import type { Element } from '@xmldom/xmldom';
import { load } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { siteFolders } from '../../hosts/java/site-folders.ts';
import { bytesIfAny, type Env } from '../../hosts/machine.ts';

type Properties = ReadonlyMap<string, string>;

const KEY = 'fs.defaultFS';
const OLD_KEY = 'fs.default.name';
/** Hadoop's own bound on variables that name variables. */
const MAX_DEPTH = 20;

function childrenOf(element: Element): Element[] {
  return Array.from(element.childNodes).filter((node) => node.nodeType === node.ELEMENT_NODE) as Element[];
}

function rootOf(path: string): Element | undefined {
  const text = bytesIfAny(path)?.toString().trim();
  if (!text) return undefined;
  const { DOMParser } = load<typeof import('@xmldom/xmldom')>('@xmldom/xmldom');
  try {
    return new DOMParser({ onError: () => {} }).parseFromString(text, 'text/xml').documentElement ?? undefined;
  } catch {
    // The parser's own message could quote a password.
    throw new PigError('file-error', `Hadoop's settings in '${path}' are not well-formed XML`);
  }
}

/** A file's properties in order, with those of the files that it includes. */
function entriesOf(path: string, seen: Set<string>): [string, string][] {
  const root = seen.has(path) ? undefined : rootOf(path);
  seen.add(path);
  const entries = (element: Element): [string, string][] => {
    if (element.localName === 'include') {
      return entriesOf(resolve(dirname(path), element.getAttribute('href')?.replace(/^file:/, '') ?? ''), seen);
    }
    if (element.localName !== 'property') return childrenOf(element).flatMap(entries);
    const field = (name: string): string | undefined =>
      (
        childrenOf(element).find((child) => child.localName === name)?.textContent ?? element.getAttribute(name)
      )?.trim();
    const [name, value] = [field('name'), field('value')];
    return name && value ? [[name === OLD_KEY ? KEY : name, value]] : [];
  };
  return root ? entries(root) : [];
}

function expand(text: string, known: Properties, env: Env): string {
  const variable = /\$\{(?:env\.(\w+)(?::?-([^}$]*))?|([^}$ ]+))\}/;
  let expanded = text;
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    expanded = expanded.replace(
      variable,
      (whole, name: string | undefined, otherwise: string | undefined, key: string) =>
        (name === undefined ? known.get(key) : env[name] || otherwise) ?? whole,
    );
  }
  return expanded;
}

/** The default file system that the properties or the site's `core-site.xml` name, found without a JVM. */
export function siteDefaultFs(env: Env, properties: Properties): string | undefined {
  const own = properties.get(KEY) || properties.get(OLD_KEY);
  const files = own ? [] : siteFolders(env).map((folder) => join(folder, 'core-site.xml'));
  const site = new Map(files.map((file) => entriesOf(file, new Set())).find((entries) => entries.length > 0));
  const written = own || site.get(KEY);
  if (written === undefined) return undefined;
  const name = expand(written.trim(), new Map([...site, ...properties]), env);
  // Hadoop still reads the forms that it had before URLs.
  if (name === 'local') return 'file:///';
  return name.includes('/') ? name : `hdfs://${name}`;
}
