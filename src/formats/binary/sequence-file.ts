import { PigError } from '../../diagnostics/diagnostic.ts';
import { u8 } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import type { Split } from '../../runtime/split.ts';
import type { ColumnBatch, Reading } from '../definition.ts';
import { BATCH_ROWS, Batch } from './batch.ts';
import { type Expand, expandInto, hadoopCodec } from './codecs.ts';
import { CUT_SHORT, cursor, Damage, pointAt, take, takeByte, takeInt, takeText, takeView } from './cursor.ts';
import { type FileWindow, throughWindow } from './file-window.ts';
import { type TakeWritable, takeVarLength, writableTaker } from './writables.ts';

export const SEQUENCE_FORMAT = 'a SequenceFile';
const SYNC_SIZE = 16;
/** Stands in place of a record's length, before a sync mark. */
const ESCAPE = -1;

interface Header {
  readonly classes: readonly string[];
  readonly inBlocks: boolean;
  readonly codec?: string;
  /** With the escape before it. */
  readonly sync: Buffer;
}

const takeString = (): string => takeText(takeVarLength());

export function takeSequenceHeader(): Header {
  if (takeText(3) !== 'SEQ') throw new Damage("it does not begin with 'SEQ'");
  const version = takeByte();
  if (version !== 5 && version !== 6) throw new Damage(`its version is ${version}, and only 5 and 6 are known`);
  const classes = [takeString(), takeString()];
  const [compressed, inBlocks] = [takeByte() !== 0, takeByte() !== 0];
  const codec = compressed ? takeString() : undefined;
  for (let left = version === 6 ? takeInt() * 2 : 0; left > 0; left--) takeString();
  return { classes, inBlocks, codec, sync: Buffer.concat([Buffer.alloc(4, ESCAPE), takeView(SYNC_SIZE)]) };
}

/** Reads one split: the records from its first sync mark up to the first one past its end. */
class SplitReader {
  private readonly window: FileWindow;
  private readonly split: Split;
  private readonly header: Header;
  private readonly batch: Batch;
  private readonly regions: readonly Region[];
  private readonly expand: Expand | undefined;
  private readonly takers: readonly (TakeWritable | undefined)[];
  private position: number;
  private done = false;

  constructor(window: FileWindow, split: Split, batch: Batch, regions: readonly Region[], reading: Reading) {
    this.window = window;
    this.split = split;
    this.batch = batch;
    this.regions = regions;
    this.header = window.decodeAt(0, takeSequenceHeader);
    const { classes, codec, sync } = this.header;
    const first = window.position;
    this.position = split.start === 0 ? first : window.find(sync, Math.max(split.start, first), split.end);
    this.done = split.start > 0 && this.position >= split.end;
    this.expand = codec === undefined ? undefined : hadoopCodec(codec, split.path);
    this.takers = classes.map((name, index) => {
      const column = batch.columns[index];
      const taker = column && writableTaker(name, column);
      if (column === undefined || taker !== undefined) return taker;
      const message = `SequenceFileLoader cannot read ${name}`;
      if (index === 0) throw new PigError('not-supported', `${message}, the key of ${split.path}`);
      return (row) => {
        column.setNull(row);
        reading.report({ kind: 'record', message: `${message}, so the value is null` });
      };
    });
  }

  *batches(): Generator<ColumnBatch, undefined> {
    while (!this.done && this.position < this.split.size) {
      if (this.header.inBlocks) yield* this.block();
      else this.window.decodeAt(this.position, () => this.takeRecords());
      yield* this.batch.flush();
    }
  }

  /** Moves past a sync mark, unless it is the next split's. */
  private takeSync(): void {
    const { position } = this.window;
    if (!takeView(4 + SYNC_SIZE).equals(this.header.sync))
      throw new Damage(`the sync mark at byte ${position} is wrong`);
    this.done = position >= this.split.end;
  }

  /** Decodes a key or a value, which must fill its bytes. */
  private takeField(index: number, start: number, end: number): void {
    const taker = this.takers[index];
    if (taker === undefined) return;
    pointAt(start, end);
    try {
      taker(this.batch.count);
    } catch (error) {
      throw error === CUT_SHORT ? new Damage('a key or value is longer than its record') : error;
    }
  }

  private takeRecord(): void {
    const length = takeInt();
    if (length === ESCAPE) {
      cursor.at -= 4;
      this.takeSync();
      return;
    }
    const keyLength = takeInt();
    const key = take(keyLength);
    const value = take(length - keyLength);
    const { at, end } = cursor;
    this.takeField(0, key, value);
    if (this.expand === undefined) this.takeField(1, value, at);
    else if (this.takers[1] !== undefined) {
      const [region] = this.regions;
      expandInto(region, this.expand, u8.subarray(value, at));
      this.takeField(1, region.start, region.at);
      this.batch.columns[1]?.detach(this.batch.count);
    }
    this.batch.count++;
    pointAt(at, end);
  }

  /** Takes the records that are whole in the window. */
  private takeRecords(): void {
    this.takeRecord();
    let { at } = cursor;
    try {
      for (; !this.done && at < cursor.end && this.batch.count < BATCH_ROWS; at = cursor.at) this.takeRecord();
    } catch (error) {
      if (error !== CUT_SHORT) throw error;
      cursor.at = at;
    }
    this.position = this.window.position;
  }

  /** A block has four compressed parts: the keys' lengths, the keys, the values' lengths and the values. */
  private *block(): Generator<ColumnBatch, undefined> {
    const { window, regions, batch, expand } = this;
    if (expand === undefined) throw new Damage('it has compressed blocks but no codec');
    window.decodeAt(this.position, () => this.takeSync());
    if (this.done) return;
    const count = window.decodeAt(window.position, takeVarLength);
    this.position = window.position;
    for (const [index, region] of regions.entries()) {
      const packed = window.decodeAt(this.position, () => takeView(takeVarLength()));
      this.position = window.position;
      if (this.takers[index >> 1] !== undefined) expandInto(region, expand, packed);
    }
    const places = regions.map(({ start }) => start);
    for (let left = count; left > 0; left -= BATCH_ROWS) {
      this.takeBlockRows(places, Math.min(left, BATCH_ROWS));
      yield* batch.flush();
    }
    if (regions.some(({ at }, index) => this.takers[index >> 1] !== undefined && places[index] !== at))
      throw new Damage('a block holds more than its count of records');
  }

  private takeBlockRows(places: number[], count: number): void {
    for (; this.batch.count < count; this.batch.count++) {
      for (let part = 0; part < 4; part += 2) {
        if (this.takers[part >> 1] === undefined) continue;
        pointAt(places[part], this.regions[part].at);
        const length = takeVarLength();
        places[part] = cursor.at;
        pointAt(places[part + 1], this.regions[part + 1].at);
        const start = take(length);
        places[part + 1] = cursor.at;
        this.takeField(part >> 1, start, cursor.at);
      }
    }
  }
}

export function sequenceColumns(reading: Reading): (split: Split) => Iterable<ColumnBatch> {
  const batch = new Batch(reading);
  const regions = Array.from({ length: 4 }, () => new Region());
  return (split) =>
    throughWindow(split, reading.files, SEQUENCE_FORMAT, (window) =>
      new SplitReader(window, split, batch, regions, reading).batches(),
    );
}
