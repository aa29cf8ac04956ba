import { view } from '../../runtime/heap.ts';
import { toDynamic } from '../../values/dynamic.ts';
import { BOOLEAN, CHARARRAY, DOUBLE, FLOAT, INT, LONG, type Type } from '../../values/types.ts';
import type { Value } from '../../values/value.ts';
import type { Column } from './batch.ts';
import { Damage, take, takeByte, takeDouble, takeFloat, takeInt, takeLong, takeText } from './cursor.ts';

/** Decodes from the cursor into a row of a column. */
export type TakeWritable = (row: number) => void;

const takeSignedByte = (): number => view.getInt8(take(1));

/** Hadoop's integer of variable length: a small one is its own byte, and otherwise that byte counts the rest. */
export function takeVarLength(): number {
  const first = takeSignedByte();
  if (first >= 0) return first;
  if (first > -113 || first < -116) throw new Damage('a length is negative or too large');
  let length = 0;
  for (let left = -112 - first; left > 0; left--) length = length * 256 + takeByte();
  return length;
}

const WRITABLES: Readonly<Record<string, { readonly type: Type; take(): Value } | undefined>> = {
  'org.apache.hadoop.io.Text': { type: CHARARRAY, take: () => takeText(takeVarLength()) },
  'org.apache.hadoop.io.IntWritable': { type: INT, take: takeInt },
  'org.apache.hadoop.io.LongWritable': { type: LONG, take: takeLong },
  'org.apache.hadoop.io.FloatWritable': { type: FLOAT, take: takeFloat },
  'org.apache.hadoop.io.DoubleWritable': { type: DOUBLE, take: takeDouble },
  'org.apache.hadoop.io.BooleanWritable': { type: BOOLEAN, take: () => takeByte() !== 0 },
  'org.apache.hadoop.io.ByteWritable': { type: INT, take: takeSignedByte },
  'org.apache.hadoop.io.NullWritable': { type: INT, take: () => null },
};

export const writableType = (className: string): Type | undefined => WRITABLES[className]?.type;

/** Undefined for a class that has no Pig type. */
export function writableTaker(className: string, column: Column): TakeWritable | undefined {
  const { type, take: takeValue } = WRITABLES[className] ?? {};
  if (type === undefined || takeValue === undefined) return undefined;
  if (type.kind !== column.type.kind) {
    const tag = toDynamic(type);
    return (row) => column.setDynamic(row, tag(takeValue()));
  }
  return type.kind === 'chararray'
    ? (row) => column.takeSlice(row, takeVarLength())
    : (row) => column.set(row, takeValue());
}
