import { LocalEngine } from '../../engines/local/local-engine.ts';
import { SparkEngine } from '../../engines/spark/spark-engine.ts';
import type { Job, JobResult, Resources } from '../job-types.ts';
import { type Budget, divide, divideOnCluster, taskMemory } from './budget.ts';
import { JobRun } from './job-run.ts';
import { sizeOfFiles } from './splits.ts';

/** Runs the jobs of one script, on this machine or on Spark. */
export class JobRunner {
  private readonly resources: Resources;
  private readonly startedAt = Date.now();
  private local: { readonly budget: Budget; readonly engine: LocalEngine } | undefined;

  constructor(resources: Resources) {
    this.resources = resources;
  }

  async run(job: Job, signal: AbortSignal): Promise<JobResult> {
    const { resources } = this;
    if (resources.spark === undefined || job.staysHere) return this.runHere(job, signal);
    const slots = await resources.spark.ready(job.properties, taskMemory(resources), signal);
    const budget = divideOnCluster(resources, slots);
    const engine = new SparkEngine(resources.spark, slots, budget.pool);
    return new JobRun(job, engine, budget, this.startedAt, signal).run().finally(() => engine.close());
  }

  async close(): Promise<void> {
    await this.local?.engine.close();
  }

  private runHere(job: Job, signal: AbortSignal): Promise<JobResult> {
    const budget = this.local?.budget ?? divide(this.resources);
    const engine = this.local?.engine ?? new LocalEngine(budget.threads, budget.pool);
    this.local = { budget, engine };
    const files = [...job.files].flatMap(([load, own]) => (load.sample === undefined ? own : []));
    if (sizeOfFiles(files) >= budget.smallInput) engine.startThreads();
    return new JobRun(job, engine, budget, this.startedAt, signal).run();
  }
}
