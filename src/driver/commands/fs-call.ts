import { isAbsolute, relative } from 'node:path';
import { isGlob } from '../../fs/glob-pattern.ts';
import { expandGlob } from '../../fs/locations.ts';
import { withoutScheme } from '../../fs/paths.ts';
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

export interface Match {
  readonly path: string;
  /** Relative if the script's glob is. */
  readonly shown: string;
}

/** What the globs match. Each must match something, unless `mayBeMissing`. */
export function matching(globs: readonly string[], workspace: Workspace, mayBeMissing = false): Match[] {
  return globs.flatMap((glob) => {
    const paths = expandGlob(glob, workspace.folder);
    if (paths.length === 0 && !mayBeMissing)
      throw notFound(glob, isGlob(glob) ? 'the pattern matches nothing' : undefined);
    const absolute = isAbsolute(withoutScheme(glob));
    return paths.map((path) => ({ path, shown: absolute ? path : relative(workspace.folder, path) || '.' }));
  });
}
