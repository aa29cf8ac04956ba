import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { projectFile } from '../../tools/build/files.ts';

export interface Outcome {
  readonly failed: boolean;
  /** Standard output and standard error, as a terminal would show them. */
  readonly output: string;
}

/** An empty folder of a reader who has installed Trotter. */
export class ReadersFolder {
  readonly #root = realpathSync(mkdtempSync(join(tmpdir(), 'trotter-docs-')));
  readonly #cwd = join(this.#root, 'work');
  readonly #bin = join(this.#root, 'bin');

  constructor() {
    for (const folder of [this.#cwd, this.#bin, join(this.#root, 'node_modules')]) mkdirSync(folder);
    symlinkSync(projectFile(''), join(this.#root, 'node_modules/trotter-pig'));
    symlinkSync(process.execPath, join(this.#bin, 'node'));
    writeFileSync(join(this.#bin, 'pig'), '#!/bin/sh\nexec node "$TROTTER_PIG" "$@"\n', { mode: 0o755 });
  }

  write(file: string, text: string): void {
    const path = join(this.#cwd, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }

  run(command: string): Promise<Outcome> {
    const env = {
      ...process.env,
      PATH: this.#bin + delimiter + process.env.PATH,
      TROTTER_PIG: projectFile('dist/pig.cjs'),
      FORCE_COLOR: undefined,
    };
    return new Promise((resolve) => {
      const options = { cwd: this.#cwd, env, timeout: 120_000 };
      const child = execFile('bash', ['-o', 'pipefail', '-c', `exec 2>&1\n${command}`], options, (error, output) =>
        resolve({ failed: error !== null, output: output.replaceAll(`${this.#cwd}/`, '') }),
      );
      child.stdin?.end();
    });
  }

  remove(): void {
    rmSync(this.#root, { recursive: true });
  }
}
