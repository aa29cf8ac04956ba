import { storerFor } from '../catalog.ts';
import type { InputFile } from '../fs/file-system.ts';
import { loadsOf } from '../plan/graph.ts';
import type { Load, Output } from '../plan/nodes.ts';
import type { Step } from '../plan/step.ts';
import type { Registry } from '../udf/registry.ts';
import type { Tuple } from '../values/value.ts';
import { Batch } from './batch.ts';
import { Collector } from './collect.ts';
import { failingAs, ScriptFailure } from './failure.ts';
import { JobRunner } from './job/runner.ts';
import type { Job, JobOutput, JobResult, Progress, Resources } from './job-types.ts';
import { filesOf, withOwnInputs } from './preflight.ts';
import type { PendingStore } from './schedule.ts';
import { pause, type Workspace } from './workspace.ts';

/** Holds STOREs until something needs them done, and hands jobs to the runner. */
export class Executor {
  /** The number of STOREs that have been committed, and that have failed. */
  readonly tally = { stored: 0, failed: 0 };
  private readonly workspace: Workspace;
  readonly resources: Resources;
  private readonly registry: Registry;
  private readonly pending: PendingStore[] = [];
  /** Those of the script that asked last. */
  private steps: readonly Step[] = [];
  private runner: JobRunner | undefined;

  constructor(workspace: Workspace, resources: Resources, registry: Registry) {
    this.registry = registry;
    this.workspace = workspace;
    this.resources = resources;
  }

  async store(output: Output, steps: readonly Step[], signal: AbortSignal): Promise<void> {
    this.steps = steps;
    if (output.target === undefined) throw new Error('a STORE has no target');
    const { location, format } = output.target;
    const { overwrites = false, publish } = storerFor(format);
    const path = publish ? this.workspace.scratchPath() : this.workspace.path(location);
    this.pending.push({ output, location, path, overwrites, publish, loads: loadsOf([output]) });
    if (!this.workspace.flag('opt.multiquery', true)) await this.flush(signal);
  }

  async dump(output: Output, steps: readonly Step[], signal: AbortSignal): Promise<void> {
    const into = async (bytes: Uint8Array): Promise<void> => {
      await this.workspace.report({ kind: 'bytes', bytes });
    };
    await this.run([{ output, into }], steps, signal);
  }

  async run(outputs: readonly JobOutput[], steps: readonly Step[], signal: AbortSignal): Promise<JobResult> {
    this.steps = steps;
    const loads = loadsOf(outputs.map(({ output }) => output));
    return this.runJob(outputs, new Map(loads.map((load) => [load, filesOf(load)])), signal);
  }

  /** Runs a small job, reports nothing, and gives each output's tuples. */
  async collect(outputs: readonly Output[], files: Job['files'], signal: AbortSignal): Promise<Tuple[][]> {
    const collectors = outputs.map((output) => new Collector(output));
    try {
      await this.start({ outputs: collectors, files, staysHere: true }, signal);
      return collectors.map(({ tuples }) => tuples);
    } finally {
      for (const collector of collectors) collector.close();
    }
  }

  /** Runs the pending STOREs as one batch. */
  async flush(signal: AbortSignal): Promise<void> {
    if (this.pending.length === 0) return;
    const batch = new Batch(this.pending.splice(0), this.workspace, this.runJob.bind(this));
    const summary = await failingAs('job', undefined, () => batch.run(signal));
    this.tally.stored += summary.stored.length;
    this.tally.failed += summary.failed.length;
    await this.workspace.report({ kind: 'batch', summary });
    if (summary.failed.length > 0 && this.workspace.flag('stop.on.failure', false)) throw new ScriptFailure('job', []);
  }

  discardPending(): void {
    this.pending.length = 0;
  }

  async close(): Promise<void> {
    await this.runner?.close();
    this.runner = undefined;
  }

  private async runJob(
    outputs: readonly JobOutput[],
    files: ReadonlyMap<Load, readonly InputFile[]>,
    signal: AbortSignal,
  ): Promise<JobResult> {
    const { workspace } = this;
    const watch = (progress?: Progress): void => void workspace.report({ kind: 'progress', progress });
    const show = async (printed: string): Promise<void> => {
      if (printed !== '') await workspace.report({ kind: 'log', text: workspace.secrets.hide(printed) });
    };
    // What a function printed matters most when its job has failed.
    const result = await this.start({ outputs, files, watch }, signal).finally(() => {
      watch();
      return show(this.registry.takeLogs());
    });
    await show(result.printed);
    await workspace.tell(result.warnings);
    await workspace.report({ kind: 'job', outputs: outputs.map(({ output }) => output), steps: this.steps, result });
    return result;
  }

  private async start(job: Omit<Job, 'properties' | 'base'>, signal: AbortSignal): Promise<JobResult> {
    const { properties, folder } = this.workspace;
    await pause(signal);
    const files = await withOwnInputs(job.files, properties, signal);
    this.runner ??= new JobRunner(this.resources);
    return this.runner.run({ ...job, files, properties: new Map(properties), base: folder }, signal);
  }
}
