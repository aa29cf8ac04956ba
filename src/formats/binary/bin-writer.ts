import type { FileSystem } from '../../fs/file-system.ts';
import { join } from '../../fs/urls.ts';
import { KB, u8, view } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import { putText } from '../../runtime/scratch.ts';
import type { DateTime } from '../../values/datetime.ts';
import { byRunTimeType, untag } from '../../values/dynamic.ts';
import { javaMapOrder } from '../../values/map-order.ts';
import { BYTEARRAY, CHARARRAY, type TupleType, type Type } from '../../values/types.ts';
import type { Bag, Long, PigMap, Tuple, Value } from '../../values/value.ts';
import type { Part, TupleWriter } from '../definition.ts';
import { MINUTE, RECORD_MARK, TAGS } from './bin-values.ts';

type Put = (value: Value) => void;

/** A chararray of this many bytes or more has a length of four bytes. */
const LONG_TEXT = 0xffff;

function setLong(at: number, value: Long): void {
  if (typeof value === 'bigint') view.setBigInt64(at, value);
  else {
    view.setInt32(at, Math.floor(value / 0x100000000));
    view.setInt32(at + 4, value | 0);
  }
}

/** Two's complement, in as few bytes as hold it. */
function bigIntegerBytes(value: bigint): Uint8Array {
  const length = ((value < 0n ? ~value : value).toString(2).length >> 3) + 1;
  const digits = BigInt.asUintN(length * 8, value).toString(16);
  return Buffer.from(digits.padStart(length * 2, '0'), 'hex');
}

class Encoder {
  private readonly out: Region;
  private readonly putterFor = byRunTimeType((type) =>
    type.kind === 'bytearray' ? (value: Value) => this.sized(TAGS.bytearray, value as Uint8Array) : this.present(type),
  );

  constructor(out: Region) {
    this.out = out;
  }

  /** Writes a tag, and gives the address of the `size` bytes after it. */
  tagged(tag: number, size: number): number {
    const at = this.out.reserve(size + 1);
    u8[at] = tag;
    this.out.at = at + size + 1;
    return at + 1;
  }

  /** Writes the fields alone, with no tag or count. */
  fields(type: TupleType): (tuple: Tuple) => void {
    const puts = (type.fields ?? []).map((field) => this.present(field.type));
    const extra = this.present(BYTEARRAY);
    return (tuple) => {
      for (let index = 0; index < tuple.length; index++)
        this.put(index < puts.length ? puts[index] : extra, tuple[index]);
    };
  }

  private put(present: Put, value: Value): void {
    if (value === null) this.tagged(TAGS.null, 0);
    else present(value);
  }

  private sized(tag: number, bytes: Uint8Array): void {
    const at = this.tagged(tag, bytes.length + 4);
    view.setInt32(at, bytes.length);
    u8.set(bytes, at + 4);
  }

  private text(text: string): void {
    if (text.length * 3 >= LONG_TEXT && Buffer.byteLength(text) >= LONG_TEXT)
      this.sized(TAGS.longChararray, Buffer.from(text));
    else {
      const at = this.tagged(TAGS.chararray, text.length * 3 + 2);
      this.out.at = putText(at + 2, text);
      view.setUint16(at, this.out.at - at - 2);
    }
  }

  private present(type: Type): Put {
    const tag = TAGS[type.kind];
    switch (type.kind) {
      case 'boolean':
        return (value) => view.setUint8(this.tagged(tag, 1), value ? 1 : 0);
      case 'int':
        return (value) => view.setInt32(this.tagged(tag, 4), value as number);
      case 'long':
        return (value) => setLong(this.tagged(tag, 8), value as Long);
      case 'float':
        return (value) => view.setFloat32(this.tagged(tag, 4), value as number);
      case 'double':
        return (value) => view.setFloat64(this.tagged(tag, 8), value as number);
      case 'chararray':
        return (value) => this.text(value as string);
      case 'biginteger':
        return (value) => this.sized(tag, bigIntegerBytes(value as bigint));
      case 'bigdecimal':
        return (value) => this.sized(tag, Buffer.from(String(value)));
      case 'datetime':
        return (value) => {
          const at = this.tagged(tag, 10);
          setLong(at, (value as DateTime).millis);
          view.setInt16(at + 8, (value as DateTime).offset() / MINUTE);
        };
      case 'bytearray':
        return (value) => (value instanceof Uint8Array ? this.sized(tag, value) : this.putterFor(value)(untag(value)));
      case 'tuple': {
        const putFields = this.fields(type);
        return (value) => {
          view.setInt32(this.tagged(tag, 4), (value as Tuple).length);
          putFields(value as Tuple);
        };
      }
      case 'bag': {
        const putTuple = this.present(type.tuple);
        return (value) => {
          setLong(this.tagged(tag, 8), (value as Bag).size);
          for (const tuple of value as Bag) this.put(putTuple, tuple);
        };
      }
      case 'map': {
        const [putKey, putValue] = [this.present(CHARARRAY), this.present(type.value)];
        return (value) => {
          view.setInt32(this.tagged(tag, 4), (value as PigMap).size);
          for (const [key, item] of javaMapOrder(value as PigMap)) {
            putKey(key);
            this.put(putValue, item);
          }
        };
      }
    }
  }
}

export function openBinWriter(part: Part, files: FileSystem): TupleWriter {
  const file = files.create(join(part.folder, part.name), 'replace');
  let bytes = 0;
  const out = Region.feeding(256 * KB, (start, end) => {
    file.write(u8, start, end - start);
    bytes += end - start;
  });
  const putFields = new Encoder(out).fields(part.tuple);
  return {
    write(tuple: Tuple): void {
      const at = out.reserve(8);
      view.setInt32(at, RECORD_MARK);
      view.setInt32(at + 4, tuple.length);
      out.at = at + 8;
      putFields(tuple);
    },
    close(): number {
      out.flush();
      out.free();
      file.close();
      return bytes;
    },
  };
}
