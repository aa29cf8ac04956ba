import type { FormatTable } from '../definition.ts';
import { parquetLoader } from './parquet/loader.ts';
import { parquetStorer } from './parquet/storer.ts';

export const CONTAINER_FORMATS: FormatTable = {
  'org.apache.pig.builtin.ParquetLoader': { loader: parquetLoader },
  'org.apache.pig.builtin.ParquetStorer': { storer: parquetStorer },
  'org.apache.parquet.pig.ParquetLoader': { loader: parquetLoader },
  'org.apache.parquet.pig.ParquetStorer': { storer: parquetStorer },
  'parquet.pig.ParquetLoader': { loader: parquetLoader },
  'parquet.pig.ParquetStorer': { storer: parquetStorer },
};
