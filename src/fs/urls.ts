import * as local from 'node:path';

// A path is an absolute local one, or `scheme://authority/path`. `node:path` would collapse the two slashes.

/** Which host serves a URL. */
export type Service = 'hadoop' | 's3';

const SERVICES: ReadonlyMap<string, Service> = new Map([
  ['hdfs', 'hadoop'],
  ['viewfs', 'hadoop'],
  ['webhdfs', 'hadoop'],
  ['s3', 's3'],
  ['s3a', 's3'],
  ['s3n', 's3'],
]);

/** In lower case. */
export function schemeOf(location: string): string | undefined {
  return /^([a-z][a-z0-9+.-]+):\//i.exec(location)?.[1].toLowerCase();
}

/** Undefined for what is on this machine. */
export function serviceOf(location: string): Service | undefined {
  return location[0] === '/' ? undefined : SERVICES.get(schemeOf(location) ?? '');
}

export const isRemote = (location: string): boolean => serviceOf(location) !== undefined;

/** The scheme and the authority, which a local path has none of, and the rest. */
export function splitUrl(path: string): [server: string, rest: string] {
  const server = isRemote(path) ? (/^\w+:(\/\/[^/]*)?/.exec(path)?.[0] ?? '') : '';
  return server === '' ? ['', path] : [server, path.slice(server.length) || '/'];
}

export function join(path: string, ...names: readonly string[]): string {
  const [server, rest] = splitUrl(path);
  return server + local.join(rest, ...names);
}

export function dirname(path: string): string {
  const [server, rest] = splitUrl(path);
  return server + local.dirname(rest);
}

export function basename(path: string): string {
  return local.basename(splitUrl(path)[1]);
}

/** The way from a folder to a path, or the whole path if it is on another file system. */
export function relative(folder: string, path: string): string {
  const [[from, start], [to, end]] = [splitUrl(folder), splitUrl(path)];
  return from === to ? local.relative(start, end) : path;
}

/** As Pig prints a path. */
export const asUrl = (path: string): string => (isRemote(path) ? path : `file:${path}`);
