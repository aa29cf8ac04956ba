import { load } from '../../built.ts';
import { MB } from '../../runtime/heap.ts';
import type { Resources } from '../job-types.ts';

const SMALL_INPUT = 16 * MB;
/** What a worker thread takes before it holds any rows. */
const THREAD_COST = 40 * MB;
/** A thread's heap has 1.5 GB of addresses, and buffers are rounded up to powers of two. */
const MAX_PER_THREAD = 512 * MB;

const TASK_MEMORY = 1024 * MB;
/** More buckets than these would cut a block too finely. */
const [BUCKETS, CLUSTER_BUCKETS] = [1024, 16_384];

/** How a run's threads and memory are divided. */
export interface Budget {
  readonly threads: number;
  /** For the blocks that pass between stages. */
  readonly pool: number;
  /** For the operators of each thread. */
  readonly perThread: number;
  readonly smallInput: number;
  readonly maxBuckets: number;
}

/** Up to half of what is free. A power of two, so that it is the same from one run to the next. */
function defaultMemory(): number {
  const { freemem } = load<typeof import('node:os')>('node:os');
  const available =
    process.availableMemory?.() || Math.min(freemem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.max(64 * MB, 2 ** Math.floor(Math.log2(available / 2)));
}

export function divide({ threads: wanted, memory = defaultMemory(), smallInput = SMALL_INPUT }: Resources): Budget {
  const cores = wanted ?? load<typeof import('node:os')>('node:os').availableParallelism();
  const threads = Math.min(cores, Math.max(2, Math.floor(memory / (THREAD_COST * 2))));
  const forRows = Math.max(memory - threads * THREAD_COST, memory / 2);
  const perThread = Math.floor(Math.min(forRows / 2 / threads, MAX_PER_THREAD));
  return { threads, pool: forRows - perThread * threads, perThread, smallInput, maxBuckets: BUCKETS };
}

/** On a cluster, `--memory` is for each task that runs at a time. */
export const taskMemory = ({ memory = TASK_MEMORY }: Resources): number => memory;

export function divideOnCluster(resources: Resources, slots: number): Budget {
  const one = divide({ ...resources, threads: 1, memory: taskMemory(resources) });
  return { ...one, threads: slots, maxBuckets: Math.min(CLUSTER_BUCKETS, Math.max(BUCKETS, slots * 16)) };
}
