import { lstatSync, mkdtempSync, readdirSync, renameSync, rmdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { load } from '../built.ts';
import { PigError } from '../diagnostics/diagnostic.ts';
import { attempt } from './errors.ts';
import { exists, isFolder, makeFolder, namesIn, remove, writeText } from './operations.ts';
import { isWithin, stagingName, stagingSuffix } from './paths.ts';
import { isRemote } from './urls.ts';

/**
 * What to do about a target that exists at the commit: fail, replace it, or add to it. The last is for a target
 * that another output of the same batch lies inside.
 */
export type WhenPresent = 'fail' | 'replace' | 'merge';

export function outputExists(location: string): PigError {
  return new PigError('output-exists', `the output '${location}' already exists`, {
    hint: `to replace it, put "rmf ${location};" before the STORE`,
  });
}

function hostName(): string {
  return load<typeof import('node:os')>('node:os').hostname().replace(/\W/g, '_');
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

export const ownStagingPrefix = (): string => stagingName(`${process.pid}-${hostName()}-`);

/** Whether it is the name of a staging folder whose run, on this machine, has ended. */
export function isAbandoned(name: string): boolean {
  const [pid, host] = stagingSuffix(name)?.split('-') ?? [];
  return Number(pid) > 0 && host === hostName() && !isRunning(Number(pid));
}

/** Removes a staging folder. If its commit stopped between the two renames, the old output goes back first. */
function unwind(staging: string): void {
  const old = join(staging, 'old');
  if (exists(join(staging, 'new')) && isFolder(old)) {
    for (const name of namesIn(old)) {
      const target = join(dirname(staging), name);
      if (!exists(target)) attempt('restore', target, () => renameSync(join(old, name), target));
    }
  }
  remove(staging);
}

/** Clears away what killed runs on this machine left in a folder. */
export function removeAbandonedStaging(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      if (isAbandoned(name)) unwind(join(folder, name));
    }
  } catch {
    // The folder is missing or the leftovers are another user's. Neither stands in this run's way.
  }
}

function stagingBeside(path: string): string {
  return mkdtempSync(join(dirname(path), ownStagingPrefix()));
}

/** Like `remove`, but a folder goes out of sight first, so that a killed run leaves no part of it to be read. */
export function removeAtOnce(path: string): void {
  let doomed = path;
  try {
    if (!isRemote(path) && lstatSync(path).isDirectory()) {
      const hidden = stagingBeside(path);
      try {
        renameSync(path, hidden);
        doomed = hidden;
      } finally {
        if (doomed === path) rmdirSync(hidden);
      }
    }
  } catch {
    // The disk may be full, or the path missing. It is removed in place, which reports what matters.
  }
  remove(doomed);
}

/** The files of one STORE, which are out of sight until the commit. */
export interface Output {
  /** Where the files go. */
  readonly folder: string;
  commit(whenPresent: WhenPresent, markSuccess?: boolean): void;
  discard(): void;
}

/** A local output that is written in a hidden folder beside its target, and appears whole or not at all. */
export class StagedOutput implements Output {
  readonly folder: string;
  private readonly target: string;
  private readonly staging: string;
  private readonly highestMade: string | undefined;

  constructor(target: string) {
    this.target = target;
    this.highestMade = makeFolder(dirname(target));
    this.staging = attempt('write', target, () => stagingBeside(target));
    this.folder = join(this.staging, 'new');
    makeFolder(this.folder);
  }

  commit(whenPresent: WhenPresent, markSuccess = true): void {
    if (markSuccess) writeText(join(this.folder, '_SUCCESS'), '');
    if (!exists(this.target)) this.moveIn(this.folder, this.target);
    else if (whenPresent === 'fail') throw outputExists(this.target);
    else if (whenPresent === 'replace') this.replace();
    else this.merge();
    remove(this.staging);
  }

  /** Removes what was not committed, with the parent folders made for it while they are empty. */
  discard(): void {
    try {
      unwind(this.staging);
      if (this.highestMade === undefined) return;
      for (let at = dirname(this.target); isWithin(at, this.highestMade); at = dirname(at)) rmdirSync(at);
    } catch {
      // A parent holds other files by now. Staging that could not be removed is left to the next run.
    }
  }

  private replace(): void {
    const old = join(this.staging, 'old');
    makeFolder(old);
    attempt('replace', this.target, () => renameSync(this.target, join(old, basename(this.target))));
    this.moveIn(this.folder, this.target);
  }

  private merge(): void {
    const names = namesIn(this.folder).sort((a, b) => Number(a === '_SUCCESS') - Number(b === '_SUCCESS'));
    for (const name of names) this.moveIn(join(this.folder, name), join(this.target, name));
  }

  private moveIn(from: string, to: string): void {
    try {
      attempt('write', to, () => renameSync(from, to));
    } catch (error) {
      // Another run got there first.
      throw exists(to) ? outputExists(to) : error;
    }
  }
}
