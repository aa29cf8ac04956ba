import { PigError } from '../diagnostics/diagnostic.ts';

interface Failure {
  readonly code: string;
  readonly reason: string;
  readonly hint?: string;
}

const DENIED: Failure = { code: 'permission-denied', reason: 'permission denied' };
const FULL: Failure = { code: 'disk-full', reason: 'the disk is full', hint: 'free some space, or use another disk' };
const TOO_MANY: Failure = {
  code: 'too-many-open-files',
  reason: 'too many files are open',
  hint: "raise the limit with 'ulimit -n'",
};

const FAILURES: Readonly<Record<string, Failure>> = {
  ENOENT: { code: 'file-not-found', reason: 'there is no such file or folder' },
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: { code: 'permission-denied', reason: 'the file system is read-only' },
  ENOSPC: FULL,
  EDQUOT: FULL,
  EMFILE: TOO_MANY,
  ENFILE: TOO_MANY,
  EEXIST: { code: 'file-exists', reason: 'a file of that name is in the way' },
  EISDIR: { code: 'file-error', reason: 'it is a folder' },
  ENOTDIR: { code: 'file-error', reason: 'a part of the path is not a folder' },
  ENOTEMPTY: { code: 'file-error', reason: 'the folder is not empty' },
  ENAMETOOLONG: { code: 'file-error', reason: 'the name is too long' },
  ELOOP: { code: 'file-error', reason: 'its symbolic links form a loop' },
  ERR_INVALID_ARG_VALUE: { code: 'file-error', reason: 'it is not a valid path' },
};

/** The system's name for a failure, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Whether a server could not be reached. Asking it again would only repeat the wait. */
export function isServerFailure(error: unknown): boolean {
  return error instanceof PigError && error.diagnostic.code === 'file-server';
}

/** Runs a file operation. A failure becomes a `PigError` that reads "cannot VERB 'PATH': ...". */
export function attempt<Result>(verb: string, path: string, operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    const name = systemCode(error);
    if (name === undefined || !(error instanceof Error)) throw error;
    if (!(name in FAILURES || 'syscall' in error || name.startsWith('ERR_FS_'))) throw error;
    const { code, reason, hint } = FAILURES[name] ?? { code: 'file-error', reason: error.message };
    throw new PigError(code, `cannot ${verb} '${path}': ${reason}`, { hint });
  }
}
