import { Buffer } from 'node:buffer';
import type { SchemaElement } from 'hyparquet';
import { caster } from '../../../values/cast.ts';
import { type Conversion, unchanged } from '../../../values/containers.ts';
import { DateTime } from '../../../values/datetime.ts';
import { Decimal } from '../../../values/decimal.ts';
import type { Type } from '../../../values/types.ts';
import { BIGDECIMAL, BOOLEAN, BYTEARRAY, CHARARRAY, DOUBLE, FLOAT, INT, LONG } from '../../../values/types.ts';
import { decodeUtf8 } from '../../../values/utf8.ts';
import type { Long, Value } from '../../../values/value.ts';
import { readerOf } from './library.ts';

const DAY = 86_400_000;
const JULIAN_DAY_OF_EPOCH = 2_440_588;
const IN_A_MILLISECOND = { MILLIS: 1n, MICROS: 1000n, NANOS: 1_000_000n };
const STORED_TYPES: Readonly<Record<string, Type>> = { BOOLEAN, INT32: INT, INT64: LONG, FLOAT, DOUBLE };

/** Old files have only the converted type, and some new types have only the logical one. */
export const isMarked = (element: SchemaElement, mark: string): boolean =>
  element.converted_type === mark || element.logical_type?.type === mark;

/** As in parquet-pig, dates and timestamps are their numbers. */
export function scalarType(element: SchemaElement): Type {
  if (isMarked(element, 'DECIMAL')) return BIGDECIMAL;
  const isText = isMarked(element, 'UTF8') || isMarked(element, 'STRING');
  return STORED_TYPES[element.type ?? ''] ?? (isText ? CHARARRAY : BYTEARRAY);
}

function unscaledOf(stored: Value): bigint {
  if (!(stored instanceof Uint8Array)) return BigInt(stored as Long);
  return BigInt.asIntN(stored.length * 8, BigInt(`0x0${Buffer.from(stored).toString('hex')}`));
}

function int96Millis(stored: Value): number {
  const { view } = readerOf(stored as Uint8Array);
  const ofDay = Number(view.getBigInt64(0, true) / IN_A_MILLISECOND.NANOS);
  return (view.getInt32(8, true) - JULIAN_DAY_OF_EPOCH) * DAY + ofDay;
}

/** How a stored value gives an instant, if the column holds dates or timestamps. */
export function millisOf(element: SchemaElement): ((stored: Value) => number) | undefined {
  if (element.type === 'INT96') return int96Millis;
  if (isMarked(element, 'DATE')) return (days) => (days as number) * DAY;
  const { logical_type: logical, converted_type: converted } = element;
  const oldUnit = converted === 'TIMESTAMP_MILLIS' ? 'MILLIS' : converted === 'TIMESTAMP_MICROS' ? 'MICROS' : undefined;
  const unit = logical?.type === 'TIMESTAMP' ? logical.unit : oldUnit;
  if (unit === undefined) return undefined;
  const divisor = IN_A_MILLISECOND[unit];
  return (stored) => {
    const time = BigInt(stored as Long);
    return Number(time / divisor) - Number(time % divisor < 0n);
  };
}

function ownValue(element: SchemaElement, type: Type): Conversion {
  if (type === CHARARRAY) return (bytes) => decodeUtf8(bytes as Uint8Array);
  if (type !== BIGDECIMAL) return unchanged;
  const scale = element.logical_type?.type === 'DECIMAL' ? element.logical_type.scale : element.scale;
  return (stored) => new Decimal(unscaledOf(stored), scale);
}

/** Turns a stored value into one of the wanted type. */
export function scalarConversion(element: SchemaElement, wanted: Type): Conversion {
  const millis = wanted.kind === 'datetime' ? millisOf(element) : undefined;
  if (millis) return (stored) => new DateTime(millis(stored));
  const type = scalarType(element);
  if (type === CHARARRAY && wanted.kind === 'bytearray') return unchanged;
  const own = ownValue(element, type);
  if (type.kind === wanted.kind) return own;
  // parquet-pig converts between booleans and numbers, which Pig's casts do not.
  if (type === BOOLEAN && wanted.kind !== 'chararray' && wanted.kind !== 'bytearray') {
    const fromInt = caster(INT, wanted);
    return (stored) => fromInt(Number(stored));
  }
  if (wanted.kind === 'boolean' && Object.values(STORED_TYPES).includes(type)) return (stored) => stored !== 0;
  const cast = caster(type, wanted);
  return (stored) => cast(own(stored));
}
