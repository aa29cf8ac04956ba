// Everything that generated code may name.

import { PigError } from '../diagnostics/diagnostic.ts';
import type { Long, Tuple } from '../values/value.ts';
import { kernels, u8, view } from './heap.ts';

export { bigArithmetic, negator } from '../values/arithmetic.ts';
export { comparator, compareDoubles, equality } from '../values/compare.ts';
export { DateTime } from '../values/datetime.ts';
export { Decimal } from '../values/decimal.ts';
export * from '../values/long.ts';
export { Bag, Tagged } from '../values/value.ts';
export { BATCH_BYTES, FinalAggregation, PartialAggregation } from './aggregation.ts';
export { boxedKey, lineKey } from './boxed-keys.ts';
export * from './boxed-payloads.ts';
export { GroupTable } from './group-table.ts';
export { endTopPrefix, GroupTops } from './group-tops.ts';
export { i32, u8, view, ZEROS } from './heap.ts';
export { JoinTable } from './join-table.ts';
export * from './keys.ts';
export { BagBuilder } from './large-bags.ts';
export * from './line-tuples.ts';
export * from './printing.ts';
export { RangeTable } from './range-table.ts';
export { bagView, RecordList } from './record-list.ts';
export { copyRecords, KeptKey } from './records.ts';
export { Region } from './region.ts';
export { Scalar, severalRows } from './scalar.ts';
export * from './scratch.ts';
export { SortedGroups } from './sorted-groups.ts';
export { SortedRows } from './sorted-rows.ts';
export { Sorter } from './sorter.ts';

export const { compareBytes, compareUtf16, copyBytes, equalBytes, findByte, putKeyText } = kernels;
export const { putWhole, scanDouble, scanFloat, scanInt, scanLong } = kernels;

/** A long beyond the safe integers, in a payload. */
export function putBigLong(at: number, value: bigint): void {
  u8[at] = 2;
  view.setBigInt64(at + 1, value, true);
}

export function padTuple(tuple: Tuple | null, width: number): Tuple {
  if (tuple !== null && tuple.length >= width) return tuple;
  return Array.from({ length: width }, (_, index) => tuple?.[index] ?? null);
}

export function rowLimit(count: Long, isNull: boolean): number {
  if (isNull || count < 0) {
    throw new PigError('bad-limit', `LIMIT needs a count of 0 or more, but this is ${isNull ? 'null' : count}`);
  }
  return Number(count);
}
