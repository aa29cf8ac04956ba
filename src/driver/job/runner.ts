import { LocalEngine } from '../../engines/local/local-engine.ts';
import type { Job, JobResult, Resources } from '../job-types.ts';
import { type Budget, divide } from './budget.ts';
import { JobRun } from './job-run.ts';
import { sizeOfFiles } from './splits.ts';

/** Runs the jobs of one script, on one engine. */
export class JobRunner {
  private readonly budget: Budget;
  private readonly engine: LocalEngine;
  private readonly startedAt = Date.now();

  constructor(resources: Resources) {
    this.budget = divide(resources);
    this.engine = new LocalEngine(this.budget.threads, this.budget.pool);
  }

  run(job: Job, signal: AbortSignal): Promise<JobResult> {
    const files = [...job.files].flatMap(([load, own]) => (load.sample === undefined ? own : []));
    if (sizeOfFiles(files) >= this.budget.smallInput) this.engine.startThreads();
    return new JobRun(job, this.engine, this.budget, this.startedAt, signal).run();
  }

  close(): Promise<void> {
    return this.engine.close();
  }
}
