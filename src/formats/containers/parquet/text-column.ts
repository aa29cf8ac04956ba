import { Buffer, isUtf8 } from 'node:buffer';
import type { RowGroup, SchemaElement } from 'hyparquet';
import { i32, u8, view } from '../../../runtime/heap.ts';
import { Region } from '../../../runtime/region.ts';
import { CHARARRAY } from '../../../values/types.ts';
import { Cursor } from './cursor.ts';
import { storedValues } from './encodings.ts';
import { chunkOf, type Node, type ParquetFile } from './file.ts';
import { type Encoded, pagesOf } from './pages.ts';
import { scalarConversion, scalarType } from './scalars.ts';

/** A start and an end in the heap for each value, or two zeros for null. */
type Spans = Int32Array;

/** Copies a page of byte arrays whole. Undefined if they are not all UTF-8. */
function plainSpans({ bytes, count }: Encoded, region: Region): Spans | undefined {
  if (count * 4 > bytes.length) throw new Error('a page is cut short');
  const spans = new Int32Array(count * 2);
  const start = region.reuse(bytes.length);
  const end = start + bytes.length;
  u8.set(bytes, start);
  let at = start;
  for (let index = 0; index < count; index++) {
    const length = view.getInt32(at, true);
    if (length < 0 || length > end - at - 4) throw new Error('a page is cut short');
    // With the lengths blanked, one check covers all the values.
    view.setInt32(at, 0, true);
    spans[index * 2] = at + 4;
    at += 4 + length;
    spans[index * 2 + 1] = at;
  }
  return isUtf8(u8.subarray(start, at)) ? spans : undefined;
}

function convertedSpans(encoded: Encoded, element: SchemaElement, region: Region): Spans {
  const convert = scalarConversion(element, CHARARRAY);
  const texts = Array.from(storedValues(encoded, element), (stored) => convert(stored) as string | null);
  const bytes = Buffer.from(texts.join(''));
  const spans = new Int32Array(texts.length * 2);
  let at = region.reuse(bytes.length);
  u8.set(bytes, at);
  texts.forEach((text, index) => {
    if (text === null) return;
    spans[index * 2] = at;
    at += Buffer.byteLength(text);
    spans[index * 2 + 1] = at;
  });
  return spans;
}

/** The heap that one chararray field is read into, row group after row group. */
export class TextColumn {
  private readonly dictionary = new Region();
  private readonly page = new Region();
  private readonly batch = new Region();

  open(file: ParquetFile, group: RowGroup, node: Node): Cursor<Spans> {
    const { element } = node;
    const isBytes = element.type === 'BYTE_ARRAY' && scalarType(element).kind !== 'bigdecimal';
    const pages = pagesOf(file, chunkOf(group, node.column), node);
    return new Cursor<Spans>(pages, node.definition, new Int32Array(0), (encoded) => {
      const region = encoded.isDictionary ? this.dictionary : this.page;
      const plain = isBytes && encoded.encoding === 'PLAIN' ? plainSpans(encoded, region) : undefined;
      return plain ?? convertedSpans(encoded, element, region);
    });
  }

  /** Takes some entries of the cursor's page, as a column of a batch. */
  take(cursor: Cursor<Spans>, count: number): number {
    const column = this.batch.reuse(count * 8) >> 2;
    const { values, slots, at } = cursor;
    cursor.at += count;
    if (slots === undefined) i32.set(values.subarray(at * 2, (at + count) * 2), column);
    else {
      for (let row = 0; row < count; row++) {
        const slot = slots[at + row];
        i32[column + row * 2] = slot < 0 ? 0 : values[slot * 2];
        i32[column + row * 2 + 1] = slot < 0 ? 0 : values[slot * 2 + 1];
      }
    }
    return column;
  }

  nulls(count: number): number {
    const column = this.batch.reuse(count * 8) >> 2;
    i32.fill(0, column, column + count * 2);
    return column;
  }
}
