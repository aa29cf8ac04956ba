import { accessSync, constants } from 'node:fs';
import { dirname } from 'node:path';
import { type Diagnostic, PigError } from '../diagnostics/diagnostic.ts';
import type { Secrets } from '../diagnostics/secrets.ts';
import { diagnosticOf } from '../driver/failure.ts';
import { attempt } from '../fs/errors.ts';
import { chunksOf, isFolder, statusOf, writeText } from '../fs/operations.ts';
import { localPath } from '../fs/paths.ts';
import { Profile } from './profile/index.ts';

const HINT = 'write --profile run.html SCRIPT';

function startsAsHtml(path: string): boolean {
  const [start] = chunksOf(path);
  return /^\s*<(!doctype html|html)/i.test(
    Buffer.from(start ?? [])
      .toString('utf8', 0, 200)
      .replace(/^\ufeff/, ''),
  );
}

/** The absolute path for `--profile`. Throws unless the page can go there and replace nothing but a page. */
function profilePath(location: string, cwd: string): string {
  const path = localPath(location, cwd);
  const status = statusOf(path);
  const isPage = status?.isFile() && (status.size === 0 || startsAsHtml(path));
  if (status !== undefined && !isPage) {
    throw new PigError('bad-option', `--profile would replace '${location}', which is not an HTML page`, {
      hint: HINT,
    });
  }
  if (/\.pig$/i.test(path)) {
    throw new PigError('bad-option', `--profile names the page to write, and '${location}' is a script's name`, {
      hint: HINT,
    });
  }
  const folder = dirname(path);
  if (!isFolder(folder)) throw new PigError('file-not-found', `cannot write '${location}': its folder does not exist`);
  attempt('write', location, () => accessSync(status ? path : folder, constants.W_OK));
  return path;
}

/** Gathers a run's profile, for a file that is checked before the run starts. */
export class ProfileFile {
  readonly profile = new Profile();
  private readonly path: string;

  constructor(location: string, cwd: string) {
    this.path = profilePath(location, cwd);
  }

  /** Returns a failure as a warning, since the exit code must still tell whether the STOREs were made. */
  write(scriptName: string, secrets: Secrets): Diagnostic[] {
    try {
      // The script may have put something else there.
      writeText(profilePath(this.path, dirname(this.path)), this.profile.page(scriptName, secrets));
      return [];
    } catch (error) {
      return [{ ...diagnosticOf(error), severity: 'warning', hint: undefined }];
    }
  }
}
