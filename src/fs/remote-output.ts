import { PigError } from '../diagnostics/diagnostic.ts';
import { isServerFailure } from './errors.ts';
import { exists, makeFolder, namesIn, remove, writeText } from './operations.ts';
import { remoteListing } from './remote.ts';
import { request } from './requests.ts';
import { isAbandoned, type Output, outputExists, ownStagingPrefix, type WhenPresent } from './staged-output.ts';
import { basename, dirname, join, serviceOf } from './urls.ts';

const newStagingIn = (folder: string): string => join(folder, ownStagingPrefix() + Math.random().toString(36).slice(2));

/** Removes a staging folder. If its commit stopped between the two renames, the old output goes back first. */
function unwind(staging: string): void {
  if (serviceOf(staging) === 's3') return void request('discard', staging);
  const old = join(staging, 'old');
  for (const name of exists(old) && exists(join(staging, 'new')) ? namesIn(old) : []) {
    const target = join(dirname(staging), name);
    if (!exists(target)) request('rename', join(old, name), target);
  }
  remove(staging);
}

/** Clears away what killed runs on this machine left where an output is staged. */
export function removeAbandonedRemotely(target: string): void {
  const folder = serviceOf(target) === 's3' ? target : dirname(target);
  try {
    for (const [name] of remoteListing(folder)) if (isAbandoned(name)) unwind(join(folder, name));
  } catch (error) {
    // The folder is missing or the leftovers are another user's. Neither stands in this run's way.
    if (isServerFailure(error) || !(error instanceof PigError)) throw error;
  }
}

/** Staged beside its target and renamed, or on S3 staged inside it as uploads that the commit completes. */
export class RemoteOutput implements Output {
  readonly folder: string;
  private readonly target: string;
  private readonly staging: string;
  private readonly canRename: boolean;
  private isCommitted = false;

  constructor(target: string) {
    this.target = target;
    this.canRename = serviceOf(target) !== 's3';
    this.staging = newStagingIn(this.canRename ? dirname(target) : target);
    this.folder = join(this.staging, 'new');
    if (this.canRename) makeFolder(this.folder);
  }

  commit(whenPresent: WhenPresent, markSuccess = true): void {
    if (this.canRename) this.moveIn(whenPresent, markSuccess);
    else request('commit', this.staging, this.target, whenPresent, markSuccess);
    this.isCommitted = true;
  }

  discard(): void {
    try {
      if (!this.isCommitted) unwind(this.staging);
    } catch (error) {
      // Staging that cannot be removed, as when the server has gone, is left to the next run.
      if (!(error instanceof PigError)) throw error;
    }
  }

  private moveIn(whenPresent: WhenPresent, markSuccess: boolean): void {
    const { folder, target, staging } = this;
    if (markSuccess) writeText(join(folder, '_SUCCESS'), '');
    if (!exists(target)) request('rename', folder, target);
    else if (whenPresent === 'fail') throw outputExists(target);
    else if (whenPresent === 'replace') {
      makeFolder(join(staging, 'old'));
      request('rename', target, join(staging, 'old', basename(target)));
      request('rename', folder, target);
    } else {
      const names = namesIn(folder).sort((a, b) => Number(a === '_SUCCESS') - Number(b === '_SUCCESS'));
      for (const name of names) request('rename', join(folder, name), join(target, name));
    }
    remove(staging);
  }
}
