import { PigError } from '../diagnostics/diagnostic.ts';
import { closest } from '../diagnostics/suggest.ts';
import type { InputFile } from './file-system.ts';
import { expandBraces, isGlob, nameMatcher, splitList } from './glob-pattern.ts';
import { type Found, find, foundIn, isFoundFolder, namesIn, realPath, statusOf, walk } from './operations.ts';
import { checkLocation, isHidden, isWithin, resolvePath } from './paths.ts';
import { basename, dirname, join, splitUrl } from './urls.ts';

/** A pattern with no braces: the folder or file that its plain start names, and the names that follow. */
interface PathPattern {
  readonly start: string;
  readonly rest: readonly string[];
}

function patternsOf(glob: string, base: string): PathPattern[] {
  checkLocation(glob);
  return expandBraces(glob).map((pattern) => {
    const [server, path] = splitUrl(pattern);
    const names = path.split('/');
    const firstGlob = names.findIndex(isGlob);
    if (firstGlob < 0) return { start: resolvePath(pattern || '.', base), rest: [] };
    const plain = names.splice(0, firstGlob).map((name) => `${name}/`);
    const rest = names.filter((name) => name !== '' && name !== '.');
    return { start: resolvePath(server + plain.join('') || '.', base), rest };
  });
}

function matchesOf({ start, rest }: PathPattern): Found[] {
  let found = [find(start) ?? []].flat();
  for (const part of rest) {
    const matches = isGlob(part) ? nameMatcher(part) : undefined;
    found = found.filter(isFoundFolder).flatMap(({ path: folder }) => {
      if (matches === undefined) return find(join(folder, part)) ?? [];
      return foundIn(folder).filter(({ path }) => matches(basename(path)));
    });
  }
  return found;
}

/** What one Hadoop glob names, hidden paths too, sorted. */
export function findGlob(glob: string, base: string): Found[] {
  const matches = patternsOf(glob, base).flatMap(matchesOf);
  return [...new Map(matches.map((found) => [found.path, found])).values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function expandGlob(glob: string, base: string): string[] {
  return findGlob(glob, base).map(({ path }) => path);
}

/** The locations in a LOAD's comma list. */
export function locationsIn(list: string): string[] {
  const locations = splitList(list).map((location) => location.trim());
  return locations.length > 1 && locations.at(-1) === '' ? locations.slice(0, -1) : locations;
}

function missingInputHint(location: string, path: string): string | undefined {
  if (location.startsWith('~')) return "a path's ~ is not expanded, so write the folder in full";
  const name = basename(path);
  const near = location.endsWith(name) ? closest(name, namesBeside(path)) : undefined;
  if (near !== undefined) return `did you mean '${location.slice(0, -name.length)}${near}'?`;
  return path === location ? undefined : `looked for ${path}`;
}

function namesBeside(path: string): string[] {
  try {
    return namesIn(dirname(path));
  } catch {
    return [];
  }
}

function inputRoots(location: string, base: string): Found[] {
  const path = resolvePath(location, base);
  if (!isGlob(location)) {
    const status = statusOf(path);
    if (status !== undefined) return [{ path, status }];
    throw new PigError('input-not-found', `the input '${location}' does not exist`, {
      hint: missingInputHint(location, path),
    });
  }
  const roots = findGlob(location, base).filter((match) => !isHidden(basename(match.path)));
  if (roots.length > 0) return roots;
  throw new PigError('input-not-found', `the input pattern '${location}' matches no files`, {
    hint: `looked for ${path}, leaving out names that start with _ or .`,
  });
}

/** The files that a LOAD reads: each location of its list in turn, and sorted within one. */
export function listInputFiles(location: string, base: string): InputFile[] {
  const files: InputFile[] = [];
  for (const root of locationsIn(location).flatMap((one) => inputRoots(one, base))) {
    walk(
      root,
      ({ path, status }) => {
        if (status.isFile()) files.push({ path, size: status.size });
        else if (path === root.path && !status.isDirectory() && path !== '/dev/null') {
          throw new PigError('bad-location', `the input '${path}' is a pipe or a device`, {
            hint: 'save the data to a file first',
          });
        }
      },
      isHidden,
    );
  }
  return files;
}

/** Whether a LOAD of `location` could find files in `folder`, which need not exist yet. */
export function mayReadFrom(location: string, base: string, folder: string): boolean {
  const target = realPath(folder);
  const patterns = locationsIn(location).flatMap((one) => patternsOf(one, base));
  return patterns.some(({ start, rest }) => {
    const root = realPath(start);
    if (isWithin(root, target)) return true;
    if (!isWithin(target, root)) return false;
    const names = target.slice(root.length).split('/').filter(Boolean);
    return rest.includes('..') || rest.every((part, at) => at >= names.length || nameMatcher(part)(names[at]));
  });
}
