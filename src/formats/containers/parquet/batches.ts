import type { RowGroup } from 'hyparquet';
import type { FileSystem } from '../../../fs/file-system.ts';
import type { Split } from '../../../runtime/split.ts';
import { type Need, partNeed } from '../../../values/need.ts';
import { type Schema, type Type, tupleOf } from '../../../values/types.ts';
import type { Tuple, Value } from '../../../values/value.ts';
import type { ColumnBatch } from '../../definition.ts';
import { Assembler, type ValueCursor } from './assemble.ts';
import type { Cursor } from './cursor.ts';
import { type Node, ParquetFile, unreadable } from './file.ts';
import { childFor, isRepeated, schemaOf } from './schema.ts';
import { TextColumn } from './text-column.ts';

const ROWS_A_BATCH = 1024;

/** One field of a row group. */
interface Column {
  /** A batch ends where one of their pages does. */
  readonly cursors: readonly Cursor<unknown>[];
  take(count: number): ColumnBatch['columns'][number];
}

const nullBatch = (): Value[] => new Array<Value>(ROWS_A_BATCH).fill(null);

function gather(cursor: ValueCursor, count: number, nulls: readonly Value[]): ArrayLike<Value> {
  const { values, slots, at } = cursor;
  cursor.at += count;
  if (slots === undefined) {
    return ArrayBuffer.isView(values)
      ? (values as Float64Array).subarray(at, at + count)
      : (values as Value[]).slice(at, at + count);
  }
  // Boxed numbers are cheaper to store in a young array than in one that is used again.
  const into = nulls.slice(0, count);
  for (let row = 0; row < count; row++) {
    const slot = slots[at + row];
    if (slot >= 0) into[row] = values[slot];
  }
  return into;
}

const isFlat = (node: Node): boolean => node.children.length === 0 && !isRepeated(node);

function boxedColumn(assembler: Assembler, node: Node, type: Type): Column {
  const values = nullBatch();
  if (isFlat(node)) {
    const cursor = assembler.cursor(node, type);
    return { cursors: [cursor], take: (count) => gather(cursor, count, values) };
  }
  const read = assembler.field(node, type);
  return {
    cursors: assembler.cursors,
    take(count) {
      for (let row = 0; row < count; row++) values[row] = read();
      return values;
    },
  };
}

function* groupBatches(group: RowGroup, columns: readonly (Column | undefined)[]): Generator<ColumnBatch> {
  const cursors = columns.flatMap((column) => column?.cursors ?? []);
  for (let left = Number(group.num_rows); left > 0; ) {
    const count = cursors.reduce((most, cursor) => Math.min(most, cursor.ready()), Math.min(left, ROWS_A_BATCH));
    if (count === 0) throw new Error('a column has too few values');
    left -= count;
    yield { count, columns: columns.map((column) => column?.take(count)), clean: true };
  }
  if (cursors.some((cursor) => cursor.ready() > 0)) throw new Error('a column has too many values');
}

type OpenColumns = (file: ParquetFile, group: RowGroup) => (Column | undefined)[];

function* splitBatches(split: Split, files: FileSystem, open: OpenColumns): Generator<ColumnBatch> {
  try {
    const file = new ParquetFile(split, files);
    for (const group of file.groupsIn(split.start, split.end)) yield* groupBatches(group, open(file, group));
  } catch (error) {
    throw unreadable(split.path, error);
  }
}

/** Reads only the columns of the fields that are needed. A field that a file lacks is null. */
export function columnReader(
  files: FileSystem,
  fields: Schema,
  need: Need,
  byPosition: boolean,
): (split: Split) => Iterable<ColumnBatch> {
  const texts = fields.map(({ type }) => (type.kind === 'chararray' ? new TextColumn() : undefined));
  const absent = nullBatch();
  const open: OpenColumns = (file, group) =>
    fields.map((field, index): Column | undefined => {
      if (partNeed(need, index) === undefined) return undefined;
      const node = childFor(file.root, field, index, byPosition);
      const text = texts[index];
      if (node === undefined) return { cursors: [], take: (count) => text?.nulls(count) ?? absent };
      if (!text || !isFlat(node)) return boxedColumn(new Assembler(file, group, byPosition), node, field.type);
      const cursor = text.open(file, group, node);
      return { cursors: [cursor], take: (count) => text.take(cursor, count) };
    });
  return (split) => splitBatches(split, files, open);
}

/** For files whose schema was not known when the script was checked. Each value tells its own type. */
export function* openTuples(split: Split, files: FileSystem): Generator<Tuple> {
  const open: OpenColumns = (file, group) => {
    const assembler = new Assembler(file, group, true);
    const read = assembler.dynamic(file.root, tupleOf(schemaOf(file)));
    return [{ cursors: assembler.cursors, take: (count) => Array.from({ length: count }, read) }];
  };
  for (const { columns } of splitBatches(split, files, open)) yield* columns[0] as Tuple[];
}
