import type { ColumnChunk, CompressionCodec } from 'hyparquet';
import { PigError } from '../../../diagnostics/diagnostic.ts';
import type { FileSystem } from '../../../fs/file-system.ts';
import { join } from '../../../fs/urls.ts';
import { KB, MB } from '../../../runtime/heap.ts';
import { describeSchema } from '../../../values/schema.ts';
import type { Part, Storer, TupleWriter } from '../../definition.ts';
import { library, zlib } from './library.ts';
import { PIG_SCHEMA } from './schema.ts';
import { type HeldColumn, Shredder } from './shred.ts';
import { encodedTogether } from './text-bytes.ts';

const LEAST_HELD = 256 * KB;
const MOST_HELD = 32 * MB;
const EXTENSIONS: Readonly<Record<string, string>> = { UNCOMPRESSED: '', SNAPPY: '.snappy', GZIP: '.gz' };

function codecOf({ properties }: Part): CompressionCodec {
  const name = properties.get('parquet.compression') ?? 'uncompressed';
  if (name.toUpperCase() in EXTENSIONS) return name.toUpperCase() as CompressionCodec;
  throw new PigError('bad-format-options', `ParquetStorer cannot compress with '${name}'`, {
    hint: 'set parquet.compression to uncompressed, snappy or gzip',
  });
}

function openWriter(part: Part, files: FileSystem): TupleWriter {
  const { ByteWriter, ParquetWriter, writeColumn } = library();
  const codec = codecOf(part);
  const held = new Shredder(part.schema);
  const limit = Math.min(MOST_HELD, Math.max(LEAST_HELD, part.memory));
  const file = files.create(join(part.folder, `${part.name}${EXTENSIONS[codec]}.parquet`), 'replace');
  const writer = new ByteWriter();
  const parquet = new ParquetWriter({
    writer,
    schema: held.elements,
    codec,
    compressors: { GZIP: (bytes) => zlib().gzipSync(bytes) },
    kvMetadata: [{ key: PIG_SCHEMA, value: describeSchema(part.schema ?? []).slice(1, -1) }],
  });
  let rows = 0;

  function drain(): void {
    file.write(writer.getBytes(), 0, writer.index);
    writer.index = 0;
  }

  function writeChunk(pageData: HeldColumn): ColumnChunk {
    const { path } = pageData;
    const element = path[path.length - 1];
    const layout = { columnName: element.name, element, schemaPath: path, columnIndex: false, offsetIndex: false };
    const column = { ...layout, codec, compressors: parquet.compressors, stats: true, pageSize: MB };
    const values = element.converted_type === 'UTF8' ? encodedTogether(pageData.values) : pageData.values;
    const { chunk } = writeColumn({ writer, column, pageData: { ...pageData, values } });
    drain();
    return chunk;
  }

  // The library's own `write` cannot take apart a list whose repeated group has several fields, as a bag's does.
  function writeGroup(): void {
    const columns = held.columns.map(writeChunk);
    const size = columns.reduce((sum, chunk) => sum + (chunk.meta_data?.total_uncompressed_size ?? 0n), 0n);
    parquet.row_groups.push({ columns, total_byte_size: size, num_rows: BigInt(rows) });
    parquet.num_rows += BigInt(rows);
    held.clear();
    rows = 0;
  }

  return {
    write(tuple) {
      held.add(tuple);
      rows++;
      if (held.size >= limit) writeGroup();
    },
    close() {
      if (rows > 0) writeGroup();
      parquet.finish();
      drain();
      file.close();
      return writer.offset;
    },
  };
}

export function parquetStorer(options: readonly string[]): Storer {
  if (options.length > 0) {
    throw new PigError('bad-format-options', 'ParquetStorer takes no arguments', {
      hint: 'to compress, SET parquet.compression snappy',
    });
  }
  return { kind: 'tuples', followsSchema: true, check: (schema) => void new Shredder(schema), open: openWriter };
}
