import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { PigError } from '../diagnostics/diagnostic.ts';
import { closest } from '../diagnostics/suggest.ts';
import type { InputFile } from './file-system.ts';
import { expandBraces, isGlob, nameMatcher, splitList } from './glob-pattern.ts';
import { exists, isFolder, namesIn, realPath, statusOf, walk } from './operations.ts';
import { isHidden, isWithin, localPath, withoutScheme } from './paths.ts';

/** A pattern with no braces: the folder or file that its plain start names, and the names that follow. */
interface PathPattern {
  readonly start: string;
  readonly rest: readonly string[];
}

function patternsOf(glob: string, base: string): PathPattern[] {
  return expandBraces(withoutScheme(glob)).map((pattern) => {
    const names = pattern.split('/').filter((name) => name !== '' && name !== '.');
    const firstGlob = names.findIndex(isGlob);
    const plain = names.splice(0, firstGlob < 0 ? names.length : firstGlob);
    return { start: join(isAbsolute(pattern) ? sep : base, plain.join(sep)), rest: names };
  });
}

function matchesOf({ start, rest }: PathPattern): string[] {
  let paths = exists(start) ? [start] : [];
  for (const part of rest) {
    const matches = isGlob(part) ? nameMatcher(part) : undefined;
    paths = paths.filter(isFolder).flatMap((folder) => {
      if (matches === undefined) return [join(folder, part)].filter(exists);
      return namesIn(folder).flatMap((name) => (matches(name) ? [join(folder, name)] : []));
    });
  }
  return paths;
}

/** The existing paths that one Hadoop glob names, hidden ones too, sorted. */
export function expandGlob(glob: string, base: string): string[] {
  return [...new Set(patternsOf(glob, base).flatMap(matchesOf))].sort();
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

function inputRoots(location: string, base: string): string[] {
  const path = localPath(location, base);
  if (!isGlob(location)) {
    if (statusOf(path) !== undefined) return [path];
    throw new PigError('input-not-found', `the input '${location}' does not exist`, {
      hint: missingInputHint(location, path),
    });
  }
  const roots = expandGlob(location, base).filter((match) => !isHidden(basename(match)));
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
        else if (path === root && !status.isDirectory() && path !== '/dev/null') {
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
    const names = target.slice(root.length).split(sep).filter(Boolean);
    return rest.includes('..') || rest.every((part, at) => at >= names.length || nameMatcher(part)(names[at]));
  });
}
