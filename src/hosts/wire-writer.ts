import type { DateTime } from '../values/datetime.ts';
import { byRunTimeType, untag } from '../values/dynamic.ts';
import { BYTEARRAY, type TupleType, type Type } from '../values/types.ts';
import type { Bag, Dynamic, Long, PigMap, Tuple, Value } from '../values/value.ts';
import { viewOf } from '../values/view.ts';
import { TAG } from './wire.ts';

/** Below this length, a loop copies ASCII sooner than a call into Node does. */
const SHORT_TEXT = 32;

export type Encoder = (out: WireWriter, value: Value) => void;

/** A buffer that grows at its end. */
export class WireWriter {
  length = 0;
  /** May write a bag in another way, and tells whether it has. */
  divert: ((bag: Bag, putTuple: Encoder) => boolean) | undefined;
  private buffer = Buffer.allocUnsafe(256);
  private view = viewOf(this.buffer);

  /** Good until the next write. */
  get bytes(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  /** For a few bytes, this is far quicker than copying `bytes`. */
  copy(): Uint8Array {
    const copy = new Uint8Array(this.length);
    for (let index = 0; index < copy.length; index++) copy[index] = this.buffer[index];
    return copy;
  }

  tag(tag: number): void {
    const at = this.take(1);
    this.buffer[at] = tag;
  }

  /** A tag, then an int, a count or a length. */
  head(tag: number, count: number): void {
    const at = this.take(5);
    this.buffer[at] = tag;
    this.view.setInt32(at + 1, count);
  }

  long(tag: number, value: Long): void {
    const at = this.take(9);
    this.buffer[at] = tag;
    if (typeof value === 'bigint') this.view.setBigInt64(at + 1, value);
    else {
      this.view.setInt32(at + 1, Math.floor(value / 2 ** 32));
      this.view.setInt32(at + 5, value | 0);
    }
  }

  /** A float too takes eight bytes. */
  fraction(tag: number, value: number): void {
    const at = this.take(9);
    this.buffer[at] = tag;
    this.view.setFloat64(at + 1, value);
  }

  text(tag: number, text: string): void {
    const start = this.take(5 + text.length * 3) + 5;
    const { buffer } = this;
    let length = 0;
    while (text.length < SHORT_TEXT && length < text.length && text.charCodeAt(length) < 128) {
      buffer[start + length] = text.charCodeAt(length++);
    }
    if (length < text.length) length = buffer.write(text, start);
    buffer[start - 5] = tag;
    this.view.setInt32(start - 4, length);
    this.length = start + length;
  }

  raw(bytes: Uint8Array): void {
    const at = this.take(bytes.length);
    this.buffer.set(bytes, at);
  }

  value(value: Dynamic): void {
    putDynamic(this, value);
  }

  private take(size: number): number {
    const at = this.length;
    this.length += size;
    if (this.length > this.buffer.length) {
      const larger = Buffer.allocUnsafe(this.length * 2);
      this.buffer.copy(larger, 0, 0, at);
      this.buffer = larger;
      this.view = viewOf(larger);
    }
    return at;
  }
}

let encoderAt: ((value: Dynamic) => Encoder) | undefined;

function putDynamic(out: WireWriter, value: Dynamic): void {
  encoderAt ??= byRunTimeType(encoderFor);
  if (value === null) out.tag(TAG.null);
  else if (value instanceof Uint8Array) {
    out.head(TAG.bytearray, value.length);
    out.raw(value);
  } else encoderAt(value)(out, untag(value));
}

/** Writes boxed values of a type, null included. */
export function encoderFor(type: Type): Encoder {
  if (type.kind === 'bytearray') return putDynamic;
  const put = presentEncoder(type);
  return (out, value) => (value === null ? out.tag(TAG.null) : put(out, value));
}

function presentEncoder(type: Type): Encoder {
  switch (type.kind) {
    case 'boolean':
      return (out, value) => out.tag(value ? TAG.true : TAG.false);
    case 'int':
      return (out, value) => out.head(TAG.int, value as number);
    case 'long':
      return (out, value) => out.long(TAG.long, value as Long);
    case 'float':
    case 'double': {
      const tag = TAG[type.kind];
      return (out, value) => out.fraction(tag, value as number);
    }
    case 'datetime':
      return (out, value) => putDateTime(out, value as DateTime);
    case 'tuple':
      return tupleEncoder(type);
    case 'bag':
      return bagEncoder(encoderFor(type.tuple));
    case 'map':
      return mapEncoder(encoderFor(type.value));
    default: {
      const tag = TAG[type.kind];
      return (out, value) => out.text(tag, String(value));
    }
  }
}

function putDateTime(out: WireWriter, date: DateTime): void {
  out.long(TAG.datetime, date.millis);
  out.head(TAG.int, date.offset());
  out.value(typeof date.zone === 'string' ? date.zone : null);
}

function tupleEncoder({ fields = [] }: TupleType): Encoder {
  const declared = fields.map(({ type }) => encoderFor(type));
  const extra = encoderFor(BYTEARRAY);
  return (out, value) => {
    const tuple = value as Tuple;
    out.head(TAG.tuple, tuple.length);
    for (let index = 0; index < tuple.length; index++) (declared[index] ?? extra)(out, tuple[index]);
  };
}

function bagEncoder(putTuple: Encoder): Encoder {
  return (out, value) => {
    const bag = value as Bag;
    if (out.divert?.(bag, putTuple)) return;
    out.head(TAG.bag, bag.size);
    for (const tuple of bag) putTuple(out, tuple);
  };
}

function mapEncoder(putValue: Encoder): Encoder {
  return (out, value) => {
    out.head(TAG.map, (value as PigMap).size);
    for (const [key, entry] of value as PigMap) {
      out.text(TAG.chararray, key);
      putValue(out, entry);
    }
  };
}
