import type { Stage, TaskResult } from '../../compile/stage.ts';
import { type ShuffleBlock, shuffleBlock } from './reads.ts';
import { type Outcome, partitionOffsets, type Tally } from './records.ts';

type Success = Extract<Outcome, { tallies: unknown }>;

/** The results of a stage's tasks. Neighbours share a block, so the driver's memory does not grow with their number. */
export class Outcomes {
  private readonly stage: Stage;
  private readonly tasks: number;
  private readonly tasksPerBlock: number;
  private readonly results = new Map<number, Omit<TaskResult, 'blocks'>>();
  private readonly tallies: Tally[][] = [];

  constructor(stage: Stage, tasks: number, maxBlocks: number) {
    this.stage = stage;
    this.tasks = tasks;
    this.tasksPerBlock = Math.ceil(tasks / maxBlocks);
  }

  get share(): number {
    return this.results.size / this.tasks;
  }

  has(task: number): boolean {
    return this.results.has(task);
  }

  /** A task may have run more than once, and its first result stands. */
  add({ task, tallies, ...result }: Success): void {
    if (this.has(task)) return;
    this.results.set(task, result);
    const block = Math.floor(task / this.tasksPerBlock);
    const sums = this.tallies[block];
    if (sums === undefined) this.tallies[block] = [...tallies];
    for (const [exchange, sum] of sums?.entries() ?? []) {
      for (let bucket = 0; bucket < sum.bytes.length; bucket++) {
        sum.bytes[bucket] += tallies[exchange].bytes[bucket];
        sum.counts[bucket] += tallies[exchange].counts[bucket];
      }
    }
  }

  /** In the order of the tasks. */
  all(): TaskResult[] {
    const offsets = partitionOffsets(this.stage);
    return Array.from({ length: this.tasks }, (_, firstTask): TaskResult => {
      const result = this.results.get(firstTask);
      if (result === undefined) throw new Error('Spark ended a stage with no result of one task');
      const endTask = Math.min(this.tasks, firstTask + this.tasksPerBlock);
      const blocks = this.stage.exchanges.map((_, exchange): ShuffleBlock[] => {
        if (firstTask % this.tasksPerBlock !== 0) return [];
        const place = { stage: this.stage.id, firstTask, endTask, firstBucket: offsets[exchange] };
        return [shuffleBlock(place, this.tallies[firstTask / this.tasksPerBlock][exchange])];
      });
      return { ...result, blocks };
    });
  }
}
