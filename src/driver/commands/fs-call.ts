import { isGlob } from '../../fs/glob-pattern.ts';
import { findGlob } from '../../fs/locations.ts';
import type { Found } from '../../fs/operations.ts';
import { folderOf } from '../../fs/paths.ts';
import { isRemote, relative, schemeOf, splitUrl } from '../../fs/urls.ts';
import type { Workspace } from '../workspace.ts';
import { notFound } from './files.ts';

/** One use of a subcommand of `fs`. */
export interface FsCall {
  /** Without their dashes. */
  readonly flags: ReadonlySet<string>;
  readonly args: readonly string[];
  readonly workspace: Workspace;
  readonly signal: AbortSignal;
}

export interface FsCommand {
  /** What follows the name. Its `[-x]` parts are the flags that are accepted. */
  readonly usage: string;
  /** The fewest arguments, and the most if there is a limit. */
  readonly takes: readonly [number, number?];
  run(call: FsCall): unknown;
}

export interface Match extends Found {
  /** Relative if the script's glob is. */
  readonly shown: string;
}

/** Hadoop names a path in the way that it was asked for. */
function shownAs(glob: string, path: string, base: string): string {
  if (schemeOf(glob) !== undefined) return isRemote(glob) ? splitUrl(glob)[0] + splitUrl(path)[1] : path;
  return glob.startsWith('/') ? splitUrl(path)[1] : relative(folderOf(base), path) || '.';
}

/** What the globs match. Each must match something, unless `mayBeMissing`. */
export function matching(
  globs: readonly string[],
  workspace: Workspace,
  mayBeMissing = false,
  base = workspace.folder,
): Match[] {
  return globs.flatMap((glob) => {
    const paths = findGlob(glob, base);
    if (paths.length === 0 && !mayBeMissing)
      throw notFound(glob, isGlob(glob) ? 'the pattern matches nothing' : undefined);
    return paths.map((found) => ({ ...found, shown: shownAs(glob, found.path, base) }));
  });
}
