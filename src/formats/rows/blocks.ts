import type { FileReader } from '../../fs/file-system.ts';
import { DateTime } from '../../values/datetime.ts';
import { Decimal } from '../../values/decimal.ts';
import { Bag, type Long, type PigMap, Tagged, type Tuple, type Value } from '../../values/value.ts';
import { viewOf } from '../../values/view.ts';

// A block is its size, the size of its values, its values, and then all its strings as one text, since one call to
// decode them costs far less than one for each. It holds boxed values exactly, whatever their type. The heap is not
// used, because a program reads and writes blocks while other jobs run on its thread.

const HEADER = 8;
const BLOCK_SIZE = 16 * 1024;
/** The most bytes that a value takes, apart from its contents. */
const VALUE_SIZE = 9;

const NULL = 0;
const FALSE = 1;
const TRUE = 2;
const INT = 3;
const NUMBER = 4;
const STRING = 5;
const BIGINT = 6;
const BYTES = 7;
const TUPLE = 8;
const BAG = 9;
const MAP = 10;
const DECIMAL = 11;
const DATETIME = 12;
const TAGGED = 13;

export class BlockWriter {
  private bytes = Buffer.allocUnsafe(2 * BLOCK_SIZE);
  private view = viewOf(this.bytes);
  private at = HEADER;
  private text = '';
  private readonly emit: (block: Uint8Array) => void;

  /** The bytes that `emit` is given are reused once it returns. */
  constructor(emit: (block: Uint8Array) => void) {
    this.emit = emit;
  }

  write(row: Tuple): void {
    this.put(row);
    if (this.at + this.text.length >= BLOCK_SIZE) this.flush();
  }

  flush(): void {
    if (this.at === HEADER) return;
    this.reserve(this.text.length * 3);
    const size = this.at + this.bytes.write(this.text, this.at);
    this.view.setUint32(0, size, true);
    this.view.setUint32(4, this.at, true);
    this.at = HEADER;
    this.text = '';
    this.emit(this.bytes.subarray(0, size));
  }

  private reserve(size: number): void {
    if (this.at + size <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(2 * this.at + size);
    this.bytes.copy(larger, 0, 0, this.at);
    this.bytes = larger;
    this.view = viewOf(larger);
  }

  private putInt(tag: number, value: number): void {
    this.bytes[this.at] = tag;
    this.view.setInt32(this.at + 1, value, true);
    this.at += 5;
  }

  private put(value: Value): void {
    this.reserve(VALUE_SIZE);
    if (typeof value === 'string') {
      this.putInt(STRING, value.length);
      this.text += value;
    } else if (typeof value === 'number') {
      if (Object.is(value | 0, value)) this.putInt(INT, value);
      else {
        this.bytes[this.at] = NUMBER;
        this.view.setFloat64(this.at + 1, value, true);
        this.at += 9;
      }
    } else if (Array.isArray(value)) {
      this.putInt(TUPLE, value.length);
      for (let index = 0; index < value.length; index++) this.put(value[index]);
    } else if (value === null) this.bytes[this.at++] = NULL;
    else if (typeof value === 'boolean') this.bytes[this.at++] = value ? TRUE : FALSE;
    else this.putRare(value);
  }

  private putRare(value: Value): void {
    if (typeof value === 'bigint') {
      this.bytes[this.at++] = BIGINT;
      this.put(String(value));
    } else if (value instanceof Uint8Array) {
      this.putInt(BYTES, value.length);
      this.reserve(value.length);
      this.bytes.set(value, this.at);
      this.at += value.length;
    } else if (value instanceof DateTime) this.putPair(DATETIME, value.millis, value.zone);
    else if (value instanceof Tagged) this.putPair(TAGGED, value.kind, value.value);
    else if (value instanceof Decimal) this.putPair(DECIMAL, value.unscaled, value.scale);
    else if (value instanceof Bag) {
      this.putInt(BAG, value.size);
      for (const tuple of value) this.put(tuple);
    } else {
      this.putInt(MAP, (value as PigMap).size);
      for (const entry of value as PigMap) this.put(entry);
    }
  }

  private putPair(tag: number, first: Value, second: Value): void {
    this.bytes[this.at++] = tag;
    this.put(first);
    this.put(second);
  }
}

class BlockReader {
  private readonly bytes: Buffer;
  private readonly view: DataView;
  private readonly end: number;
  private readonly text: string;
  private at = HEADER;
  private textAt = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.end = this.view.getUint32(4, true);
    this.text = bytes.toString('utf8', this.end);
  }

  rows(): Tuple[] {
    const rows: Tuple[] = [];
    while (this.at < this.end) rows.push(this.take() as Tuple);
    return rows;
  }

  private takeInt(): number {
    this.at += 4;
    return this.view.getInt32(this.at - 4, true);
  }

  private takeList(): Value[] {
    const values = new Array<Value>(this.takeInt());
    for (let index = 0; index < values.length; index++) values[index] = this.take();
    return values;
  }

  private take(): Value {
    const tag = this.bytes[this.at++];
    switch (tag) {
      case INT:
        return this.takeInt();
      case NUMBER:
        this.at += 8;
        return this.view.getFloat64(this.at - 8, true);
      case STRING: {
        const start = this.textAt;
        this.textAt += this.takeInt();
        return this.text.slice(start, this.textAt);
      }
      case TUPLE:
        return this.takeList();
      case BYTES: {
        const length = this.takeInt();
        this.at += length;
        return this.bytes.subarray(this.at - length, this.at);
      }
      case BIGINT:
        return BigInt(this.take() as string);
      case BAG:
        return Bag.of(this.takeList() as Tuple[]);
      case MAP:
        return new Map(this.takeList() as [string, Value][]);
      case DECIMAL:
        return new Decimal(this.take() as bigint, this.take() as number);
      case DATETIME:
        return new DateTime(this.take() as number, this.take() as DateTime['zone']);
      case TAGGED:
        return new Tagged(this.take() as Tagged['kind'], this.take() as Long);
      default:
        return tag === NULL ? null : tag === TRUE;
    }
  }
}

/** Where the block after the one at `position` begins. */
export function blockEnd(file: FileReader, position: number): number {
  const size = Buffer.alloc(4);
  file.read(size, 0, 4, position);
  return position + Math.max(HEADER, size.readUInt32LE());
}

export function readBlock(file: FileReader, start: number, end: number): Tuple[] {
  const bytes = Buffer.allocUnsafe(end - start);
  return new BlockReader(bytes.subarray(0, file.read(bytes, 0, bytes.length, start))).rows();
}
