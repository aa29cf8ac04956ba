import { Region } from '../../runtime/region.ts';
import type { Split } from '../../runtime/split.ts';
import { partNeed } from '../../values/need.ts';
import type { ColumnBatch, Reading } from '../definition.ts';
import { columnTaker, defaultOf, placesOf, skipper } from './avro-decoder.ts';
import { takeSmall, takeZigzag } from './avro-numbers.ts';
import { type AvroType, parseAvroSchema, tupleFields, withoutNull } from './avro-schema.ts';
import { BATCH_ROWS, Batch } from './batch.ts';
import { avroCodec, expandInto } from './codecs.ts';
import { cursor, Damage, pointAt, take, takeText, takeView } from './cursor.ts';
import { type FileWindow, throughWindow } from './file-window.ts';

export const AVRO_FORMAT = 'an Avro file';
export const AVRO_MAGIC = 'Obj\x01';
export const SYNC_SIZE = 16;

interface Header {
  readonly schema: string;
  readonly codec: string;
  readonly sync: Buffer;
}

export function takeAvroHeader(): Header {
  if (takeText(AVRO_MAGIC.length) !== AVRO_MAGIC) throw new Damage("it does not begin with 'Obj'");
  const meta = new Map<string, string>();
  for (let count = takeSmall(); count !== 0; count = takeSmall()) {
    if (count < 0) takeZigzag();
    for (let left = Math.abs(count); left > 0; left--) meta.set(takeText(takeSmall()), takeText(takeSmall()));
  }
  const sync = Buffer.from(takeView(SYNC_SIZE));
  return { schema: meta.get('avro.schema') ?? '', codec: meta.get('avro.codec') ?? 'null', sync };
}

/** Gives a function that decodes some records into the batch. */
function rowsTaker(written: AvroType, wanted: AvroType, batch: Batch, reading: Reading): (count: number) => void {
  const record = withoutNull(written);
  const places = placesOf(record, wanted);
  const wantedFields = tupleFields(wanted);
  const steps = tupleFields(written).map(({ type }, index): ((row: number) => void) => {
    const place = places[index];
    const column = batch.columns[place];
    if (column === undefined) return skipper(type);
    return columnTaker(type, wantedFields[place].type, column, partNeed(reading.need, place) ?? 'all');
  });
  if (record !== written && record.typeName === 'record' && written.typeName === 'union:wrapped')
    steps.unshift(() => {
      if (written.types[takeSmall()] !== record) throw new Damage('a whole record is null');
    });
  const present = new Set(places);
  for (const [place, column] of batch.columns.entries()) {
    if (column === undefined || present.has(place)) continue;
    const value = defaultOf(wantedFields[place], column.type);
    steps.push((row) => column.set(row, value));
  }
  return (count) => {
    try {
      for (let row = 0; row < count; row++) for (let step = 0; step < steps.length; step++) steps[step](row);
    } catch (error) {
      throw error instanceof RangeError ? new Damage('its records are nested too deep') : error;
    }
    batch.count = count;
  };
}

/** A block belongs to the split in which the sync mark before it begins. */
export function avroColumns(reading: Reading, schema: string): (split: Split) => Iterable<ColumnBatch> {
  const batch = new Batch(reading);
  const expanded = new Region();
  const wanted = parseAvroSchema(schema);

  function* batches(window: FileWindow, split: Split): Generator<ColumnBatch, undefined> {
    const header = window.decodeAt(0, takeAvroHeader);
    const firstMark = window.position - SYNC_SIZE;
    const codec = avroCodec(header.codec, split.path);
    const takeRows = rowsTaker(parseAvroSchema(header.schema), wanted, batch, reading);
    const takeBlock = (): [count: number, start: number, end: number] => {
      const count = takeSmall();
      const start = take(takeSmall());
      if (count < 0 || !takeView(SYNC_SIZE).equals(header.sync))
        throw new Damage(`the block before byte ${window.position} does not end with the sync mark`);
      return [count, start, cursor.at - SYNC_SIZE];
    };
    let mark = window.find(header.sync, Math.max(split.start, firstMark), split.end);
    while (mark < split.end && mark + SYNC_SIZE < split.size) {
      const [count, start, end] = window.decodeAt(mark + SYNC_SIZE, takeBlock);
      mark = window.position - SYNC_SIZE;
      pointAt(start, end);
      if (codec !== undefined) {
        expandInto(expanded, codec.expand, takeView(end - start));
        pointAt(expanded.start, expanded.at);
      }
      for (let left = count; left > 0; left -= BATCH_ROWS) {
        takeRows(Math.min(left, BATCH_ROWS));
        yield* batch.flush();
      }
      if (cursor.at !== cursor.end) throw new Damage(`the block before byte ${mark} holds more than its records`);
    }
  }

  return (split) => throughWindow(split, reading.files, AVRO_FORMAT, (window) => batches(window, split));
}
