import { accessSync, constants } from 'node:fs';
import { dirname } from 'node:path';
import { PigError } from '../diagnostics/diagnostic.ts';
import { attempt } from '../fs/errors.ts';
import { chunksOf, isFolder, statusOf } from '../fs/operations.ts';
import { localPath } from '../fs/paths.ts';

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
export function profilePath(location: string, cwd: string): string {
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
