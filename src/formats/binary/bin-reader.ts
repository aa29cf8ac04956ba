import type { Split } from '../../runtime/split.ts';
import type { Tuple } from '../../values/value.ts';
import type { ColumnBatch, Reading } from '../definition.ts';
import { BATCH_ROWS, Batch, type Column } from './batch.ts';
import {
  RECORD_MARK,
  skipValues,
  TAGS,
  takeFields,
  takeRecordStart,
  takeShortLength,
  takeValue,
} from './bin-values.ts';
import { CUT_SHORT, cursor, Damage, takeByte, takeDouble, takeFloat, takeInt, takeLong } from './cursor.ts';
import { type FileWindow, throughWindow } from './file-window.ts';

export const BIN_FORMAT = 'a BinStorage file';

export const takeRecord = (): Tuple => takeFields(takeRecordStart());

/** A mark's bytes can occur in a value, so it counts only if a whole record follows, and then a mark or the end. */
function beginsRecord(window: FileWindow, position: number): boolean {
  try {
    return window.decodeAt(position, () => {
      skipValues(takeRecordStart());
      return window.position === window.size || takeInt() === RECORD_MARK;
    });
  } catch (error) {
    if (error instanceof Damage) return false;
    throw error;
  }
}

function firstRecordFrom(window: FileWindow, start: number, end: number): number {
  if (start === 0) return 0;
  const mark = Uint8Array.of(1, 2, 3, TAGS.tuple);
  let position = window.find(mark, start, end);
  while (position < end && !beginsRecord(window, position)) position = window.find(mark, position + 1, end);
  return position;
}

/** Reads a split. `step` decodes from the cursor, and gives the place after the last record that it took. */
function readSplit<Item>(
  split: Split,
  reading: Reading,
  step: (window: FileWindow, position: number) => Generator<Item, number>,
): Iterable<Item> {
  return throughWindow(split, reading.files, BIN_FORMAT, function* (window) {
    let position = firstRecordFrom(window, split.start, split.end);
    if (position >= split.end) return;
    while (position < split.end) position = yield* step(window, position);
    // Otherwise the next task would drop or repeat rows.
    if (firstRecordFrom(window, split.end, split.size) !== position)
      throw new Damage(`the records around byte ${position} do not follow one another`);
  });
}

function takeField(column: Column, expected: number, row: number): void {
  const tag = takeByte();
  if (tag === TAGS.null) column.setNull(row);
  else if (tag !== expected) column.setDynamic(row, takeValue(tag));
  else if (tag === TAGS.chararray) column.takeSlice(row, takeShortLength());
  else if (tag === TAGS.int) column.values[row] = takeInt();
  else if (tag === TAGS.long) column.values[row] = takeLong();
  else if (tag === TAGS.double) column.values[row] = takeDouble();
  else if (tag === TAGS.float) column.values[row] = takeFloat();
  else if (column.slices !== 0) column.takeSlice(row, takeInt());
  else column.values[row] = takeValue(tag);
}

export function binColumns(reading: Reading): (split: Split) => Iterable<ColumnBatch> {
  const batch = new Batch(reading);
  const { columns } = batch;
  const tags = columns.map((column) => TAGS[column?.type.kind ?? 'null']);

  function takeRow(): void {
    const width = takeRecordStart();
    const row = batch.count;
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index];
      if (index >= width) column?.setNull(row);
      else if (column === undefined) skipValues(1);
      else takeField(column, tags[index], row);
    }
    if (width > columns.length) skipValues(width - columns.length);
    batch.count++;
  }

  /** Takes the records that begin in the next `length` bytes and are whole in the window, which is at least one. */
  function takeRows(length: number): void {
    const stop = cursor.at + Math.min(length, cursor.end - cursor.at);
    takeRow();
    let { at } = cursor;
    try {
      for (; at < stop && batch.count < BATCH_ROWS; at = cursor.at) takeRow();
    } catch (error) {
      if (error !== CUT_SHORT) throw error;
      cursor.at = at;
    }
  }

  return (split) =>
    readSplit(split, reading, function* (window, position) {
      window.decodeAt(position, () => takeRows(split.end - position));
      const next = window.position;
      yield* batch.flush();
      return next;
    });
}

export function binTuples(reading: Reading): (split: Split) => Iterable<Tuple> {
  return (split) =>
    readSplit(split, reading, function* (window, position) {
      const tuple = window.decodeAt(position, takeRecord);
      const next = window.position;
      yield tuple;
      return next;
    });
}
