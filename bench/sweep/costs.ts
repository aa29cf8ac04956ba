import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Inputs } from './inputs.ts';
import { bareOf, type Item } from './item.ts';
import type { Timer } from './timers.ts';

const WARM_UP_RUNS = 20;

/** In nanoseconds for each row. */
export interface Cost {
  readonly whole: number;
  /** Less the bare load and store of the same columns, so it is negative if an item saves more than it adds. */
  readonly net: number;
  /** With what a run costs at any size. */
  readonly gross: number;
}

/** Turns one engine's times into costs for each row, without what a run costs at any size. */
export class Costs {
  private readonly timer: Timer;
  private readonly inputs: Inputs;
  private readonly bareCosts = new Map<string, number>();
  private fixedSeconds: number | undefined;

  constructor(timer: Timer, inputs: Inputs) {
    this.timer = timer;
    this.inputs = inputs;
  }

  async of(item: Item, rows: number, runs: number): Promise<Cost> {
    const bare = bareOf(item);
    this.fixedSeconds ??= await this.leastSeconds(bare, 1, WARM_UP_RUNS);
    const fixed = this.fixedSeconds;
    const perRow = async (timed: Item, count: number): Promise<number> =>
      (Math.max(0, (await this.leastSeconds(timed, rows, count)) - fixed) * 1e9) / rows;
    const key = `${this.inputs.keyOf(item)} ${rows}`;
    const bareCost = this.bareCosts.get(key) ?? (await perRow(bare, 2));
    this.bareCosts.set(key, bareCost);
    const whole = await perRow(item, runs);
    return { whole, net: whole - bareCost, gross: whole + (fixed * 1e9) / rows };
  }

  private async leastSeconds(item: Item, rows: number, runs: number): Promise<number> {
    const input = await this.inputs.fileFor(item, rows);
    const output = join(this.inputs.folder, 'output');
    let least = Number.POSITIVE_INFINITY;
    for (let run = 0; run < runs; run++) {
      rmSync(output, { recursive: true, force: true });
      least = Math.min(least, await this.timer.seconds(item, input, output));
    }
    return least;
  }
}
