import { DateTime } from '../values/datetime.ts';
import { Decimal } from '../values/decimal.ts';
import { Bag, type Dynamic, type Long, Tagged, type Tuple } from '../values/value.ts';
import { viewOf } from '../values/view.ts';
import { parseZone } from '../values/zone.ts';
import { TAG } from './wire.ts';

/** The high half of every safe integer is nearer to zero than this. */
const SAFE_HIGH = 2 ** 21 - 1;

/** Reads values from a buffer. None of them keeps a view of it. */
export class WireReader {
  at = 0;
  readonly buffer: Buffer;
  private readonly view: DataView;

  constructor(buffer: Buffer) {
    this.buffer = buffer;
    this.view = viewOf(buffer);
  }

  get atEnd(): boolean {
    return this.at >= this.buffer.length;
  }

  value(): Dynamic {
    const tag = this.buffer[this.at++];
    switch (tag) {
      case TAG.null:
        return null;
      case TAG.false:
      case TAG.true:
        return tag === TAG.true;
      case TAG.int:
        return this.int();
      case TAG.long:
        return new Tagged('long', this.long());
      case TAG.float:
        return new Tagged('float', Math.fround(this.double()));
      case TAG.double:
        return new Tagged('double', this.double());
      case TAG.chararray:
        return this.text();
      case TAG.bytearray:
        return new Uint8Array(this.content());
      case TAG.biginteger:
        return BigInt(this.text());
      case TAG.bigdecimal:
        return Decimal.parse(this.text());
      case TAG.datetime:
        return this.dateTime();
      case TAG.tuple:
        return this.values();
      case TAG.bag:
        return Bag.of(this.values() as Tuple[]);
      case TAG.map:
        return new Map(Array.from({ length: this.int() }, () => [String(this.value()), this.value()]));
      case TAG.bagInFile:
        // Only a message reads back what was sent to a host.
        this.long();
        this.value();
        return '{...}';
      default:
        throw new Error(`a host sent the unknown tag ${tag}`);
    }
  }

  rest(): Dynamic[] {
    const values: Dynamic[] = [];
    while (!this.atEnd) values.push(this.value());
    return values;
  }

  /** The next value, a bytearray, as a view that is good for as long as the buffer is. */
  bytes(): Buffer {
    this.at++;
    return this.content();
  }

  private content(): Buffer {
    const length = this.int();
    this.at += length;
    return this.buffer.subarray(this.at - length, this.at);
  }

  private int(): number {
    this.at += 4;
    return this.view.getInt32(this.at - 4);
  }

  private double(): number {
    this.at += 8;
    return this.view.getFloat64(this.at - 8);
  }

  private long(): Long {
    const [high, low] = [this.int(), this.int() >>> 0];
    if (Math.abs(high) < SAFE_HIGH) return high * 2 ** 32 + low;
    const exact = this.view.getBigInt64(this.at - 8);
    return Number.isSafeInteger(Number(exact)) ? Number(exact) : exact;
  }

  private text(): string {
    const length = this.int();
    this.at += length;
    return this.buffer.toString('utf8', this.at - length, this.at);
  }

  private dateTime(): DateTime {
    const [millis, offset, id] = [Number(this.long()), this.value() as number, this.value()];
    return new DateTime(millis, (typeof id === 'string' ? parseZone(id) : null) ?? offset);
  }

  private values(): Dynamic[] {
    const values: Dynamic[] = [];
    for (let left = this.int(); left > 0; left--) values.push(this.value());
    return values;
  }
}
