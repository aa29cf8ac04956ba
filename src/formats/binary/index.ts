import type { FormatTable } from '../definition.ts';
import { avroStorage, piggybankAvroStorage } from './avro-storage.ts';
import { binStorage } from './bin-storage.ts';
import { sequenceFileLoader } from './sequence-loader.ts';

export const BINARY_FORMATS: FormatTable = {
  'org.apache.pig.builtin.BinStorage': binStorage,
  'org.apache.pig.builtin.AvroStorage': avroStorage,
  'org.apache.pig.piggybank.storage.avro.AvroStorage': piggybankAvroStorage,
  'org.apache.pig.piggybank.storage.SequenceFileLoader': sequenceFileLoader,
};
