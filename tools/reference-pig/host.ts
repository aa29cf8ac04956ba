import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { argsOf, type Case, layOut, type Run, storedIn } from '../../test/conformance/cases.mjs';
import { installed, JVM_OPTIONS, source } from './places.ts';

const TIME_LIMIT_MILLISECONDS = 30_000;
/** Hadoop's local runner never forgets a job, so a JVM is replaced before it fills up. */
const SCRIPTS_PER_JVM = 400;
const PIG_OPTIONS = ['-Dpig.logfile=/dev/null', '-Dpig.jobcontrol.sleep=2', '-Dpig.script.info.enabled=false'];

interface Jvm {
  readonly child: ChildProcessByStdio<Writable, Readable, null>;
  readonly replies: AsyncIterator<string>;
  readonly closed: Promise<unknown>;
  scripts: number;
}

function empty(folder: string): void {
  for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true, force: true });
}

/** Runs cases on Apache Pig, one at a time, in a JVM that stays up between them. */
export class PigHost {
  private readonly scratch: string;
  private jvm: Jvm | undefined;

  constructor() {
    if (!existsSync(installed('pig'))) throw new Error("Apache Pig is not set up: run 'npm run reference-pig'");
    this.scratch = mkdtempSync(join(tmpdir(), 'pig-host-'));
    for (const name of ['work', 'temp']) mkdirSync(join(this.scratch, name));
  }

  async run(testCase: Case): Promise<Run> {
    // A JVM cannot change its working folder, so the case's files come to it.
    const work = join(this.scratch, 'work');
    const files = layOut(testCase);
    empty(work);
    cpSync(files, work, { recursive: true });
    rmSync(files, { recursive: true });

    this.jvm ??= this.start(work);
    const { child, replies } = this.jvm;
    const args = [
      ...PIG_OPTIONS,
      `-Dpig.temp.dir=${join(this.scratch, 'temp')}`,
      '-x',
      'local',
      ...argsOf(testCase),
      'script.pig',
    ];
    const timer = setTimeout(() => child.kill('SIGKILL'), TIME_LIMIT_MILLISECONDS);
    child.stdin.write(`${args.join('\0')}\0\n`);
    const reply = await replies.next();
    clearTimeout(timer);
    if (reply.done || ++this.jvm.scripts === SCRIPTS_PER_JVM) await this.stop();
    if (reply.done) return { status: null, stdout: '', stderr: '', stored: new Map() };
    const [status, stdout, stderr] = reply.value.split(' ');
    return { status: Number(status), stdout: atob(stdout), stderr: atob(stderr), stored: storedIn(work) };
  }

  async close(): Promise<void> {
    await this.stop();
    rmSync(this.scratch, { recursive: true, force: true });
  }

  private start(cwd: string): Jvm {
    const classPath = [source('host/settings'), installed('host'), installed('lib', '*')].join(delimiter);
    const options = [...JVM_OPTIONS, '-Xms1g', '-Xmx2g', `-Djava.io.tmpdir=${join(this.scratch, 'temp')}`];
    const child = spawn(installed('java', 'bin', 'java'), [...options, '-cp', classPath, 'PigHost'], {
      cwd,
      env: { ...process.env, TZ: 'UTC' },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    return { child, replies, closed: once(child, 'close'), scripts: 0 };
  }

  private async stop(): Promise<void> {
    this.jvm?.child.kill('SIGKILL');
    await this.jvm?.closed;
    this.jvm = undefined;
    empty(join(this.scratch, 'temp'));
  }
}
