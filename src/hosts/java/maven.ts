import { join } from 'node:path';
import type { Element } from '@xmldom/xmldom';
import { load } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { bytesIfAny, type Env, homeFolder } from '../machine.ts';

const CENTRAL = 'https://repo.maven.apache.org/maven2';

/** Where jars come from. */
export interface Repository {
  /** It has no password, and ends in a slash. */
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  /** The folder of Maven's own copies. */
  readonly local: string;
}

function badSettings(message: string): PigError {
  return new PigError('bad-mirror', message, { hint: 'TROTTER_MAVEN_URL, if set, is used in place of any mirror' });
}

function childrenAt(parents: readonly Element[], ...path: string[]): Element[] {
  const named = (elements: Element[], name: string): Element[] =>
    elements.flatMap((element) => Array.from(element.childNodes).filter((node) => node.nodeName === name) as Element[]);
  return path.reduce(named, [...parents]);
}

function textAt(parents: readonly Element[], env: Env, ...path: string[]): string {
  const text = childrenAt(parents, ...path).at(0)?.textContent ?? '';
  const expanded = text.replace(/\$\{(?:env\.(\w+)|user\.home)\}/g, (whole, name: string | undefined) =>
    name === undefined ? homeFolder(env) : (env[name] ?? whole),
  );
  return expanded.trim();
}

/** The user's settings, and then those of the installation. */
function readSettings(env: Env): Element[] {
  const installed = env.MAVEN_HOME || env.M2_HOME;
  const paths = [
    join(homeFolder(env), '.m2/settings.xml'),
    ...(installed ? [join(installed, 'conf/settings.xml')] : []),
  ];
  return paths.flatMap((path) => {
    const text = bytesIfAny(path)?.toString().trim();
    if (!text) return [];
    const { DOMParser } = load<typeof import('@xmldom/xmldom')>('@xmldom/xmldom');
    try {
      return new DOMParser({ onError: () => {} }).parseFromString(text, 'text/xml').documentElement ?? [];
    } catch {
      // The parser's own message could quote a password.
      throw badSettings(`'${path}' is not well-formed XML`);
    }
  });
}

/** Maven's rule: the first part of the list that names Central decides, and a wildcard counts if none does. */
function coversCentral(mirrorOf: string): boolean {
  const parts = mirrorOf.split(',').map((part) => part.trim());
  const naming = parts.find((part) => part === 'central' || part === '!central');
  return naming === undefined ? parts.includes('*') || parts.includes('external:*') : naming === 'central';
}

function basic(user: string, password: string): Record<string, string> {
  return user === '' ? {} : { authorization: `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}` };
}

function serverHeaders(settings: readonly Element[], id: string, env: Env): Record<string, string> {
  const servers = childrenAt(settings, 'servers', 'server');
  const server = servers.filter((one) => textAt([one], env, 'id') === id).slice(0, 1);
  const password = textAt(server, env, 'password');
  if (/^\{.+\}$/.test(password)) throw badSettings(`the password of the Maven server '${id}' is encrypted`);
  const headers = childrenAt(server, 'configuration', 'httpHeaders', 'property');
  return {
    ...basic(textAt(server, env, 'username'), password),
    ...Object.fromEntries(headers.map((one) => [textAt([one], env, 'name'), textAt([one], env, 'value')])),
  };
}

function remote(text: string, headers: Record<string, string>): Omit<Repository, 'local'> {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:', 'file:'].includes(url.protocol)) {
    throw badSettings('the Maven mirror is not an http, https or file URL');
  }
  const decode = load<typeof import('node:querystring')>('node:querystring').unescape;
  return {
    url: `${url.protocol}//${url.host}${url.pathname.replace(/\/?$/, '/')}`,
    headers: { ...headers, ...basic(decode(url.username), decode(url.password)) },
  };
}

/** `TROTTER_MAVEN_URL`, or the mirror that Maven would use for Central, or Central. */
export function mavenRepository(env: Env): Repository {
  const usual = join(homeFolder(env), '.m2/repository');
  if (env.TROTTER_MAVEN_URL) return { ...remote(env.TROTTER_MAVEN_URL, {}), local: usual };
  const settings = readSettings(env);
  const mirrors = childrenAt(settings, 'mirrors', 'mirror');
  const mirrorOf = (one: Element): string => textAt([one], env, 'mirrorOf');
  const mirror =
    mirrors.find((one) => mirrorOf(one) === 'central') ?? mirrors.find((one) => coversCentral(mirrorOf(one)));
  const local = textAt(settings, env, 'localRepository') || usual;
  if (mirror === undefined) return { ...remote(CENTRAL, {}), local };
  const id = textAt([mirror], env, 'id');
  if (textAt([mirror], env, 'blocked') === 'true') throw badSettings(`the Maven mirror '${id}' is blocked`);
  return { ...remote(textAt([mirror], env, 'url'), serverHeaders(settings, id, env)), local };
}
