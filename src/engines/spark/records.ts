// What passes through Spark, which reads none of it.

import type { Stage, Task, TaskFailure, TaskResult } from '../../compile/stage.ts';

/** A shuffle record is the writing task's number, its partition and its count of rows, and then the rows. */
export const RECORD_HEADER = 12;

export interface RecordHeader {
  readonly task: number;
  readonly partition: number;
  readonly count: number;
}

export function headerOf(record: Buffer): RecordHeader {
  return { task: record.readInt32BE(0), partition: record.readInt32BE(4), count: record.readInt32BE(8) };
}

export function putHeader(record: Buffer, at: number, { task, partition, count }: RecordHeader): void {
  record.writeInt32BE(task, at);
  record.writeInt32BE(partition, at + 4);
  record.writeInt32BE(count, at + 8);
}

/** The partitions from `first` up to `end`, of the tasks from `firstTask` up to `endTask` of one stage. */
export interface Read {
  readonly stage: number;
  readonly firstTask: number;
  readonly endTask: number;
  readonly first: number;
  readonly end: number;
}

/** In place of each list of blocks, the reads that bring them. */
export interface ShippedStage extends Omit<Stage, 'broadcasts' | 'meter'> {
  readonly broadcasts: readonly (readonly Read[])[];
  /** The bytes that an executor's process may hold between reading and writing. */
  readonly pool: number;
  /** The driver's. */
  readonly timeZone: string;
}

export interface ShippedTask extends Omit<Task, 'inputs'> {
  readonly inputs: readonly (readonly Read[])[];
}

/** For each bucket of an exchange, the bytes and the rows that a task wrote. */
export interface Tally {
  readonly bytes: Float64Array;
  readonly counts: Float64Array;
}

export type Outcome = { readonly task: number } & (
  | TaskFailure
  | { readonly bug: string }
  | (Omit<TaskResult, 'blocks'> & { readonly tallies: readonly Tally[] })
);

/** The last thing that a task sends. */
export interface Report {
  readonly outcome: Outcome;
  /** What users' functions printed. */
  readonly said: string;
}

/** All the exchanges of a stage share one shuffle. This gives the first partition of each, and then their number. */
export function partitionOffsets({ exchanges }: Pick<Stage, 'exchanges'>): number[] {
  const offsets = [0];
  for (const { buckets } of exchanges) offsets.push(offsets[offsets.length - 1] + buckets);
  return offsets;
}
