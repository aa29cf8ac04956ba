// The entry of dist/parquet.cjs. Other files import only its type, and reach it through library.ts.
export { decompress as unzstd } from 'fzstd';
export { parquetHeader } from 'hyparquet/src/column.js';
export { deltaBinaryUnpack, deltaByteArray, deltaLengthByteArray } from 'hyparquet/src/delta.js';
export { byteStreamSplit } from 'hyparquet/src/encoding.js';
export { parquetMetadata } from 'hyparquet/src/metadata.js';
export { readPlain } from 'hyparquet/src/plain.js';
export { readVarInt } from 'hyparquet/src/thrift.js';
export { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
export { writeColumn } from 'hyparquet-writer/src/column.js';
export { ParquetWriter } from 'hyparquet-writer/src/parquet-writer.js';
export { snappyUncompressor } from 'hysnappy';
