import { storerFor } from '../formats/table.ts';
import type { InputFile } from '../fs/file-system.ts';
import { loadsOf } from '../plan/graph.ts';
import type { Load, Output } from '../plan/nodes.ts';
import { Batch } from './batch.ts';
import { failingAs, ScriptFailure } from './failure.ts';
import { JobRunner } from './job/runner.ts';
import type { JobOutput, JobResult, Resources } from './job-types.ts';
import { filesOf } from './preflight.ts';
import type { PendingStore } from './schedule.ts';
import { pause, type Workspace } from './workspace.ts';

/** Holds STOREs until something needs them done, and hands jobs to the runner. */
export class Executor {
  /** The number of STOREs that have been committed, and that have failed. */
  readonly tally = { stored: 0, failed: 0 };
  private readonly workspace: Workspace;
  private readonly resources: Resources;
  private readonly pending: PendingStore[] = [];
  private runner: JobRunner | undefined;

  constructor(workspace: Workspace, resources: Resources) {
    this.workspace = workspace;
    this.resources = resources;
  }

  async store(output: Output, signal: AbortSignal): Promise<void> {
    if (output.target === undefined) throw new Error('a STORE has no target');
    const { location, format } = output.target;
    const { overwrites = false, publish } = storerFor(format);
    const path = publish ? this.workspace.scratchPath() : this.workspace.path(location);
    this.pending.push({ output, location, path, overwrites, publish, loads: loadsOf([output]) });
    if (!this.workspace.flag('opt.multiquery', true)) await this.flush(signal);
  }

  async dump(output: Output, signal: AbortSignal): Promise<void> {
    const files = new Map(loadsOf([output]).map((load) => [load, filesOf(load)]));
    const into = async (bytes: Uint8Array): Promise<void> => {
      await this.workspace.report({ kind: 'bytes', bytes });
    };
    await this.runJob([{ output, into }], files, signal);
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
  }

  private async runJob(
    outputs: readonly JobOutput[],
    files: ReadonlyMap<Load, readonly InputFile[]>,
    signal: AbortSignal,
  ): Promise<JobResult> {
    const { workspace } = this;
    await pause(signal);
    this.runner ??= new JobRunner(this.resources);
    const job = { outputs, files, properties: new Map(workspace.properties), base: workspace.folder };
    const result = await this.runner.run(job, signal);
    await workspace.tell(result.warnings);
    return result;
  }
}
