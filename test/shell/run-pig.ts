import { runCommand } from '../../src/shell/command.ts';

export interface Run {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs the command in a folder that is also the home folder. Standard input says `pwd`. */
export async function pigIn(cwd: string, argv: readonly string[], env: Record<string, string> = {}): Promise<Run> {
  const run = { code: 0, stdout: '', stderr: '' };
  run.code = await runCommand(argv, {
    cwd,
    env: { HOME: cwd, PATH: process.env.PATH, ...env },
    stdin: async () => 'pwd',
    stdout: (bytes) => (run.stdout += Buffer.from(bytes).toString()),
    stderr: (text) => (run.stderr += text),
    signal: new AbortController().signal,
  });
  return run;
}
