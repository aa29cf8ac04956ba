import type { ColumnMetaData, CompressionCodec, Encoding, PageHeader } from 'hyparquet/src/types.js';
import { decompress } from './codecs.ts';
import { type Node, type ParquetFile, startOf } from './file.ts';
import { library, readerOf, zlib } from './library.ts';
import { isOneRun, readRuns } from './runs.ts';

const USUAL_HEADER = 1024;

/** Values that are not null, still in their encoding. */
export interface Encoded {
  readonly isDictionary: boolean;
  readonly encoding: Encoding;
  readonly bytes: Uint8Array;
  readonly count: number;
}

export interface Page extends Encoded {
  /** The number of entries, nulls included. */
  readonly size: number;
  /** Absent where all are zero. */
  readonly repetitions?: Int32Array;
  /** Absent where no entry is null. */
  readonly definitions?: Int32Array;
}

/** A header does not tell its length, and its statistics may be long. */
function readHeader(file: ParquetFile, at: number, end: number): { header: PageHeader; length: number } {
  for (let guess = USUAL_HEADER; ; guess *= 16) {
    const reader = readerOf(file.read(at, Math.min(guess, end - at)));
    try {
      return { header: library().parquetHeader(reader), length: reader.offset };
    } catch {
      if (guess >= end - at) throw new Error('the header of a page is corrupt');
    }
  }
}

function countOf(levels: Int32Array, level: number): number {
  let count = 0;
  for (let index = 0; index < levels.length; index++) if (levels[index] === level) count++;
  return count;
}

function dataPage(node: Node, size: number, encoding: Encoding, [repeated, defined, bytes]: Uint8Array[]): Page {
  const levels = (runs: Uint8Array, most: number): Int32Array => readRuns(runs, 32 - Math.clz32(most), size);
  const isFull = node.definition === 0 || size === 0 || isOneRun(defined, node.definition, size);
  const definitions = isFull ? undefined : levels(defined, node.definition);
  const repetitions = node.repetition === 0 ? undefined : levels(repeated, node.repetition);
  const count = definitions ? countOf(definitions, node.definition) : size;
  return { isDictionary: false, encoding, bytes, count, size, repetitions, definitions };
}

function decodePage(header: PageHeader, body: Uint8Array, codec: CompressionCodec, node: Node): Page {
  const { dictionary_page_header: dictionary, data_page_header: first, data_page_header_v2: second } = header;
  if (second) {
    const middle = second.repetition_levels_byte_length;
    const end = middle + second.definition_levels_byte_length;
    const size = header.uncompressed_page_size - end;
    const values = decompress(second.is_compressed ? codec : 'UNCOMPRESSED', body.subarray(end), size);
    const parts = [body.subarray(0, middle), body.subarray(middle, end), values];
    return dataPage(node, second.num_values, second.encoding, parts);
  }
  let bytes = decompress(codec, body, header.uncompressed_page_size);
  if (dictionary) return { isDictionary: true, encoding: 'PLAIN', bytes, count: dictionary.num_values, size: 0 };
  if (first === undefined) throw new Error('a page is of an unknown kind');
  const takeLevels = (most: number, encoding: Encoding): Uint8Array => {
    if (most === 0) return bytes;
    if (encoding !== 'RLE') throw new Error(`its levels have the encoding ${encoding}, which is not supported`);
    const end = 4 + readerOf(bytes).view.getUint32(0, true);
    const runs = bytes.subarray(4, end);
    bytes = bytes.subarray(end);
    return runs;
  };
  const repeated = takeLevels(node.repetition, first.repetition_level_encoding);
  const defined = takeLevels(node.definition, first.definition_level_encoding);
  return dataPage(node, first.num_values, first.encoding, [repeated, defined, bytes]);
}

/** The pages of one column of a row group, read one at a time. */
export function* pagesOf(file: ParquetFile, chunk: ColumnMetaData, node: Node): Generator<Page, undefined> {
  let at = startOf(chunk);
  const end = at + Number(chunk.total_compressed_size);
  for (let left = Number(chunk.num_values); left > 0; ) {
    const { header, length } = readHeader(file, at, end);
    const body = file.read(at + length, header.compressed_page_size);
    at += length + body.length;
    // Node has `crc32` from 20.15.
    if (header.crc !== undefined && zlib().crc32 && zlib().crc32(body) !== header.crc >>> 0)
      throw new Error('a page fails its checksum');
    const size = (header.data_page_header_v2 ?? header.data_page_header ?? { num_values: 0 }).num_values;
    if (!(size >= 0 && size <= left)) throw new Error('a page has more values than its column');
    left -= size;
    if (header.type !== 'INDEX_PAGE') yield decodePage(header, body, chunk.codec, node);
  }
}
