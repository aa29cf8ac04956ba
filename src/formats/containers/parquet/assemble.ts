import type { RowGroup } from 'hyparquet';
import { PigError } from '../../../diagnostics/diagnostic.ts';
import { unchanged } from '../../../values/containers.ts';
import { toDynamic } from '../../../values/dynamic.ts';
import { describeType } from '../../../values/schema.ts';
import { CHARARRAY, fieldType, type TupleType, type Type } from '../../../values/types.ts';
import { Bag, type Tuple, type Value } from '../../../values/value.ts';
import { Cursor } from './cursor.ts';
import { storedValues } from './encodings.ts';
import { chunkOf, type Node, type ParquetFile } from './file.ts';
import { pagesOf } from './pages.ts';
import { scalarConversion } from './scalars.ts';
import { childFor, fieldOf, isRepeated, kindOf } from './schema.ts';

export type ValueCursor = Cursor<ArrayLike<Value>>;
type Read<Result = Value> = () => Result;

/** Builds the values of one field of a row group from its columns. */
export class Assembler {
  /** Those that the readers made so far depend on. */
  readonly cursors: ValueCursor[] = [];
  private readonly file: ParquetFile;
  private readonly group: RowGroup;
  private readonly byPosition: boolean;

  constructor(file: ParquetFile, group: RowGroup, byPosition: boolean) {
    this.file = file;
    this.group = group;
    this.byPosition = byPosition;
  }

  cursor(node: Node, wanted: Type): ValueCursor {
    if (wanted.kind === 'tuple' || wanted.kind === 'bag' || wanted.kind === 'map') throw this.mismatch(node, wanted);
    const convert = scalarConversion(node.element, wanted);
    const pages = pagesOf(this.file, chunkOf(this.group, node.column), node);
    const cursor: ValueCursor = new Cursor<ArrayLike<Value>>(pages, node.definition, [], (encoded) => {
      const stored = storedValues(encoded, node.element);
      return convert === unchanged ? stored : Array.from(stored, (value) => convert(value));
    });
    this.cursors.push(cursor);
    return cursor;
  }

  field(node: Node, wanted: Type): Read {
    const isNested = isRepeated(node) || kindOf(node) !== 'scalar';
    if (isNested && wanted.kind === 'bytearray') return this.dynamic(node, fieldOf(node).type);
    if (isRepeated(node)) return this.bag(node, wanted);
    return isNested ? this.unlessAbsent(node, () => this.value(node, wanted), null) : this.value(node, wanted);
  }

  /** Reads it as `own`, and gives values that tell their types. */
  dynamic(node: Node, own: Type): Read {
    const read = this.field(node, own);
    const convert = toDynamic(own);
    return () => {
      const value = read();
      return value === null ? null : convert(value);
    };
  }

  private value(node: Node, wanted: Type): Read {
    const kind = kindOf(node);
    if (kind === 'list' && wanted.kind === 'bag') return this.bag(node.children[0], wanted);
    if (kind === 'map' && wanted.kind === 'map') return this.map(node.children[0], wanted.value);
    if (kind === 'struct' && wanted.kind === 'tuple') return this.tuple(node, wanted);
    if (kind !== 'scalar') throw this.mismatch(node, wanted);
    const cursor = this.cursor(node, wanted);
    return () => {
      const slot = cursor.take();
      return slot < 0 ? null : cursor.values[slot];
    };
  }

  private tuple(node: Node, wanted: TupleType): Read<Tuple> {
    const fields = wanted.fields ?? node.children.map((_, index) => ({ type: fieldType(wanted, index) }));
    const before = this.cursors.length;
    const reads = fields.map((field, index): Read => {
      const child = childFor(node, field, index, this.byPosition);
      return child ? this.field(child, field.type) : () => null;
    });
    const read = (): Tuple => reads.map((readField) => readField());
    if (this.cursors.length > before) return read;
    // Only a column can tell where the tuples are.
    const pass = this.field(node.children[0], fieldOf(node.children[0]).type);
    return () => {
      pass();
      return read();
    };
  }

  private bag(node: Node, wanted: Type): Read {
    if (wanted.kind !== 'bag') throw this.mismatch(node, wanted);
    const read = this.repeated(node, (): Read<Tuple> => {
      // Writers differ on the name of a list's element, so one wanted field reads it whatever it is called.
      const only = wanted.tuple.fields?.length === 1 && node.children.length === 1;
      const type = fieldType(wanted.tuple, 0);
      if (kindOf(node) === 'struct' && !only) return this.tuple(node, wanted.tuple);
      const readItem = kindOf(node) === 'struct' ? this.field(node.children[0], type) : this.value(node, type);
      return () => [readItem()];
    });
    return () => Bag.of(read());
  }

  private map(node: Node, wanted: Type): Read {
    const read = this.repeated(node, (): Read<[string, Value]> => {
      const key = this.field(node.children[0], CHARARRAY);
      const value = this.field(node.children[1], wanted);
      return () => [String(key()), value()];
    });
    return () => new Map(read());
  }

  private repeated<Item>(node: Node, item: () => Read<Item>): Read<readonly Item[]> {
    const makeReader = (): Read<readonly Item[]> => {
      const first = this.cursors.length;
      const read = item();
      const cursor = this.cursors[first];
      return () => {
        const items = [read()];
        while (cursor.repetition() === node.repetition) items.push(read());
        return items;
      };
    };
    return this.unlessAbsent(node, makeReader, []);
  }

  /** Where a field is absent, each of its columns has one entry to say so. */
  private unlessAbsent<Result>(node: Node, makeReader: () => Read<Result>, absent: Result): Read<Result> {
    const first = this.cursors.length;
    const read = makeReader();
    const cursors = this.cursors.slice(first);
    return () => {
      if (cursors[0].definition() >= node.definition) return read();
      for (const cursor of cursors) cursor.take();
      return absent;
    };
  }

  private mismatch(node: Node, wanted: Type): PigError {
    const { name, type } = fieldOf(node);
    const message = `the field '${name}' of ${this.file.path} is ${describeType(type)}, not ${describeType(wanted)}`;
    return new PigError('schema-mismatch', message, { hint: "DESCRIBE a LOAD with no schema to see the file's own" });
  }
}
