import { isAbsolute, relative, resolve, sep } from 'node:path';
import { PigError } from '../diagnostics/diagnostic.ts';

const STAGING_PREFIX = '.trotter-staging-';

/** The path in a location. As in Hadoop, a `file:` URL is not percent-decoded. */
export function withoutScheme(location: string): string {
  if (location === '') {
    throw new PigError('bad-location', 'the path is empty', { hint: 'check for a parameter with an empty value' });
  }
  const scheme = /^([a-z][a-z0-9+.-]+):\//i.exec(location)?.[1];
  if (scheme !== undefined && scheme.toLowerCase() !== 'file') {
    // The rest of a URL may hold a password.
    throw new PigError('unsupported-scheme', `${scheme}:// locations are not supported`, {
      hint: 'copy the files to this machine, or mount them, and use a local path',
    });
  }
  return location.replace(/^file:(\/\/(localhost)?(?=\/))?/i, '');
}

/** The absolute path of a location, with no globs applied. */
export function localPath(location: string, base: string): string {
  return resolve(base, withoutScheme(location));
}

/** Whether `path` is `folder` or lies below it. Both are absolute. */
export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Hadoop reads no data from such files and folders. */
export function isHidden(name: string): boolean {
  return name.startsWith('_') || name.startsWith('.');
}

export function stagingName(suffix: string): string {
  return STAGING_PREFIX + suffix;
}

/** What `stagingName` was given, or undefined for any other name. */
export function stagingSuffix(name: string): string | undefined {
  return name.startsWith(STAGING_PREFIX) ? name.slice(STAGING_PREFIX.length) : undefined;
}
