import { isUtf8 } from 'node:buffer';
import type { DateTime } from '../../values/datetime.ts';
import { byRunTimeType, untag } from '../../values/dynamic.ts';
import { BYTEARRAY, type TupleType, type Type } from '../../values/types.ts';
import { decodeUtf8 } from '../../values/utf8.ts';
import type { Bag, PigMap, Tuple, Value } from '../../values/value.ts';
import { keysOf } from './keys.ts';
import { lazyRows } from './large-rows.ts';

export type ToJavaScript = (value: Value) => unknown;

export interface Style {
  /** Under `objects`, the default, a tuple is an array only if none of its fields has a name. */
  readonly tuples?: 'objects' | 'arrays';
  /** Under `text`, bytes are read as UTF-8. The default is `buffers`. */
  readonly bytes?: 'buffers' | 'text' | 'text-if-valid';
  /** A bag of more tuples than this is read as it is used, and is good only until its job ends. */
  readonly lazyAbove?: number;
}

export const unconverted: ToJavaScript = (value) => value;

/** Converts boxed values of a type. What it gives shares nothing with them, so it may be kept or changed. */
export function toJavaScript(type: Type, style: Style = {}): ToJavaScript {
  const convert = present(type, style);
  return convert === unconverted ? unconverted : (value) => (value === null ? null : convert(value));
}

function present(type: Type, style: Style): ToJavaScript {
  switch (type.kind) {
    case 'bigdecimal':
      return String;
    case 'datetime':
      return (value) => new Date((value as DateTime).millis);
    case 'bytearray':
      return dynamic(style);
    case 'tuple': {
      const isNamed = style.tuples !== 'arrays' && type.fields?.some(({ name }) => name !== undefined);
      return isNamed ? toObject(type, style) : toArray(type, style);
    }
    case 'bag': {
      const convert = toJavaScript(type.tuple, style);
      const { lazyAbove = Number.POSITIVE_INFINITY } = style;
      return (bag) =>
        (bag as Bag).size > lazyAbove
          ? lazyRows(bag as Bag, convert)
          : Array.from(bag as Bag, (tuple) => convert(tuple));
    }
    case 'map': {
      const convert = toJavaScript(type.value, style);
      return (map) => Object.fromEntries(Array.from(map as PigMap, ([key, value]) => [key, convert(value)]));
    }
    default:
      return unconverted;
  }
}

function dynamic(style: Style): ToJavaScript {
  const ofBytes = (bytes: Uint8Array): unknown =>
    style.bytes === 'text' || (style.bytes === 'text-if-valid' && isUtf8(bytes))
      ? decodeUtf8(bytes)
      : Buffer.from(bytes);
  const converterFor = byRunTimeType((type) => present(type, style));
  return (value) => (value instanceof Uint8Array ? ofBytes(value) : converterFor(value)(untag(value)));
}

function toArray({ fields = [] }: TupleType, style: Style): ToJavaScript {
  const converters = fields.map(({ type }) => toJavaScript(type, style));
  const extra = toJavaScript(BYTEARRAY, style);
  return (tuple) => (tuple as Tuple).map((value, index) => (converters[index] ?? extra)(value));
}

/** Converts tuples that are not null to objects, even where no field has a name. */
export function toObject({ fields = [] }: TupleType, style: Style): ToJavaScript {
  const keys = keysOf(fields);
  const converters = fields.map(({ type }) => toJavaScript(type, style));
  const extra = toJavaScript(BYTEARRAY, style);
  const blank: Record<string, unknown> = Object.fromEntries(keys.map((key) => [key, null]));
  return (value) => {
    const tuple = value as Tuple;
    const object = { ...blank };
    for (let index = 0; index < tuple.length; index++) {
      if (index < keys.length) object[keys[index]] = converters[index](tuple[index]);
      else object[`$${index}`] = extra(tuple[index]);
    }
    return object;
  };
}
