import type { FileSystem } from '../../fs/file-system.ts';
import { join } from '../../fs/urls.ts';
import { KB, u8 } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import type { Tuple } from '../../values/value.ts';
import type { Part, TupleWriter } from '../definition.ts';
import { AvroEncoder } from './avro-encoder.ts';
import { AVRO_MAGIC, SYNC_SIZE } from './avro-reader.ts';
import { parseAvroSchema } from './avro-schema.ts';
import { avroCodec } from './codecs.ts';

const BLOCK_SIZE = 64 * KB;
const COMPRESS_PROPERTIES = ['mapred.output.compress', 'mapreduce.output.fileoutputformat.compress'];

function codecName(properties: ReadonlyMap<string, string>): string {
  const compresses = COMPRESS_PROPERTIES.some((name) => properties.get(name)?.toLowerCase() === 'true');
  return compresses ? (properties.get('avro.output.codec') ?? 'deflate') : 'null';
}

export function openAvroWriter(part: Part, files: FileSystem, schema: string): TupleWriter {
  const name = codecName(part.properties);
  const codec = avroCodec(name, part.location);
  const level = part.properties.get('avro.mapred.deflate.level');
  const sync = Uint8Array.from({ length: SYNC_SIZE }, () => Math.random() * 256);
  const [block, framed] = [new Region(), new Region()];
  const frame = new AvroEncoder(framed);
  const putRow = new AvroEncoder(block).tuple(part.tuple, parseAvroSchema(schema), 'the row');
  const file = files.create(join(part.folder, `${part.name}.avro`), 'replace');
  let [count, bytes] = [0, 0];

  function endWithSync(): void {
    frame.raw(sync);
    file.write(u8, framed.start, framed.length);
    bytes += framed.length;
    framed.clear();
  }

  function writeBlock(): void {
    const plain = u8.subarray(block.start, block.at);
    const packed = codec?.compress(plain, /^\d$/.test(level ?? '') ? Number(level) : undefined) ?? plain;
    frame.number(count);
    frame.number(packed.length);
    frame.raw(packed);
    endWithSync();
    block.clear();
    count = 0;
  }

  frame.raw(Buffer.from(AVRO_MAGIC));
  frame.number(2);
  for (const text of ['avro.schema', schema, 'avro.codec', name]) frame.text(text);
  frame.number(0);
  endWithSync();
  return {
    write(tuple: Tuple): void {
      putRow(tuple);
      count++;
      if (block.length >= BLOCK_SIZE) writeBlock();
    },
    close(): number {
      if (count > 0) writeBlock();
      file.close();
      block.free();
      framed.free();
      return bytes;
    },
  };
}
