import { closeSync, constants, fstatSync, mkdtempSync, openSync, readSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { load } from '../built.ts';
import { PigError } from '../diagnostics/diagnostic.ts';

// A task is a loop that never waits, so it cannot use Node's own pipes, which need the event loop.

/** The two ends of a pipe. */
export interface Pipe {
  readonly read: number;
  readonly write: number;
}

/** Makes pipes and files that have no name once it is closed, so they go however the process ends. */
export class Descriptors {
  private readonly folder: string;
  private made = 0;

  constructor(pipes: number) {
    const temporary = load<typeof import('node:os')>('node:os').tmpdir();
    try {
      this.folder = mkdtempSync(join(temporary, 'trotter-'));
      const paths = Array.from({ length: pipes }, (_, index) => join(this.folder, String(index)));
      load<typeof import('node:child_process')>('node:child_process').execFileSync('mkfifo', paths, {
        env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
      });
    } catch (error) {
      throw new PigError('cannot-start', `cannot make pipes in ${temporary}: ${(error as Error).message}`, {
        hint: 'a child process needs a POSIX system, and a TMPDIR that can be written',
      });
    }
  }

  /** `polled` names an end whose calls fail with EAGAIN where they would wait. */
  pipe(polled?: keyof Pipe): Pipe {
    const path = join(this.folder, String(this.made++));
    const open = (mode: number, end: keyof Pipe): number =>
      openSync(path, mode | (polled === end ? constants.O_NONBLOCK : 0));
    // Opening either end would wait for the other.
    const both = openSync(path, 'r+');
    const pipe = { read: open(constants.O_RDONLY, 'read'), write: open(constants.O_WRONLY, 'write') };
    closeSync(both);
    return pipe;
  }

  file(name: string): number {
    return openSync(join(this.folder, name), 'a+', 0o600);
  }

  close(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** At most the last `limit` bytes of a file, from a position on, with the position of its end. */
export function tailOf(descriptor: number, limit: number, from = 0): { text: string; end: number; isCut: boolean } {
  const end = fstatSync(descriptor).size;
  const start = Math.max(from, end - limit);
  const bytes = Buffer.alloc(end - start);
  readSync(descriptor, bytes, 0, bytes.length, start);
  return { text: bytes.toString(), end, isCut: start > from };
}
