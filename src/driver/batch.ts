import { storerFor } from '../catalog.ts';
import { PigError } from '../diagnostics/diagnostic.ts';
import type { StoreSteps } from '../formats/definition.ts';
import type { InputFile } from '../fs/file-system.ts';
import { fileSystem } from '../fs/files.ts';
import { isWithin } from '../fs/paths.ts';
import { RemoteOutput } from '../fs/remote-output.ts';
import { type Output, StagedOutput, type WhenPresent } from '../fs/staged-output.ts';
import { isRemote } from '../fs/urls.ts';
import type { Load } from '../plan/nodes.ts';
import type { BatchSummary, StoreSummary } from './events.ts';
import { diagnosticOf, ScriptFailure } from './failure.ts';
import type { JobOutput, JobResult } from './job-types.ts';
import { checkInputs, checkOutputs, filesOf, reads } from './preflight.ts';
import { cutIntoJobs, type PendingStore, producersOf } from './schedule.ts';
import { pause, type Workspace } from './workspace.ts';

export type RunJob = (
  outputs: readonly JobOutput[],
  files: ReadonlyMap<Load, readonly InputFile[]>,
  signal: AbortSignal,
) => Promise<JobResult>;

/** STOREs that are checked together, and then run in as few jobs as their dependencies allow. */
export class Batch {
  private readonly stores: readonly PendingStore[];
  private readonly workspace: Workspace;
  private readonly runJob: RunJob;
  private readonly read: JobResult['read'][number][] = [];
  /** Those of the STOREs that have started, and whose outputs have not appeared. */
  private readonly started = new Map<PendingStore, StoreSteps>();
  private readonly stored = new Map<PendingStore, StoreSummary>();

  constructor(stores: readonly PendingStore[], workspace: Workspace, runJob: RunJob) {
    this.stores = stores;
    this.workspace = workspace;
    this.runJob = runJob;
  }

  /** Throws if the checks fail. A job that fails is reported, and those that do not need it still run, as in Pig. */
  async run(signal: AbortSignal): Promise<BatchSummary> {
    const { stores, stored, workspace } = this;
    checkOutputs(stores, workspace);
    const { producers, files } = checkInputs(stores);
    for (const job of cutIntoJobs(stores, producers, reads)) {
      const ready = job.filter((store) => producersOf(store, producers).every((producer) => stored.has(producer)));
      if (ready.length === 0) continue;
      try {
        await this.store(ready, files, signal);
      } catch (error) {
        signal.throwIfAborted();
        const span = ready.length === 1 ? ready[0].output.span : undefined;
        await workspace.tell(error instanceof ScriptFailure ? error.diagnostics : [diagnosticOf(error, span)]);
      }
      if (workspace.flag('stop.on.failure', false) && !ready.every((store) => stored.has(store))) break;
    }
    return {
      read: this.read,
      stored: stores.flatMap((store) => stored.get(store) ?? []),
      failed: stores.filter((store) => !stored.has(store)).map((store) => this.nameOf(store)),
    };
  }

  private async store(
    job: readonly PendingStore[],
    listed: Map<Load, readonly InputFile[]>,
    signal: AbortSignal,
  ): Promise<void> {
    const files = new Map<Load, readonly InputFile[]>();
    for (const load of job.flatMap(({ loads }) => loads)) {
      const found = listed.get(load) ?? filesOf(load);
      listed.set(load, found);
      files.set(load, found);
    }
    const staged: Output[] = [];
    try {
      for (const { path } of job) staged.push(isRemote(path) ? new RemoteOutput(path) : new StagedOutput(path));
      for (const [index, store] of job.entries()) await this.start(store, staged[index], signal);
      const outputs = job.map(({ output }, index) => ({ output, into: staged[index].folder }));
      const { read, written } = await this.runJob(outputs, files, signal);
      await pause(signal);
      this.read.push(...read.map((input) => ({ ...input, location: this.workspace.secrets.hide(input.location) })));
      for (const [index, store] of job.entries()) {
        if (await this.commit(store, staged[index], signal)) {
          this.stored.set(store, { location: this.nameOf(store), ...written[index] });
        } else if (this.workspace.flag('stop.on.failure', false)) break;
      }
    } finally {
      await this.abortStarted();
      // Backwards, since the first output may have made a folder that the others share.
      for (const output of staged.reverse()) output.discard();
    }
  }

  private async start(store: PendingStore, { folder }: Output, signal: AbortSignal): Promise<void> {
    const { target, span } = store.output;
    const steps = target && storerFor(target.format).steps?.(folder, this.workspace.properties, signal);
    if (steps === undefined) return;
    try {
      await steps.check();
      this.started.set(store, steps);
      await steps.start();
    } catch (error) {
      throw new ScriptFailure('job', [diagnosticOf(error, span)]);
    }
  }

  /** Never throws, since the failure that led here matters more. After a Ctrl-C, the steps do nothing. */
  private async abortStarted(): Promise<void> {
    for (const [store, steps] of this.started) {
      this.started.delete(store);
      await steps.abort().catch(async (error: unknown) => {
        if (!(error instanceof PigError)) return;
        await this.workspace.tell([{ ...diagnosticOf(error, store.output.span), severity: 'warning' }]);
      });
    }
  }

  /** Reports a failure, which spares the job's other STOREs. */
  private async commit(store: PendingStore, staged: Output, signal: AbortSignal): Promise<boolean> {
    const { workspace } = this;
    const { schema, span } = store.output;
    const steps = this.started.get(store);
    try {
      await steps?.commit();
      if (store.publish) {
        const publishing = { folder: staged.folder, schema, base: workspace.start, signal, pause: () => pause(signal) };
        await store.publish(publishing, fileSystem);
      } else {
        const markSuccess = workspace.flag('mapreduce.fileoutputcommitter.marksuccessfuljobs', true);
        staged.commit(this.whenPresent(store), markSuccess);
      }
      this.started.delete(store);
      await steps?.succeed();
      return true;
    } catch (error) {
      signal.throwIfAborted();
      await workspace.tell([diagnosticOf(error, span)]);
      return false;
    }
  }

  /** Scripts often repeat a database's URL as the location. */
  private nameOf({ location, publish }: PendingStore): string {
    return publish ? this.workspace.secrets.hide(location) : location;
  }

  private whenPresent({ path, overwrites }: PendingStore): WhenPresent {
    if (overwrites) return 'replace';
    return this.stores.some((other) => !other.publish && other.path !== path && isWithin(other.path, path))
      ? 'merge'
      : 'fail';
  }
}
