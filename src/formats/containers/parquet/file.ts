import type { ColumnMetaData, FileMetaData, RowGroup, SchemaElement } from 'hyparquet';
import { PigError } from '../../../diagnostics/diagnostic.ts';
import type { FileSystem, InputFile } from '../../../fs/file-system.ts';
import { decodeUtf8 } from '../../../values/utf8.ts';
import { library, readerOf } from './library.ts';

const MAGIC = 'PAR1';
/** The footer's length, then the magic. */
const TAIL = 8;
const MAX_DEPTH = 100;

/** A field of a file's schema. */
export interface Node {
  readonly element: SchemaElement;
  readonly children: readonly Node[];
  /** The levels of a value that is present. */
  readonly definition: number;
  readonly repetition: number;
  /** The place of its first column in a row group. */
  readonly column: number;
}

/** Whatever goes wrong in decoding a file is the file's fault. */
export function unreadable(path: string, error: unknown): PigError {
  if (error instanceof PigError) return error;
  const isStated = error instanceof Error && error.constructor === Error;
  const reason = isStated ? error.message : 'its contents are corrupt';
  return new PigError('corrupt-file', `cannot read ${path} as Parquet: ${reason}`, {
    hint: 'check that it is a Parquet file, and that it was written and copied whole',
  });
}

function treeOf(elements: readonly SchemaElement[]): Node {
  let next = 0;
  let columns = 0;
  const read = (definition: number, repetition: number, depth: number): Node => {
    if (depth > MAX_DEPTH) throw new Error(`its fields are nested more than ${MAX_DEPTH} deep`);
    const element = elements[next++];
    const children: Node[] = [];
    const node = { element, children, definition, repetition, column: columns };
    if (depth > 0 && !element.num_children) columns++;
    while (children.length < (element.num_children ?? 0)) {
      const kind = elements[next].repetition_type;
      children.push(
        read(definition + Number(kind !== 'REQUIRED'), repetition + Number(kind === 'REPEATED'), depth + 1),
      );
    }
    return node;
  };
  return read(0, 0, 0);
}

export function chunkOf(group: RowGroup, column: number): ColumnMetaData {
  const { meta_data: chunk, file_path: elsewhere } = group.columns[column];
  if (chunk === undefined || elsewhere) throw new Error('a column is encrypted, or lies in another file');
  return chunk;
}

/** Some writers put a zero for the offset of a page that is not there. */
export function startOf(chunk: ColumnMetaData): number {
  const offsets = [chunk.dictionary_page_offset, chunk.data_page_offset].map(Number);
  return Math.min(...offsets.filter((offset) => offset > 0));
}

export class ParquetFile {
  readonly path: string;
  readonly metadata: FileMetaData;
  readonly root: Node;
  private readonly size: number;
  private readonly files: FileSystem;

  constructor({ path, size }: InputFile, files: FileSystem) {
    this.path = path;
    this.size = size;
    this.files = files;
    try {
      this.metadata = this.readFooter();
      this.root = treeOf(this.metadata.schema);
    } catch (error) {
      throw unreadable(path, error);
    }
  }

  /** The row groups that start in a range of bytes. */
  groupsIn(start: number, end: number): RowGroup[] {
    return this.metadata.row_groups.filter((group) => {
      if (group.num_rows === 0n) return false;
      const at = startOf(chunkOf(group, 0));
      if (at >= this.size) throw new Error('a row group lies past its end');
      return at >= start && at < end;
    });
  }

  /** The file is open only meanwhile, since a task may stop reading at any batch. */
  read(position: number, length: number): Uint8Array {
    if (!(position >= 0 && length >= 0 && position + length <= this.size)) throw new Error('a part of it is missing');
    const bytes = new Uint8Array(length);
    const file = this.files.open(this.path);
    try {
      if (file.read(bytes, 0, length, position) < length) throw new Error('it is cut short');
    } finally {
      file.close();
    }
    return bytes;
  }

  private readFooter(): FileMetaData {
    if (this.size < MAGIC.length + TAIL) throw new Error('it is too short');
    const tail = this.read(this.size - TAIL, TAIL);
    const magic = decodeUtf8(tail, TAIL - MAGIC.length);
    if (magic === 'PARE') throw new Error('it is encrypted');
    if (magic !== MAGIC) throw new Error('it has no footer, so it is cut short or of another format');
    const length = readerOf(tail).view.getUint32(0, true) + TAIL;
    const metadata = library().parquetMetadata(this.read(this.size - length, length), { geoparquet: false });
    const counts = metadata.row_groups.map((group) => group.num_rows);
    if (counts.some((count) => count < 0n) || counts.reduce((sum, count) => sum + count, 0n) !== metadata.num_rows)
      throw new Error('its counts of rows disagree');
    return metadata;
  }
}
