import type { JoinMethod, Port } from '../../compile/ports.ts';
import type { Task } from '../../compile/stage.ts';
import type { InputFile } from '../../fs/file-system.ts';
import type { Node } from '../../plan/nodes.ts';
import { measure, narrow, type Partition } from '../../runtime/exchange.ts';
import { partitioningOf, sizeOfPort } from './ports.ts';
import { hotBuckets } from './skew.ts';
import { sampleSplits, sizeOfFiles, splitFiles } from './splits.ts';

const NO_INPUT = { index: 0, splits: [], inputs: [], partitions: [], inKeyOrder: false, rowsBefore: 0 };
const WHOLE: readonly Partition[] = [{ first: 0, end: 1 }];
const SAMPLE_BLOCKS = 48;

/** The work of one stage, and how to cut it up. */
export interface Work {
  /** There is too little to read for threads to pay. */
  readonly brief: boolean;
  readonly bytes: number;
  /** With `isExact`, no bucket is shared out among more. */
  tasks(count: number, isExact?: boolean): Task[];
  /** One task over a fair part of the input. */
  sample(): Task;
}

/** Cuts a list into at most `count` runs of about equal length. There is always at least one. */
function runsOf<Item>(items: readonly Item[], count: number): Item[][] {
  const runs = Math.max(1, Math.min(count, items.length));
  const cut = (run: number): number => Math.floor((run * items.length) / runs);
  return Array.from({ length: runs }, (_, run) => items.slice(cut(run), cut(run + 1)));
}

function cutBefore<Item>(items: readonly Item[], begins: (item: Item) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    if (runs.length === 0 || begins(item)) runs.push([]);
    runs[runs.length - 1].push(item);
  }
  return runs;
}

export function loadWork(files: readonly InputFile[], splits: (path: string) => boolean, smallInput: number): Work {
  const bytes = sizeOfFiles(files);
  const brief = bytes < smallInput;
  return {
    brief,
    bytes,
    tasks: (count) =>
      splitFiles(files, brief ? 1 : count, splits).map((own, index) => ({ ...NO_INPUT, index, splits: own })),
    sample: () => ({ ...NO_INPUT, splits: sampleSplits(files, splits) }),
  };
}

/** `files` is the number that PARALLEL asks of the node. */
export function exchangeWork(
  node: Node,
  ports: readonly Port[],
  method: JoinMethod | undefined,
  files: number | undefined,
  smallInput: number,
): Work {
  const bytes = ports.reduce((sum, port) => sum + sizeOfPort(port).bytes, 0);
  const [{ blocks, exchange, inKeyOrder }] = ports;
  const inputs = ports.map((port) => port.blocks);
  // After a large input the threads have warm code, which the main thread has not.
  const brief = bytes < (inKeyOrder ? smallInput : smallInput / 256);
  const isSingle = brief || bytes < smallInput / 8;
  const cut = (count: number, isExact: boolean): Partial<Task>[] => {
    const isOrderedByBlock = node.kind === 'checkpoint' || (node.kind === 'rank' && node.keys.length === 0);
    if (isOrderedByBlock)
      return runsOf(blocks, isSingle ? 1 : count).map((own) => ({ inputs: [own], partitions: WHOLE }));
    if (method?.kind === 'range') {
      const side = 1 - method.build;
      return runsOf(inputs[side], isSingle ? 1 : count).map((own) => ({ inputs: inputs.with(side, own) }));
    }
    if (partitioningOf(node) === undefined || (isSingle && files === undefined)) {
      return [{ inputs, partitions: [{ first: 0, end: exchange.buckets }], inKeyOrder: brief }];
    }
    const buckets = Array.from({ length: exchange.buckets }, (_, first) => ({ first, end: first + 1 }));
    // A dense rank depends on every key before it.
    const tasks =
      node.kind === 'rank' && node.dense ? 1 : Math.ceil((isSingle ? 1 : count) / (files ?? 1)) * (files ?? 1);
    const hot = hotBuckets(node, ports, method, isExact || inKeyOrder ? [] : buckets, bytes / tasks);
    const isApart = ({ first }: Partition): boolean => hot.has(first) || hot.has(first - 1);
    return runsOf(buckets, tasks)
      .flatMap((run) => cutBefore(run, isApart))
      .flatMap((own) => {
        const range = { first: own[0].first, end: own[0].first + own.length };
        const narrowed = inputs.map((all) => all.map((block) => narrow(block, range)));
        const shared = hot.get(range.first);
        const shares = shared
          ? runsOf(narrowed[shared.input], shared.tasks).map((some) => narrowed.with(shared.input, some))
          : [narrowed];
        return shares.map((share) => ({ inputs: share, partitions: buckets.slice(0, own.length), inKeyOrder }));
      });
  };
  return {
    brief,
    bytes,
    tasks(count: number, isExact = false): Task[] {
      let rows = 0;
      return cut(count, isExact).map((part, index) => {
        const task = { ...NO_INPUT, ...part, index, rowsBefore: rows };
        for (const partition of node.kind === 'rank' ? task.partitions : [])
          rows += measure(task.inputs[0], partition).count;
        return task;
      });
    },
    sample() {
      const chosen = runsOf(blocks, Math.min(SAMPLE_BLOCKS, Math.max(8, blocks.length / 8) | 0)).flatMap((run) =>
        run.slice(0, 1),
      );
      return { ...NO_INPUT, inputs: [chosen], partitions: WHOLE };
    },
  };
}
