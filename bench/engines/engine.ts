import type { Input } from '../data/table.ts';
import type { Job } from '../job.ts';
import type { Command } from '../measure.ts';

export interface Task {
  readonly job: Job;
  readonly inputs: readonly Input[];
  /** The engine's own working folder. */
  readonly folder: string;
  /** A folder to create for each output, relative to the working folder. */
  readonly outputs: readonly string[];
  readonly threads: number;
  readonly memory?: number;
}

/** Writes what the task needs into its folder, and gives the command to time. */
export type Engine = (task: Task) => Command;
