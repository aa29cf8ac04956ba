import { isAbsolute, resolve, sep } from 'node:path';
import { load } from '../built.ts';
import { PigError } from '../diagnostics/diagnostic.ts';
import { reach } from './requests.ts';
import { isRemote, relative, schemeOf, serviceOf, splitUrl } from './urls.ts';

const STAGING_PREFIX = '.trotter-staging-';

/** Stands for the user's home folder in a working folder. Only a host knows that, and no path has such a name. */
const HOME = '//~';

/** Throws for a location that no file system takes. No message repeats a URL, which may hold a password. */
export function checkLocation(location: string): void {
  if (location === '') {
    throw new PigError('bad-location', 'the path is empty', { hint: 'check for a parameter with an empty value' });
  }
  const scheme = schemeOf(location);
  if (scheme === undefined || scheme === 'file') return;
  if (!isRemote(location)) {
    throw new PigError('unsupported-scheme', `${scheme}:// locations are not supported`, {
      hint: 'use hdfs:// or s3://, or copy or mount the files on this machine and use a local path',
    });
  }
  const [server] = splitUrl(location);
  // A secret key may have a slash in it.
  if (server.includes('@') || (serviceOf(location) === 's3' && /\/\/.*:/.test(server) && location.includes('@'))) {
    throw new PigError('bad-location', `${scheme}:// locations cannot hold credentials`, {
      hint: 'for S3, set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY; for HDFS, use kinit or HADOOP_USER_NAME',
    });
  }
}

/** The absolute path of a location that must be on this machine. As in Hadoop, a `file:` URL is not percent-decoded. */
export function localPath(location: string, base: string): string {
  checkLocation(location);
  if (isRemote(location)) {
    throw new PigError('unsupported-scheme', `this must be a local path, and not one of ${schemeOf(location)}://`, {
      hint: 'copyToLocal and copyFromLocal move files between the two',
    });
  }
  return resolve(base, location.replace(/^file:(\/\/(localhost)?(?=\/))?/i, ''));
}

/** The working folder that a default file system gives, unless that is this machine's. */
export function homeOn(defaultFs: string | undefined): string | undefined {
  const url = defaultFs?.trim();
  if (url === undefined || !isRemote(url)) return undefined;
  checkLocation(url);
  return splitUrl(url)[0] + HOME;
}

/** The user's home folder on a URL's server. */
export function remoteHome(url: string): string {
  const { home } = reach(url);
  const own = home !== undefined && serviceOf(home) === serviceOf(url) ? splitUrl(home)[1] : undefined;
  return serverOf(url) + (own ?? `/user/${load<typeof import('node:os')>('node:os').userInfo().username}`);
}

/** A working folder as a path, which for the home folder starts a host. */
export function folderOf(base: string): string {
  return isRemote(base) && base.endsWith(HOME) ? remoteHome(base) : base;
}

function serverOf(url: string): string {
  const [scheme, authority] = splitUrl(url)[0].split(/:(?:\/\/|$)/);
  if (authority) return `${scheme.toLowerCase()}://${authority}`;
  const defaultFs = serviceOf(url) === 'hadoop' ? reach(url).defaultFs : undefined;
  if (defaultFs !== undefined && schemeOf(defaultFs) === schemeOf(url)) return splitUrl(defaultFs)[0];
  throw new PigError('bad-location', `'${url}' names no ${serviceOf(url) === 's3' ? 'bucket' : 'server'}`, {
    hint: serviceOf(url) === 's3' ? 'write s3://BUCKET/PATH' : `write ${scheme}://HOST:PORT/PATH, or set fs.defaultFS`,
  });
}

/** Whether a location leads off this machine. */
export function leadsAway(location: string, base: string): boolean {
  return isRemote(location) || (isRemote(base) && !/^file:/i.test(location));
}

/** The path of a location, with no globs applied. A bare one is on the working folder's file system. */
export function resolvePath(location: string, base: string): string {
  if (!leadsAway(location, base)) return localPath(location, isRemote(base) ? '.' : base);
  checkLocation(location);
  if (isRemote(location)) return serverOf(location) + resolve(splitUrl(location)[1]);
  return serverOf(base) + resolve(isAbsolute(location) ? sep : splitUrl(folderOf(base))[1], location);
}

/** Whether `path` is `folder` or lies below it. Both are absolute. */
export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way) && splitUrl(path)[0] === splitUrl(folder)[0];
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
