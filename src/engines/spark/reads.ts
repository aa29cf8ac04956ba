import type { Block } from '../../runtime/blocks.ts';
import type { Read, Tally } from './records.ts';

/** Stands for what some neighbouring tasks wrote to an exchange. Spark keeps the bytes. */
export interface ShuffleBlock extends Block {
  readonly stage: number;
  readonly firstTask: number;
  readonly endTask: number;
  readonly firstBucket: number;
}

export function shuffleBlock(place: Omit<ShuffleBlock, keyof Omit<Block, 'firstBucket'>>, tally: Tally): ShuffleBlock {
  let total = 0;
  const ends = tally.bytes.map((bytes) => {
    total += bytes;
    return total;
  });
  return { ...place, file: -1, position: 0, ends, counts: tally.counts };
}

/** The fewest reads that bring these blocks. */
export function readsOf(blocks: readonly Block[]): Read[] {
  const reads: Read[] = [];
  for (const { stage, firstTask, endTask, firstBucket: first, ends } of blocks as readonly ShuffleBlock[]) {
    const last = reads.at(-1);
    const end = first + ends.length;
    const follows = last?.stage === stage && last.endTask === firstTask && last.first === first && last.end === end;
    if (follows) reads[reads.length - 1] = { ...last, endTask };
    else reads.push({ stage, firstTask, endTask, first, end });
  }
  return reads;
}

/** Numbers the stages that reads come from, as Spark's dependencies. */
export class Sources {
  readonly stages: number[] = [];

  /** As the Java side takes them. */
  encode(lists: readonly (readonly Read[])[]): number[][] {
    return lists.flat().map(({ stage, firstTask, endTask, first, end }) => {
      if (!this.stages.includes(stage)) this.stages.push(stage);
      return [this.stages.indexOf(stage), firstTask, endTask, first, end];
    });
  }
}
