import { load } from '../../built.ts';
import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Workspace } from '../workspace.ts';

type ChildProcesses = typeof import('node:child_process');

const MAX_CAPTURED_BYTES = 1 << 26;

function cannotRun(command: string, error: unknown): PigError {
  const reason = error instanceof Error ? error.message : String(error);
  return new PigError('command-failed', `cannot run '${command}' with bash: ${reason}`);
}

/** Runs a parameter's command in backticks. */
export function captureShell(command: string, workspace: Workspace): { status: number; stdout: string } {
  if (command.includes('\0')) throw cannotRun(command, 'it holds a null character');
  const { error, status, stdout, stderr } = load<ChildProcesses>('node:child_process').spawnSync(
    'bash',
    ['-c', command],
    {
      cwd: workspace.start,
      env: workspace.env,
      encoding: 'utf8',
      maxBuffer: MAX_CAPTURED_BYTES,
    },
  );
  if (error !== undefined) throw cannotRun(command, error);
  if (stderr !== '') workspace.report({ kind: 'log', text: stderr });
  return { status: status ?? 1, stdout };
}

/** Runs `sh`. As in Pig, it runs where the run started, whatever `cd` has done. */
export async function runShell(command: string, workspace: Workspace, signal: AbortSignal): Promise<void> {
  if (command.includes('\0')) throw cannotRun(command, 'it holds a null character');
  const child = load<ChildProcesses>('node:child_process').spawn('bash', ['-c', command], {
    cwd: workspace.start,
    env: workspace.env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const stop = (): void => {
    child.kill();
    // The command's own children may hold the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const ended = new Promise<string | undefined>((resolve, reject) => {
    child.on('error', (error) => reject(cannotRun(command, error)));
    child.on('close', (status, killedBy) => resolve(status === 0 ? undefined : (killedBy ?? `exit code ${status}`)));
  });
  const forward = async (): Promise<void> => {
    for await (const bytes of child.stdout) await workspace.report({ kind: 'bytes', bytes });
  };
  child.stderr.setEncoding('utf8').on('data', (text: string) => workspace.report({ kind: 'log', text }));
  signal.addEventListener('abort', stop);
  try {
    const [failure] = await Promise.all([ended, forward()]);
    if (failure !== undefined) throw new PigError('command-failed', `the command '${command}' ended with ${failure}`);
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}
