import { foundIn, isFolder, isFoundFolder, move } from './operations.ts';
import { basename, dirname, join } from './urls.ts';

/** Where one of several runs of a task writes, in place of an output's staging folder. */
export function attemptFolder(folder: string, attempt: string): string {
  return join(dirname(folder), `attempt-${attempt}`);
}

function moveFiles(from: string, to: string): void {
  for (const child of foundIn(from)) {
    (isFoundFolder(child) ? moveFiles : move)(child.path, join(to, basename(child.path)));
  }
}

/** Makes an attempt's files part of the output. Those of the others go with the staging folder. */
export function adoptAttempt(folder: string, attempt: string): void {
  const own = attemptFolder(folder, attempt);
  if (isFolder(own)) moveFiles(own, folder);
}
