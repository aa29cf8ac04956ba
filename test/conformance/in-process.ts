import { rmSync } from 'node:fs';
import type { Resources } from '../../src/driver/job-types.ts';
import { runCommand } from '../../src/shell/command.ts';
import { EXIT } from '../../src/shell/exit-codes.ts';
import { argsOf, type Case, judge, layOut, type Run, storedIn } from './cases.mjs';

// The results were recorded in UTC.
process.env.TZ = 'UTC';

const TIME_LIMIT_MILLISECONDS = 30_000;

/** `tiny` makes even a few rows cross threads and spill. */
export type Pass = 'plain' | 'tiny';

export interface Outcome {
  readonly run: Run;
  /** Why the run does not meet the case. */
  readonly problem: string | undefined;
}

function resourcesFor({ flags, script }: Case, pass: Pass): Resources {
  if (pass === 'plain') return {};
  const budget = { threads: 2, memory: 2 ** 20 };
  // Key order is promised only for an input that counts as small, MultiStorage names each file for its task, and
  // each task has its own header and its own seeded RANDOM.
  return flags.includes('key-order') || /MultiStorage|WRITE_(OUTPUT_)?HEADER|RANDOM\('/.test(script)
    ? budget
    : { ...budget, smallInput: 0 };
}

export async function execute(testCase: Case, resources: Resources): Promise<Run> {
  const cwd = layOut(testCase);
  const signal = AbortSignal.timeout(TIME_LIMIT_MILLISECONDS);
  const output = { stdout: '', stderr: '' };
  try {
    const status = await runCommand([...argsOf(testCase), 'script.pig'], {
      cwd,
      env: process.env,
      signal,
      resources,
      stdin: async (): Promise<string> => '',
      stdout: (bytes: Uint8Array): void => {
        output.stdout += Buffer.from(bytes).toString('latin1');
      },
      stderr: (text: string): void => {
        output.stderr += text;
      },
    });
    return { ...output, status: signal.aborted ? null : status, stored: storedIn(cwd) };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** Split work has no order of its own, so an `exact` case is then held to its lines' bytes, in any order. */
function judgeLines(testCase: Case, run: Run): string | undefined {
  const sorted = (text: string): string => text.split('\n').sort().join('\n');
  const sections = testCase.sections.map((section) => ({ ...section, text: sorted(section.text) }));
  const stored = new Map([...run.stored].map(([path, text]) => [path, sorted(text)]));
  return judge({ ...testCase, sections }, { ...run, stdout: sorted(run.stdout), stored });
}

export async function runCase(testCase: Case, pass: Pass, spark?: Resources['spark']): Promise<Outcome> {
  const run = await execute(testCase, { ...resourcesFor(testCase, pass), spark });
  // A crash also exits non-zero, but is not the refusal that a `fails` case asks for.
  if (run.status === EXIT.bug) return { run, problem: `crashed: ${run.stderr.trim().split('\n')[0]}` };
  const { flags } = testCase;
  const isUnordered = pass === 'tiny' && flags.includes('exact') && !flags.includes('ordered');
  return { run, problem: (isUnordered ? judgeLines : judge)(testCase, run) };
}
