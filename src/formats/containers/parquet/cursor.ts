import type { Encoded, Page } from './pages.ts';
import { readRuns } from './runs.ts';

function indexesOf({ bytes, count }: Page, limit: number): Int32Array {
  if (count > 0 && bytes.length === 0) throw new Error('a page is cut short');
  const indexes = readRuns(bytes.subarray(1), bytes[0], count);
  let outside = 0;
  for (let at = 0; at < count; at++) outside |= indexes[at] | (limit - 1 - indexes[at]);
  if (outside < 0) throw new Error('a value is not in its dictionary');
  return indexes;
}

/** Turns definition levels into slots, in place. */
function withNulls(indexes: Int32Array | undefined, levels: Int32Array, present: number): Int32Array {
  for (let at = 0, next = 0; at < levels.length; at++) {
    if (levels[at] < present) levels[at] -= present;
    else if (levels[at] > present) throw new Error('a page has a level that its column cannot have');
    else levels[at] = indexes === undefined ? next++ : indexes[next++];
  }
  return levels;
}

/** A place among the entries of one column of a row group. A dictionary's values are decoded only once. */
export class Cursor<Values> {
  /** The entry within the page. */
  at = 0;
  values: Values;
  /**
   * Where each entry of the page is in `values`; absent if that is its own place. A null's slot is negative, by the
   * number of definition levels that it lacks.
   */
  slots: Int32Array | undefined;
  private page: Page | undefined;
  private size = 0;
  private dictionary: Values;
  private dictionarySize = 0;
  private readonly pages: Iterator<Page, undefined>;
  private readonly present: number;
  private readonly decode: (encoded: Encoded) => Values;

  constructor(pages: Iterator<Page, undefined>, present: number, none: Values, decode: (encoded: Encoded) => Values) {
    this.pages = pages;
    this.present = present;
    this.values = this.dictionary = none;
    this.decode = decode;
  }

  /** The number of entries left in the page, after turning to the next if need be. Zero at the end. */
  ready(): number {
    while (this.at === this.size) {
      const page = this.pages.next().value;
      if (page === undefined) return 0;
      this.turnTo(page);
    }
    return this.size - this.at;
  }

  /** Zero at the end. */
  repetition(): number {
    return this.ready() === 0 ? 0 : (this.page?.repetitions?.[this.at] ?? 0);
  }

  definition(): number {
    if (this.ready() === 0) throw new Error('a column has too few values');
    return this.present + Math.min(0, this.slots?.[this.at] ?? 0);
  }

  /** Passes an entry, and gives its slot. */
  take(): number {
    if (this.ready() === 0) throw new Error('a column has too few values');
    return this.slots === undefined ? this.at++ : this.slots[this.at++];
  }

  private turnTo(page: Page): void {
    this.page = page;
    this.at = 0;
    this.size = page.size;
    if (page.isDictionary) {
      this.dictionary = this.decode(page);
      this.dictionarySize = page.count;
      return;
    }
    const indexes = page.encoding.endsWith('_DICTIONARY') ? indexesOf(page, this.dictionarySize) : undefined;
    this.values = indexes || page.count === 0 ? this.dictionary : this.decode(page);
    this.slots = page.definitions ? withNulls(indexes, page.definitions, this.present) : indexes;
  }
}
