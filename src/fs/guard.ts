import { PigError } from '../diagnostics/diagnostic.ts';
import { realPath } from './operations.ts';
import { folderOf, isWithin, remoteHome } from './paths.ts';
import { basename, dirname, isRemote, join, serviceOf, splitUrl } from './urls.ts';

export interface ProtectedFolders {
  readonly home: string;
  /** Where the run started, and where `cd` has led since. */
  readonly working: readonly string[];
}

/** One server has many names, so only the paths are compared. */
function remoteRole(path: string, working: readonly string[]): string | undefined {
  const [, rest] = splitUrl(path);
  if (rest === '/') return serviceOf(path) === 's3' ? 'is a whole bucket' : 'is the root folder';
  const near = working.filter((folder) => serviceOf(folder) === serviceOf(path));
  const roles = [[remoteHome(path), 'home'], ...near.map((folder) => [folderOf(folder), 'working'])];
  for (const [folder, role] of roles) {
    if (serviceOf(path) === 's3' && !near.some((one) => bucketOf(one) === bucketOf(path))) continue;
    const [, own] = splitUrl(folder);
    if (isWithin(own, rest)) return `${own === rest ? 'is' : 'holds'} the ${role} folder`;
  }
  return undefined;
}

const bucketOf = (url: string): string => splitUrl(url)[0].replace(/^\w+/, '');

function protectedRole(path: string, { home, working }: ProtectedFolders): string | undefined {
  if (isRemote(path)) return remoteRole(path, working);
  if (dirname(path) === path) return 'is the root folder';
  // Removing a symbolic link leaves its target alone, so the last name is not resolved.
  const entry = join(realPath(dirname(path)), basename(path));
  const roles = [[home, 'home'], ...working.filter((folder) => !isRemote(folder)).map((folder) => [folder, 'working'])];
  for (const [folder, role] of roles) {
    const real = realPath(folder);
    if (folder === path || real === entry) return `is the ${role} folder`;
    if (isWithin(folder, path) || isWithin(real, entry)) return `holds the ${role} folder`;
  }
  return undefined;
}

/** Refuses to remove or overwrite the folders that a path with an empty parameter in it tends to name. */
export function checkRemovable(path: string, folders: ProtectedFolders): void {
  const role = protectedRole(path, folders);
  if (role === undefined) return;
  throw new PigError('protected-path', `refusing to remove '${path}', which ${role}`, {
    hint: 'check for a parameter with an empty value',
  });
}
