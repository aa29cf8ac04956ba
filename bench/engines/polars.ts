import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from '../measure.ts';
import { benchFile, cached } from '../places.ts';
import type { Task } from './engine.ts';

let python: string | undefined;

function setUpPython(): string {
  const interpreter = cached('venv', 'bin', 'python');
  if (!existsSync(interpreter)) execFileSync('python3', ['-m', 'venv', cached('venv')]);
  execFileSync(interpreter, ['-m', 'pip', '-q', '--disable-pip-version-check', 'install', '-r', 'requirements.txt'], {
    cwd: benchFile('.'),
  });
  return interpreter;
}

export function polars({ job, inputs, folder, outputs, threads }: Task): Command {
  python ??= setUpPython();
  const task = { job: job.file, inputs, outputs, sorted: job.sortedBy.length > 0 };
  writeFileSync(join(folder, 'task.json'), JSON.stringify(task));
  return {
    argv: [python, benchFile('engines/run_polars.py'), 'task.json'],
    env: { POLARS_MAX_THREADS: String(threads) },
  };
}
