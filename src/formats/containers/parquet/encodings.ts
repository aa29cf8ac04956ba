import type { SchemaElement } from 'hyparquet';
import { toLong } from '../../../values/long.ts';
import type { Value } from '../../../values/value.ts';
import { library, readerOf } from './library.ts';
import type { Encoded } from './pages.ts';
import { readRuns } from './runs.ts';

const INT96_SIZE = 12;
/** A long is a safe integer if its upper half lies strictly within this. */
const SAFE_HALF = 1 << 21;
const HALF = 0x1_0000_0000;

function areInts(halves: Int32Array): boolean {
  for (let at = 0; at < halves.length; at += 2) if (halves[at + 1] !== halves[at] >> 31) return false;
  return true;
}

/** In place. */
function lowHalves(halves: Int32Array): Int32Array {
  const count = halves.length >> 1;
  for (let index = 0; index < count; index++) halves[index] = halves[index * 2];
  return halves.subarray(0, count);
}

/** Makes no bigint for a long that needs none. */
function boxedLongs(longs: BigInt64Array): ArrayLike<Value> {
  const halves = new Int32Array(longs.buffer, longs.byteOffset, longs.length * 2);
  if (areInts(halves)) return lowHalves(halves);
  const values = new Array<Value>(longs.length);
  for (let index = 0; index < values.length; index++) {
    const low = halves[index * 2];
    const high = halves[index * 2 + 1];
    if (high === low >> 31) values[index] = low;
    else values[index] = Math.abs(high) < SAFE_HALF ? high * HALF + (low >>> 0) : toLong(longs[index]);
  }
  return values;
}

/**
 * The library would copy numbers that are not aligned. Moving them over the levels before them, which have been read,
 * is cheaper.
 */
function aligned(bytes: Uint8Array): Uint8Array {
  const { buffer, byteOffset, length } = bytes;
  const start = byteOffset - (byteOffset % 8);
  if (start < byteOffset) new Uint8Array(buffer).copyWithin(start, byteOffset, byteOffset + length);
  return new Uint8Array(buffer, start, length);
}

function decoded({ encoding, bytes, count }: Encoded, element: SchemaElement): ArrayLike<Value> {
  const { readPlain, byteStreamSplit, deltaBinaryUnpack, deltaByteArray, deltaLengthByteArray } = library();
  const type = element.type === 'INT96' ? 'FIXED_LEN_BYTE_ARRAY' : element.type;
  const width = element.type === 'INT96' ? INT96_SIZE : element.type_length;
  if (type === undefined) throw new Error('a column has no type');
  const isNumbers = encoding === 'PLAIN' && !type.endsWith('BYTE_ARRAY');
  const reader = readerOf(isNumbers ? aligned(bytes) : bytes);
  switch (encoding) {
    case 'PLAIN': {
      const values = readPlain(reader, type, count, width);
      if (reader.offset > bytes.length) throw new Error('a page is cut short');
      return values;
    }
    case 'BYTE_STREAM_SPLIT':
      return byteStreamSplit(reader, count, type, width);
    case 'RLE':
      if (type !== 'BOOLEAN') break;
      return Array.from(readRuns(bytes.subarray(4), 1, count), Boolean);
    case 'DELTA_BINARY_PACKED': {
      if (type !== 'INT32' && type !== 'INT64') break;
      const numbers = type === 'INT32' ? new Int32Array(count) : new BigInt64Array(count);
      deltaBinaryUnpack(reader, count, numbers);
      return numbers;
    }
    case 'DELTA_BYTE_ARRAY':
    case 'DELTA_LENGTH_BYTE_ARRAY': {
      if (!type.endsWith('BYTE_ARRAY')) break;
      const arrays = new Array<Uint8Array>(count);
      (encoding === 'DELTA_BYTE_ARRAY' ? deltaByteArray : deltaLengthByteArray)(reader, count, arrays);
      return arrays;
    }
  }
  throw new Error(`the encoding ${encoding} is not supported for ${type}`);
}

/** Values as they are stored: booleans, numbers, longs or bytes. */
export function storedValues(encoded: Encoded, element: SchemaElement): ArrayLike<Value> {
  const values = decoded(encoded, element);
  return values instanceof BigInt64Array ? boxedLongs(values) : values;
}
